//! Rows and fields as in RFC 4180.
//!
//! The `csv` crate follows an unclosed quote to the end of the file. Here such a quote spoils
//! only its own line.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr3};

use crate::input::{
    notation::{
        likeness::resembles_grid,
        line_ends::{Line, first_line, whole_lines},
    },
    records::scan::RECORD_LIMIT,
};

pub(super) const UNCLOSED_QUOTE: &str = "a quote opens a field and is not closed";

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) delimiter: u8,
    /// How many fields a line needs to pass for a row of its own.
    pub(super) width: usize,
}

/// How far a row reaches, with its line end.
pub(super) enum Extent {
    Row(usize),
    /// The row is taken to end with the line on which the quote opens.
    UnclosedQuote(usize),
}

impl Dialect {
    /// The extent of the first row of `text`. `None` if more text is needed to tell.
    pub(super) fn first_row(self, text: &[u8], at_end: bool) -> Option<Extent> {
        let mut position = 0;
        loop {
            let line_end =
                position + first_line(&text[position..], at_end).map_or(0, |it| it.length);
            if line_end == position {
                return (at_end && position > 0).then_some(Extent::Row(position));
            }
            loop {
                let Some(quote) = memchr(b'"', &text[position..line_end]) else {
                    return Some(Extent::Row(line_end));
                };
                let before =
                    text[..position + quote].iter().rfind(|&&b| b != b' ' || b == self.delimiter);
                position += quote + 1;
                if before.is_some_and(|&byte| byte != self.delimiter) {
                    continue;
                }
                if let Some(close) = closing_quote(&text[position..line_end]) {
                    position += close + 1;
                    continue;
                }
                match self.later_closing_quote(&text[line_end..], at_end)? {
                    Some(close) if line_end < RECORD_LIMIT => position = line_end + close + 1,
                    _ => return Some(Extent::UnclosedQuote(line_end)),
                }
                break;
            }
        }
    }

    /// Where a field that runs over a line end is closed, unless another row starts first.
    fn later_closing_quote(self, text: &[u8], at_end: bool) -> Option<Option<usize>> {
        for (offset, line) in whole_lines(text, at_end) {
            if offset > RECORD_LIMIT || self.is_own_row(line.content) {
                return Some(None);
            }
            if let Some(close) = closing_quote(line.content) {
                let after = line.content[close + 1..].iter().find(|&&byte| byte != b' ');
                let ends_field = after.is_none_or(|&byte| byte == self.delimiter);
                return Some(ends_field.then_some(offset + close));
            }
        }
        at_end.then_some(None)
    }

    fn is_own_row(self, line: &[u8]) -> bool {
        let (mut quotes, mut count, mut has_grid) = (0, 0, false);
        for field in line.split(|&byte| byte == self.delimiter) {
            quotes += memchr_iter(b'"', field).count();
            has_grid |= quotes % 2 == 0 && resembles_grid(field);
            count += 1;
        }
        count >= self.width && (has_grid || self.width >= 81)
    }

    /// The fields of a row, without their quotes.
    #[inline]
    pub(super) fn fields(self, row: &[u8]) -> impl Iterator<Item = Cow<'_, [u8]>> {
        let mut rest = Some(row);
        std::iter::from_fn(move || {
            let text = rest?;
            if !matches!(text.first(), Some(b'"' | b' ')) {
                // A call to `memchr` costs more than looking at a lone cell.
                let near = text.iter().take(2).position(|&byte| byte == self.delimiter);
                let end = near.or_else(|| memchr(self.delimiter, text));
                rest = end.map(|end| &text[end + 1..]);
                return Some(text[..end.unwrap_or(text.len())].into());
            }
            let indent = text.iter().take_while(|&&b| b == b' ' && b != self.delimiter).count();
            let inside = text[indent..].strip_prefix(b"\"");
            let close = inside.and_then(closing_quote).map(|close| indent + 1 + close);
            let from = close.unwrap_or(0);
            let end = memchr(self.delimiter, &text[from..]).map(|end| from + end);
            rest = end.map(|end| &text[end + 1..]);
            let field = &text[..end.unwrap_or(text.len())];
            Some(match close {
                Some(close) if field[close + 1..].trim_ascii().is_empty() => {
                    unescape(&field[indent + 1..close])
                }
                _ => field.into(),
            })
        })
    }
}

/// The first line of `text`, if it is whole and has no quote and no lone CR.
#[inline]
pub(super) fn simple_row(text: &[u8]) -> Option<Line<'_>> {
    let end = memchr3(b'\n', b'\r', b'"', text)?;
    let length = match text[end..] {
        [b'\n', ..] => end + 1,
        [b'\r', b'\n', ..] => end + 2,
        _ => return None,
    };
    Some(Line { content: &text[..end], length })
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

fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr(b'"', text).is_none() {
        return text.into();
    }
    let mut is_second = true;
    let is_kept = |&byte: &u8| {
        is_second ^= byte == b'"';
        byte != b'"' || is_second
    };
    text.iter().copied().filter(is_kept).collect()
}
