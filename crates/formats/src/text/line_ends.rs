//! Lines, which end with LF, CRLF or CR. The line splitters of `std` and `bstr` know no lone CR,
//! and cannot tell a last line from one that is still arriving.

use memchr::{memchr2, memchr2_iter};

/// One line of a text.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) content: &'a [u8],
    /// The length with the line end.
    pub(crate) length: usize,
}

/// The first line of `text`, if it is whole. It ends with LF, CRLF, CR or the input.
#[inline]
pub(crate) fn first_line(text: &[u8], at_end: bool) -> Option<Line<'_>> {
    let Some(end) = memchr2(b'\n', b'\r', text) else {
        return (at_end && !text.is_empty()).then_some(Line { content: text, length: text.len() });
    };
    let length = match (text[end], text.get(end + 1)) {
        (b'\r', Some(b'\n')) => end + 2,
        (b'\r', None) if !at_end => return None,
        _ => end + 1,
    };
    Some(Line { content: &text[..end], length })
}

/// The whole lines of `text`, each with its offset.
pub(crate) fn whole_lines(text: &[u8], at_end: bool) -> impl Iterator<Item = (usize, Line<'_>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let line = first_line(&text[next..], at_end)?;
        next += line.length;
        Some((next - line.length, line))
    })
}

/// The lines of a text that is complete, without their ends.
pub(crate) fn line_contents(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    whole_lines(text, true).map(|(_, line)| line.content)
}

pub(crate) fn count_line_ends(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

#[inline]
pub(crate) fn without_line_end(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    text.strip_suffix(b"\r").unwrap_or(text)
}
