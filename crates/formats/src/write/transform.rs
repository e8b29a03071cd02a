//! Gives every grid of a record the transformation of its puzzle, and refuses a field that tells of
//! the puzzle in any other way.

use std::{borrow::Cow, ops::Range};

use bstr::ByteSlice;
use ninefold_core::{AnyGrid, Transform};
use ninefold_parquet::NewValue;

use super::{
    cells::{usual_blank, with_cells, write_cells},
    stale::{NUMBERS, is_stale_list, stale_content},
};
use crate::{
    cells::{Alphabet, CellSyntax},
    columns::{Columns, is_prose, names::is_answer_name},
    records::{Encoding, Record, Value},
    text::{excerpt, symbols, words},
};

/// Why a record cannot be transformed.
#[derive(Debug)]
pub enum Refusal {
    /// This record has a damaged grid.
    Damaged(String),
    /// A column, which the text names, holds something that would no longer fit the puzzle.
    Unfit(String),
}

/// Each field that changes, by its position in the record.
pub(super) type Changes = Vec<(usize, NewValue)>;

pub(super) struct Transformer<'a> {
    record: Record<'a>,
    columns: &'a Columns,
    syntax: Cow<'a, CellSyntax>,
    puzzle: &'a AnyGrid,
    transform: &'a Transform,
    moved: AnyGrid,
}

/// The new digits of a grid, or why it has none.
type Moved = Result<Vec<u8>, &'static str>;

impl<'a> Transformer<'a> {
    pub(super) fn new(record: Record<'a>, puzzle: &'a AnyGrid, transform: &'a Transform) -> Self {
        let (plan, side) = (&*record.records.plan, puzzle.shape().side());
        let is_plain = plan.syntax.side == side && !plan.syntax.has_marks;
        let syntax = if is_plain {
            Cow::Borrowed(&plan.syntax)
        } else {
            Cow::Owned(plan.syntax.plain(side))
        };
        Self {
            record,
            columns: &plan.columns,
            syntax,
            puzzle,
            transform,
            moved: transform.apply(puzzle),
        }
    }

    pub(super) fn changes(&self) -> Result<Changes, Refusal> {
        if let Some(at) = self.columns.cell_row {
            return Err(self.unfit(at, "the row of a cell"));
        }
        let (mut changes, mut at) = (Changes::new(), 0);
        while at < self.record.field_count() {
            let place = self
                .columns
                .places()
                .chain(&self.columns.regions)
                .find(|it| it.start == at && it.len() > 1);
            match place {
                Some(place) => changes.extend(self.cell_columns(place)?),
                None => changes.extend(self.field(at)?.map(|value| (at, value))),
            }
            at = place.map_or(at + 1, |place| place.end);
        }
        Ok(changes)
    }

    fn label(&self, at: usize) -> String {
        match self.columns.names.get(at) {
            Some(_) => format!("column {}", self.columns.label(at)),
            None if self.record.written(at - 1).1 == Encoding::Key => {
                format!("key {}", excerpt(&self.record.text_at(at - 1)))
            }
            None => format!("field {}", at + 1),
        }
    }

    fn unfit(&self, at: usize, what: &str) -> Refusal {
        Refusal::Unfit(format!(
            "{} has {what}, which would no longer fit the transformed puzzle",
            self.label(at)
        ))
    }

    fn damaged(&self, at: usize, cause: String) -> Refusal {
        Refusal::Damaged(format!("{}: {cause}", self.label(at)))
    }

    fn is_regions(&self, at: usize) -> bool {
        self.columns.regions.as_ref().is_some_and(|place| place.start == at)
    }

    /// `is_free` says that the digits need not agree with the puzzle's clues.
    fn grid(&self, digits: &[u8], is_free: bool) -> Moved {
        let clues = self.puzzle.digits();
        let pairs = || clues.iter().zip(digits).map(|(&clue, &digit)| (clue, digit));
        let all = count(pairs().map(|(clue, _)| clue > 0));
        let differing =
            count(pairs().map(|(clue, digit)| (clue > 0) & (digit > 0) & (digit != clue)));
        let moved = self
            .transform
            .apply(&self.puzzle.with_digits(digits).map_err(|_| "numbers that are no grid")?)
            .digits()
            .into_owned();

        if digits.iter().all(|&it| it <= 1) && *clues != *digits {
            // A mask says which cells are meant, so its digits keep their names.
            Ok(moved.into_iter().map(|it| it.min(1)).collect())
        } else if all > 2
            && count(pairs().map(|(clue, digit)| digit.wrapping_add(1) == clue)) == all
        {
            Err("digits from 0")
        } else if 2 * differing > all && !is_free && self.syntax.has_clash(digits) {
            Err("a number for each cell that is not its digit")
        } else {
            Ok(moved)
        }
    }

    fn grid_in(&self, at: usize, digits: &[u8]) -> Result<Vec<u8>, Refusal> {
        if at == self.columns.puzzle.start {
            return Ok(self.moved.digits().into());
        }
        let is_answer = || self.columns.names.get(at).is_some_and(|name| is_answer_name(name));
        self.grid(digits, false)
            .or_else(|_| self.grid(digits, is_answer()))
            .map_err(|what| self.unfit(at, what))
    }

    fn cell_columns(&self, place: &Range<usize>) -> Result<Changes, Refusal> {
        let old = || {
            self.record
                .values_in(place)
                .map(CellSyntax::digits_of)
                .map_err(|it| self.damaged(place.start, it))
        };
        let digits = if self.is_regions(place.start) {
            self.moved.shape().regions()
        } else {
            self.grid_in(place.start, &old()?)?
        };
        let blank = usual_blank(place.clone().map(|at| self.record.text_at(at)), &self.syntax);
        let text = |digit: u8| if digit == 0 { blank.to_vec() } else { digit.to_string().into() };
        let value = |at: usize, text: Vec<u8>| {
            let column = self.record.records.table.as_ref().and_then(|table| table.column(at));
            match column.and_then(|it| it.numbers(self.record.index)) {
                Some(_) => NewValue::Numbers(vec![
                    text.to_str().ok().and_then(|it| it.parse().ok()).unwrap_or(f64::NAN),
                ]),
                None => NewValue::Text(text),
            }
        };
        Ok(place.clone().zip(digits).map(|(at, digit)| (at, value(at, text(digit)))).collect())
    }

    /// `None` if the field stays as it is.
    fn field(&self, at: usize) -> Result<Option<NewValue>, Refusal> {
        let numbers = match self.record.value(at) {
            Value::Null => return Ok(None),
            Value::Text(text) => return Ok(self.text(at, &text)?.map(NewValue::Text)),
            Value::Numbers(numbers) => numbers,
        };
        let digits = match self.syntax.values_of_numbers(numbers).map(CellSyntax::digits_of) {
            _ if self.is_regions(at) => self.moved.shape().regions(),
            // A mask is written in zeros and ones, whatever the symbols of the digits.
            _ if numbers.len() == self.syntax.cells()
                && at != self.columns.puzzle.start
                && numbers.iter().all(|&it| it == 0.0 || it == 1.0) =>
            {
                self.grid_in(at, &Vec::from_iter(numbers.iter().map(|&it| it as u8)))?
            }
            Ok(digits) => self.grid_in(at, &digits)?,
            Err(cause)
                if numbers.len() < 2 * self.syntax.cells()
                    && self.columns.grids.contains(&(at..at + 1)) =>
            {
                return Err(self.damaged(at, cause));
            }
            Err(_) if is_stale_list(numbers, self.syntax.cells()) => {
                return Err(self.unfit(at, NUMBERS));
            }
            Err(_) => return Ok(None),
        };
        let blank = if numbers.iter().any(|it| it.is_nan()) { f64::NAN } else { 0.0 };
        Ok(Some(NewValue::Numbers(
            digits.into_iter().map(|it| if it == 0 { blank } else { it.into() }).collect(),
        )))
    }

    fn text(&self, at: usize, text: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
        let (syntax, is_puzzle, is_list) =
            (&*self.syntax, at == self.columns.puzzle.start, text.starts_with(b"["));
        // The usual case, quickly: a classic puzzle or its solution, in one word.
        let grid = syntax.usual_grid(text).map(AnyGrid::Classic);
        if let Some(grid) = grid.filter(|grid| is_puzzle || self.puzzle.verify(grid).is_ok()) {
            let moved = if is_puzzle { self.moved.clone() } else { self.transform.apply(&grid) };
            return Ok(Some(with_cells(text, syntax, &moved.digits())));
        }
        if let Some(pattern) =
            self.moved_pattern(text).filter(|_| !is_puzzle && !self.is_regions(at))
        {
            return Ok(Some(pattern));
        }
        let is_due =
            self.columns.places().any(|place| place.start == at) && !text.trim_ascii().is_empty();
        if text.len() < syntax.fewest_cells() && !is_due {
            return self.refuse_leftovers(at, text).map(|()| None);
        } else if is_puzzle
            && !self.columns.has_prompts
            && let Some(puzzle) = self.moved.shaped()
        {
            // A line carries the rules, which a list cannot.
            let line = puzzle.to_string();
            if puzzle.has_pencil_marks()
                || line.contains('@') && (!is_list || syntax.without_regions(text).1.is_some())
            {
                return Ok(Some(line.into()));
            }
        }
        if is_list
            && words(text).all(|word| matches!(word, b"true" | b"false" | b"True" | b"False"))
        {
            let [no, yes] = if text.contains_str("T") || text.contains_str("F") {
                ["False", "True"]
            } else {
                ["false", "true"]
            };
            return Ok(self
                .text(at, &text.replace(no, "0").replace(yes, "1"))?
                .map(|it| it.replace("0", no).replace("1", yes)));
        }
        let is_mask = !is_puzzle && symbols(text).all(|it| matches!(it, b"0" | b"1"));
        let usual = (is_mask && !syntax.alphabet.is_usual())
            .then(|| CellSyntax { alphabet: Alphabet::usual(), ..syntax.clone() });
        let syntax = usual.as_ref().unwrap_or(syntax);
        if is_due && !self.is_regions(at) {
            self.record.grid_text(text.into()).map_err(|cause| self.damaged(at, cause))?;
        }
        let whole = match self.is_regions(at) {
            true => syntax.labels(text).map(|_| Vec::new()),
            false => syntax.digits(text),
        };
        let cause = match whole {
            Ok(digits) => {
                let digits = if self.is_regions(at) {
                    self.moved.shape().regions()
                } else {
                    self.grid_in(at, &digits)?
                };
                return Ok(Some(with_cells(text, syntax, &digits)));
            }
            Err(cause) => cause,
        };
        let (mut new, mut rest, mut written) = (Vec::new(), text.to_vec(), 0);
        for found in syntax.find_grids(text).into_iter().filter(|it| it.is_whole) {
            let moved = match () {
                _ if syntax.is_map(&found) => Ok(self.moved.shape().regions()),
                _ if found.cells.is_empty() => Err("a line with its own rules inside a sentence"),
                // One-hot labels and candidates have a row of numbers for each cell, and pass for several grids.
                _ if !is_prose(text) && found.digits().iter().all(|&it| it <= 1) => {
                    Err("zeros and ones that are no mask")
                }
                _ => self.grid(&found.digits(), is_prose(text)),
            };
            let cells = Vec::from_iter(found.cells.iter().map(|cell| &text[cell.span.clone()]));
            written = write_cells(
                text,
                written,
                &cells,
                &moved.map_err(|what| self.unfit(at, what))?,
                syntax,
                &mut new,
            );
            rest[found.span].fill(b' ');
        }
        if is_due && written == 0 {
            return Err(self.damaged(at, cause));
        }
        self.refuse_leftovers(at, &rest)?;
        Ok((written > 0).then(|| [&new, &text[written..]].concat()))
    }

    /// Refuses text that tells of the puzzle, but is no whole grid.
    fn refuse_leftovers(&self, at: usize, text: &[u8]) -> Result<(), Refusal> {
        stale_content(text, self.puzzle, &self.syntax)
            .map_or(Ok(()), |what| Err(self.unfit(at, what)))
    }

    /// A text with one mark for each clue and another for each blank, as the transformed puzzle has them.
    fn moved_pattern(&self, text: &[u8]) -> Option<Vec<u8>> {
        let clues = Some(self.puzzle.digits()).filter(|it| it.len() == text.len())?;
        let mark_of =
            |is_clue: bool| clues.iter().position(|&it| (it > 0) == is_clue).map(|at| text[at]);
        let marks = [mark_of(false)?, mark_of(true)?];
        let pattern =
            |digits: &[u8]| Vec::from_iter(digits.iter().map(|&it| marks[usize::from(it > 0)]));
        (marks[0] != marks[1] && pattern(&clues) == text).then(|| pattern(&self.moved.digits()))
    }
}

fn count(truths: impl Iterator<Item = bool>) -> u16 {
    truths.map(u16::from).sum()
}
