//! Parsed records.

use std::{borrow::Cow, ops::Range, sync::Arc};

use bstr::ByteSlice;
use ninefold_core::{AnyGrid, Grid, Shape};

use super::{parse::Parse, scan::Frame, values::Values};
use crate::notation::{
    Notation, Spelling, cells, last_answer, resembles_grid, resembles_puzzle, shaped::Role,
    with_rows_apart, words,
};

/// The parsed records of a [`Chunk`](crate::Chunk).
#[derive(Default)]
pub struct Records {
    pub(crate) text: Vec<u8>,
    /// `None` for records that were never text.
    pub(crate) parser: Option<Arc<dyn Parse>>,
    pub(crate) notation: Notation,
    pub(crate) spelling: Option<Arc<Spelling>>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) puzzles: Vec<Result<AnyGrid, String>>,
    /// The answer below each, if they are read in pairs.
    pub(crate) answers: Vec<Result<AnyGrid, String>>,
    /// Where each record's values start, and where the last one's end.
    pub(crate) first_values: Vec<u32>,
    pub(crate) values: Values,

    /// The rows whose puzzles were read, but whose other columns may be out of place.
    pub ragged_lines: Vec<u64>,
}

impl Records {
    /// The number of records, good and bad.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// Roughly the bytes that they take in memory.
    pub fn size(&self) -> usize {
        let cells = self.spelling.as_ref().map_or(0, |it| self.len() * it.side.pow(2));
        self.text.len()
            + size_of_val(&self.frames[..])
            + size_of_val(&self.puzzles[..])
            + cells * size_of::<u64>()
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

    /// Parses each record's [answer](Record::answer), which stands in these columns.
    pub fn read_answers(&mut self, columns: &Range<usize>) {
        self.answers = self.iter().map(|record| record.answer_at(columns)).collect();
    }

    /// The text that is no record and stands before record `index`, or after the last.
    pub fn text_before(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.frames[before].end as usize);
        &self.text[start..self.frames.get(index).map_or(self.text.len(), |at| at.start as usize)]
    }
}

/// One record: a puzzle, or something in a puzzle's place.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) records: &'a Records,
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
    pub fn puzzle(self) -> Result<&'a AnyGrid, &'a str> {
        self.records.puzzles[self.index].as_ref().map_err(String::as_str)
    }

    /// The record's own id. Empty if it has none.
    #[inline]
    pub fn id(self) -> &'a [u8] {
        self.value(0)
    }

    /// The record as it stands in the input.
    pub fn text(self) -> &'a [u8] {
        let frame = &self.records.frames[self.index];
        &self.records.text[frame.start as usize..frame.end as usize]
    }

    /// The record without its title or key.
    pub(crate) fn body(self) -> &'a [u8] {
        self.records.frames[self.index].body(&self.records.text)
    }

    /// The field in one of the [carried](crate::Columns::carried) columns, by its position there.
    #[inline]
    pub fn field(self, column: usize) -> &'a [u8] {
        self.value(1 + column)
    }

    /// The same in the usual notation.
    #[inline]
    pub(crate) fn respelled_field(self, column: usize) -> Cow<'a, [u8]> {
        self.records.notation.respell(self.field(column))
    }

    /// The grid in one column or in 81, if all columns are carried.
    #[inline]
    pub fn grid_at(self, place: &Range<usize>) -> Result<AnyGrid, String> {
        match self.other_shape() {
            None => self.classic_grid_at(place).map(AnyGrid::Classic),
            Some((spelling, shape)) => {
                spelling.answer(self.field(place.start), shape).map(AnyGrid::Shaped)
            }
        }
    }

    #[inline]
    pub(crate) fn classic_grid_at(self, place: &Range<usize>) -> Result<Grid, String> {
        match place.len() {
            1 => cells::field_grid(&self.respelled_field(place.start)),
            _ => cells::grid_of_cells(place.clone().map(|column| self.respelled_field(column))),
        }
    }

    /// The answer that came with the puzzle, or was [read](Records::read_answers) from its columns.
    #[inline]
    pub fn answer(self) -> Result<&'a AnyGrid, &'a str> {
        self.records.answers[self.index].as_ref().map_err(String::as_str)
    }

    /// In text, the answer is the last whole grid.
    #[inline]
    fn answer_at(self, place: &Range<usize>) -> Result<AnyGrid, String> {
        self.grid_at(place).or_else(|cause| {
            let text = self.respelled_field(place.start);
            last_grid(&text, self.puzzle().ok(), self.other_shape(), cause)
        })
    }

    /// The full grid that a column starts with, if all columns are carried. A classic one may be damaged.
    pub fn full_grid_in(self, column: usize) -> Option<Result<AnyGrid, String>> {
        if let Some((spelling, _)) = self.other_shape() {
            return (spelling.role(self.field(column)) == Some(Role::Full))
                .then(|| self.grid_at(&(column..column + 1)));
        }
        let field = self.respelled_field(column);
        let field = field.trim_ascii();
        let is_full = |text: &&[u8]| resembles_grid(text) && !resembles_puzzle(text);
        let first_word = words(field).next()?.1;
        [first_word, field]
            .into_iter()
            .find(is_full)
            .map(|it| cells::field_grid(it).map(AnyGrid::Classic))
    }

    /// How the record's grids are read, unless that is as classic ones are.
    #[inline]
    fn other_shape(self) -> Option<(&'a Spelling, &'a Shape)> {
        let spelling = self.records.spelling.as_deref().filter(|it| !it.has_classic_text)?;
        Some((spelling, self.puzzle().ok()?.shape()))
    }

    #[inline]
    fn value(self, offset: usize) -> &'a [u8] {
        let Records { first_values, values, .. } = self.records;
        let index = first_values[self.index] as usize + offset;
        if index < first_values[self.index + 1] as usize { values.get(index) } else { b"" }
    }
}

/// The last whole grid in a reply that is no grid, for the `cause`.
pub(super) fn last_grid(
    text: &[u8],
    puzzle: Option<&AnyGrid>,
    other_shape: Option<(&Spelling, &Shape)>,
    cause: String,
) -> Result<AnyGrid, String> {
    let (found, is_grid) = match other_shape {
        Some((spelling, shape)) => {
            let rows = with_rows_apart(text);
            let grids = spelling.for_answers(shape).grids(&rows).into_iter();
            let answers = grids.filter_map(|(span, _)| spelling.answer(&rows[span], shape).ok());
            let is_answer = |answer: &AnyGrid| puzzle != Some(answer) || answer.blank_count() == 0;
            let is_grid = !text.contains_str(" ") || !text.iter().any(u8::is_ascii_lowercase);
            (answers.map(AnyGrid::Shaped).rfind(is_answer), is_grid)
        }
        None => {
            let puzzle = puzzle.and_then(|it| Grid::from_digits((*it.digits()).try_into().ok()?));
            let found = (text.len() > 81).then(|| last_answer(text, puzzle.as_ref())).flatten();
            (found.map(AnyGrid::Classic), resembles_grid(text) || words(text).nth(1).is_none())
        }
    };
    found.ok_or(if is_grid { cause } else { "its text has no whole grid".into() })
}
