//! Cutting text into records, which is the part of reading that cannot be shared among threads.

use crate::text::{Line, count_line_ends, first_line};

/// The most bytes that one record may have, and the most that detection looks at.
pub(crate) const RECORD_LIMIT: usize = 1 << 20;

pub(crate) const TOO_LONG: &str = "a record or a line is longer than the limit of 1 MiB";

/// Bounds a chunk's memory when its records are tiny.
const RECORDS_PER_CHUNK: usize = 4096;

/// Where one record stands in a chunk's text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) start: u32,
    /// The end of the record's title, where it has one, and otherwise its start.
    pub(crate) body: u32,
    pub(crate) end: u32,
    pub(crate) line: u64,
    /// A fault that shows only beside the neighbouring records.
    pub(crate) fault: Option<&'static str>,
}

impl Frame {
    /// The frames of `count` records that have no text, on the lines from `first`.
    pub(crate) fn without_text(first: u64, count: usize) -> Vec<Self> {
        let frame = |line| Self { start: 0, body: 0, end: 0, line, fault: None };
        (first..).take(count).map(frame).collect()
    }

    #[inline]
    pub(crate) fn title<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.start as usize..self.body as usize]
    }

    #[inline]
    pub(crate) fn body<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.body as usize..self.end as usize]
    }
}

/// A place in some text, and the records found before it.
pub(crate) struct Scan<'a> {
    pub(crate) text: &'a [u8],
    /// Whether the input ends with this text. If not, a record at its end may be partial.
    pub(crate) at_end: bool,
    pub(crate) position: usize,
    pub(crate) line: u64,
    pub(crate) frames: Vec<Frame>,
    /// Whether the next record is over the limit.
    pub(crate) overflowed: bool,
}

impl<'a> Scan<'a> {
    pub(crate) fn new(text: &'a [u8], at_end: bool, line: u64) -> Self {
        let frames = Vec::with_capacity((text.len() / 80).min(RECORDS_PER_CHUNK));
        Self { text, at_end, position: 0, line, frames, overflowed: false }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    pub(crate) fn has_room(&self) -> bool {
        self.frames.len() < RECORDS_PER_CHUNK && !self.overflowed
    }

    /// The next whole line, while the chunk has room.
    #[inline]
    pub(crate) fn peek_line(&self) -> Option<Line<'a>> {
        first_line(self.rest(), self.at_end).filter(|_| self.has_room())
    }

    /// Passes one line, as a record or as something between records.
    #[inline]
    pub(crate) fn pass_line(&mut self, line: Line<'_>, is_record: bool) {
        if self.fits(line.length) {
            if is_record {
                self.push(0, line.length, None);
            }
            self.position += line.length;
            self.line += 1;
        }
    }

    /// Passes text that is no record. It must not end between a CR and its LF.
    pub(crate) fn skip(&mut self, length: usize) {
        if self.fits(length) {
            self.line += count_line_ends(&self.rest()[..length]);
            self.position += length;
        }
    }

    /// Passes a record of `length` bytes, of which the first `title` stand above it.
    pub(crate) fn take(&mut self, title: usize, length: usize, fault: Option<&'static str>) {
        if self.fits(length) {
            let first_line = self.line;
            self.line += count_line_ends(&self.rest()[..title]);
            self.push(title, length, fault);
            self.line = first_line;
            self.skip(length);
        }
    }

    /// Goes back to the start of the last record.
    pub(crate) fn unread_last(&mut self) {
        if let Some(Frame { start, .. }) = self.frames.pop() {
            self.line -= count_line_ends(&self.text[start as usize..self.position]);
            self.position = start as usize;
        }
    }

    /// Makes the last two records one.
    pub(crate) fn join_last(&mut self) {
        if let [.., first, second] = &mut self.frames[..] {
            (first.end, first.fault) = (second.end, first.fault.or(second.fault));
            self.frames.pop();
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
