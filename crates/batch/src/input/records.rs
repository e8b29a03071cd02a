use std::{fmt, ops::Range, sync::Arc};

use ninefold_core::Grid;

use super::{cells, layouts::Parse, scan::Frame};

/// Some whole records, not yet parsed. It may hold none, if its text is all comments.
pub struct Chunk {
    pub(super) text: Vec<u8>,
    pub(super) frames: Vec<Frame>,
    pub(super) parser: Arc<dyn Parse>,
}

impl Chunk {
    /// The number of records.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Reads each record's puzzle, or finds why it has none.
    pub fn parse(self) -> Records {
        let Self { text, frames, parser } = self;
        let mut values = Values::default();
        let mut first_values = Vec::with_capacity(frames.len() + 1);
        let mut puzzles = Vec::with_capacity(frames.len());
        for frame in &frames {
            first_values.push(values.ends.len() as u32);
            let [start, body, end] = [frame.start, frame.body, frame.end].map(|at| at as usize);
            puzzles.push(parser.parse(&text[start..body], &text[body..end], &mut values));
            if let (Some(fault), Some(puzzle)) = (frame.fault, puzzles.last_mut()) {
                *puzzle = Err(fault.into());
            }
        }
        first_values.push(values.ends.len() as u32);
        Records { text, frames, puzzles, first_values, values, kept: parser.kept_count() }
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// The ids and kept columns of a chunk's records, end to end.
#[derive(Debug, Default)]
pub(super) struct Values {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Values {
    /// Adds a record's next value: first its id, then each kept column. Those left out are empty.
    #[inline]
    pub(super) fn push(&mut self, value: &[u8]) {
        self.bytes.extend_from_slice(value);
        self.ends.push(self.bytes.len() as u32);
    }

    pub(super) fn extend_last(&mut self, more: &[u8]) {
        self.ends.pop();
        self.push(more);
    }

    #[inline]
    fn get(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[index] as usize]
    }
}

/// The parsed records of a [`Chunk`].
#[derive(Debug)]
pub struct Records {
    text: Vec<u8>,
    frames: Vec<Frame>,
    puzzles: Vec<Result<Grid, String>>,
    first_values: Vec<u32>,
    values: Values,
    kept: usize,
}

impl Records {
    /// The number of records, good and bad.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The record at `index`, which must be below [`len`](Self::len).
    #[inline]
    pub fn get(&self, index: usize) -> Record<'_> {
        assert!(index < self.len(), "record {index} of {}", self.len());
        Record { records: self, index }
    }

    /// The records in input order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| Record { records: self, index })
    }

    /// The text that is no record and stands before record `index`, or after the last.
    pub(crate) fn text_before(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.frames[before].end as usize);
        &self.text[start..self.frames.get(index).map_or(self.text.len(), |at| at.start as usize)]
    }
}

/// One record: a puzzle, or something in a puzzle's place.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    index: usize,
}

impl<'a> Record<'a> {
    /// The line on which the record starts, counted from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.records.frames[self.index].line
    }

    /// The puzzle, or why the record is malformed.
    #[inline]
    pub fn puzzle(self) -> Result<&'a Grid, &'a str> {
        self.records.puzzles[self.index].as_ref().map_err(String::as_str)
    }

    /// The record's own id. Empty if it has none.
    #[inline]
    pub fn id(self) -> &'a [u8] {
        self.value(0)
    }

    /// A value for each of [`Layout::other_columns`](super::Layout::other_columns).
    pub fn other_columns(self) -> impl Iterator<Item = &'a [u8]> {
        (1..=self.records.kept).map(move |column| self.value(column))
    }

    /// The record as it stands in the input.
    pub(crate) fn text(self) -> &'a [u8] {
        let frame = &self.records.frames[self.index];
        &self.records.text[frame.start as usize..frame.end as usize]
    }

    /// The record without its title or key.
    pub(crate) fn body(self) -> &'a [u8] {
        let frame = &self.records.frames[self.index];
        &self.records.text[frame.body as usize..frame.end as usize]
    }

    /// The field in a column, if whole rows were read.
    #[inline]
    pub(crate) fn field(self, column: usize) -> &'a [u8] {
        self.value(1 + column)
    }

    /// The grid in one column or in 81, if whole rows were read.
    #[inline]
    pub(crate) fn grid_at(self, place: &Range<usize>) -> Result<Grid, String> {
        match place.len() {
            1 => cells::grid(self.field(place.start)),
            _ => cells::grid_of_cells(place.clone().map(|column| self.field(column))),
        }
    }

    #[inline]
    fn value(self, offset: usize) -> &'a [u8] {
        let Records { first_values, values, .. } = self.records;
        let index = first_values[self.index] as usize + offset;
        if index < first_values[self.index + 1] as usize { values.get(index) } else { b"" }
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {:?}", self.line(), self.puzzle())
    }
}
