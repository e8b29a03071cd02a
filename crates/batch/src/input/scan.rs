//! Cutting text into records, which is the part of reading that cannot be shared among threads.

use memchr::{memchr2, memchr2_iter};

use super::RECORD_LIMIT;

/// Bounds a chunk's memory when its records are tiny.
const RECORDS_PER_CHUNK: usize = 4096;

/// Where one record stands in a chunk's text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) start: u32,
    /// The end of the record's title, where it has one, and otherwise its start.
    pub(super) body: u32,
    pub(super) end: u32,
    pub(super) line: u64,
    /// A fault that shows only beside the neighbouring records.
    pub(super) fault: Option<&'static str>,
}

/// A place in some text, and the records found before it.
pub(super) struct Scan<'a> {
    text: &'a [u8],
    /// Whether the input ends with this text. If not, a record at its end may be partial.
    pub(super) at_end: bool,
    pub(super) position: usize,
    pub(super) line: u64,
    pub(super) frames: Vec<Frame>,
    /// Whether the next record is over the limit.
    pub(super) overflowed: bool,
}

/// One line of a text.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) content: &'a [u8],
    /// The length with the line end.
    pub(super) length: usize,
}

impl<'a> Scan<'a> {
    pub(super) fn new(text: &'a [u8], at_end: bool, line: u64) -> Self {
        let frames = Vec::with_capacity((text.len() / 80).min(RECORDS_PER_CHUNK));
        Self { text, at_end, position: 0, line, frames, overflowed: false }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    pub(super) fn has_room(&self) -> bool {
        self.frames.len() < RECORDS_PER_CHUNK && !self.overflowed
    }

    /// The next whole line, while the chunk has room.
    #[inline]
    pub(super) fn peek_line(&self) -> Option<Line<'a>> {
        first_line(self.rest(), self.at_end).filter(|_| self.has_room())
    }

    /// Passes one line, as a record or as something between records.
    #[inline]
    pub(super) fn pass_line(&mut self, line: Line<'_>, is_record: bool) {
        if self.fits(line.length) {
            if is_record {
                self.push(0, line.length, None);
            }
            self.position += line.length;
            self.line += 1;
        }
    }

    /// Passes text that is no record. It must not end between a CR and its LF.
    pub(super) fn skip(&mut self, length: usize) {
        if self.fits(length) {
            self.line += count_line_ends(&self.rest()[..length]);
            self.position += length;
        }
    }

    /// Passes a record of `length` bytes, of which the first `title` stand above it.
    pub(super) fn take(&mut self, title: usize, length: usize, fault: Option<&'static str>) {
        if self.fits(length) {
            let first_line = self.line;
            self.line += count_line_ends(&self.rest()[..title]);
            self.push(title, length, fault);
            self.line = first_line;
            self.skip(length);
        }
    }

    #[inline]
    fn fits(&mut self, length: usize) -> bool {
        self.overflowed |= length > RECORD_LIMIT;
        !self.overflowed
    }

    #[inline]
    fn push(&mut self, title: usize, length: usize, fault: Option<&'static str>) {
        let [start, body, end] = [0, title, length].map(|offset| (self.position + offset) as u32);
        self.frames.push(Frame { start, body, end, line: self.line, fault });
    }
}

/// The first line of `text`, if it is whole. It ends with LF, CRLF, CR or the input.
#[inline]
pub(super) fn first_line(text: &[u8], at_end: bool) -> Option<Line<'_>> {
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
pub(super) fn lines(text: &[u8], at_end: bool) -> impl Iterator<Item = (usize, Line<'_>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let line = first_line(&text[next..], at_end)?;
        next += line.length;
        Some((next - line.length, line))
    })
}

pub(super) fn count_line_ends(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

#[inline]
pub(super) fn without_line_end(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    text.strip_suffix(b"\r").unwrap_or(text)
}
