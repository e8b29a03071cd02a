//! Rows and fields. `csv-core` reads only the escapes in a field. As a parser it would allow no space
//! before a quote, and follow one that is never closed through the records below.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter};

use crate::{
    records::{Encoding, RECORD_LIMIT},
    text::{unquote_csv, whole_lines},
};

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) delimiter: u8,
    /// How many fields a line needs to pass for a row of its own.
    pub(super) width: usize,
    /// How many cells a grid has.
    pub(super) cells: usize,
}

impl Dialect {
    /// The length of the first row of `text`, and its fault. `None` if more text is needed to tell.
    ///
    /// With an unclosed quote, the row ends with the line on which that opens.
    pub(super) fn first_row(
        self,
        text: &[u8],
        at_end: bool,
    ) -> Option<(usize, Option<&'static str>)> {
        let mut lines = whole_lines(text, at_end);
        let (_, first) = lines.next()?;
        let (mut length, mut rest) = (first.length, first.content);
        while self.split(rest).any(|(.., is_open)| is_open) {
            let unclosed = (length, Some("a quote opens a field and is not closed"));
            (length, rest) = loop {
                let Some((start, line)) = lines.next() else { return at_end.then_some(unclosed) };
                if start > RECORD_LIMIT || self.is_own_row(line.content) {
                    return Some(unclosed);
                }
                if let Some(close) = closing_quote(line.content) {
                    break (start + line.length, self.unindented(&line.content[close + 1..]));
                }
            };
            if rest.first().is_some_and(|&next| next != self.delimiter) {
                return Some(unclosed);
            }
        }
        Some((length, None))
    }

    fn is_own_row(self, line: &[u8]) -> bool {
        let is_cell =
            |it: &u8| matches!(it, b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'"' | b'-' | b'@' | b'x');
        let (mut quotes, mut count, mut has_grid) = (0, 0, false);
        for field in line.split(|&byte| byte == self.delimiter) {
            quotes += memchr_iter(b'"', field).count();
            has_grid |=
                quotes % 2 == 0 && field.len() >= self.cells / 2 && field.iter().all(is_cell);
            count += 1;
        }
        count >= self.width && (has_grid || self.width >= self.cells)
    }

    /// The fields of a row, without their quotes. One that is only partly quoted keeps them.
    #[inline]
    pub(super) fn fields(self, row: &[u8]) -> impl Iterator<Item = Cow<'_, [u8]>> {
        self.split(row).map(|(field, encoding, _)| {
            if encoding == Encoding::Quoted { unquote_csv(field) } else { field.into() }
        })
    }

    /// Each field as it is written, and whether it opens a quote that is not closed.
    #[inline]
    pub(super) fn split(self, row: &[u8]) -> impl Iterator<Item = (&[u8], Encoding, bool)> {
        let mut rest = Some(row);
        std::iter::from_fn(move || {
            let text = rest?;
            let bare = self.unindented(text);
            let inside = bare.strip_prefix(b"\"");
            let quoted = inside.and_then(closing_quote).map(|close| bare.split_at(close + 2));
            let tail = quoted.map_or(text, |(_, tail)| tail);
            // A call to `memchr` costs more than looking at a lone cell.
            let near = tail.iter().take(2).position(|&byte| byte == self.delimiter);
            let end = near.or_else(|| memchr(self.delimiter, tail)).unwrap_or(tail.len());
            rest = tail.get(end + 1..);
            let (field, encoding) = match quoted {
                Some((quoted, _)) if tail[..end].trim_ascii().is_empty() => {
                    (quoted, Encoding::Quoted)
                }
                _ => (&text[..text.len() - tail.len() + end], Encoding::Plain),
            };
            Some((field, encoding, inside.is_some() && quoted.is_none()))
        })
    }

    #[inline]
    fn unindented(self, text: &[u8]) -> &[u8] {
        &text[text.iter().take_while(|&&byte| byte == b' ' && byte != self.delimiter).count()..]
    }
}

/// The first quote that is not one of a pair.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr_iter(b'"', text);
    loop {
        let quote = quotes.next()?;
        if text.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        quotes.next();
    }
}
