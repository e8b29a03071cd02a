use std::{fmt, ops::Range};

use super::ragged::{Found, RaggedRows};
use crate::{
    Error,
    input::{Input, Layout},
    text::{counted, printable},
};

/// An input whose layout is known.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) input: Input,
    pub(crate) layout: Layout,
    pub(super) ragged: RaggedRows,
}

impl Source {
    /// `name:line`, as editors and compilers write a place.
    pub(crate) fn place(&self, line: u64) -> String {
        format!("{}:{line}", printable(self.input.dataset()))
    }

    /// What is doubtful about the records that have been read, although none is malformed for it.
    pub(crate) fn doubt(&self) -> Option<String> {
        let Found { first_line, count } = self.ragged.found()?;
        Some(format!(
            "{}: {} from here on with more or fewer fields than the header; columns other than \
             the puzzle may be out of place",
            self.place(first_line),
            counted(count, "row")
        ))
    }

    /// The column with this name, or this number counted from 1.
    pub(crate) fn column(&self, column: &str) -> Result<usize, String> {
        if !self.layout.has_columns() && column.trim().parse::<usize>().is_ok() {
            return Err("to number the columns of plain lines, add --input-format csv".into());
        }
        self.layout.columns.find(column)
    }

    /// The one column, or the 81, of the answers that a user says are in `column`.
    pub(crate) fn answer_columns(&self, column: &str) -> Result<Range<usize>, String> {
        let (columns, at) = (&self.layout.columns, self.column(column)?);
        if columns.puzzle.contains(&at) {
            return Err(format!(
                "column {} was taken for the puzzle: name that with --column",
                columns.label(at)
            ));
        }
        let has_lone_cells = columns.puzzle.len() > 1
            && at + 81 <= columns.names.len()
            && !columns.grids.contains(&(at..at + 1));
        Ok(at..at + if has_lone_cells { 81 } else { 1 })
    }

    /// Where the grids in `place` stand, for a summary.
    pub(crate) fn describe_grids(&self, place: &Range<usize>) -> String {
        match self.layout.has_columns() {
            true => self.layout.columns.describe(place),
            false => "the grid beside each puzzle".into(),
        }
    }

    /// Refuses an input whose records cannot stand in one file with this one's.
    pub(crate) fn refuse_unlike(&self, other: &Self) -> Result<(), Error> {
        if self.layout.is_like(&other.layout) {
            return Ok(());
        }
        let [own, other] = [self, other].map(|source| printable(source.input.dataset()));
        Err(Error::Refused(format!(
            "{own} and {other} differ in layout or columns: --lines writes their puzzles alone"
        )))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(self.input.dataset()), printable(&self.layout.to_string()))
    }
}
