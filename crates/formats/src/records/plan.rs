//! How an input is read: what detection found.

use std::{fmt, ops::Range, sync::Arc};

use ninefold_core::{AnyGrid, Grid, ShapeSpec};
use ninefold_text::{counted, printable};

use super::fields::Split;
use crate::{
    cells::{Alphabet, CellSyntax},
    columns::Columns,
    error::{Fault, FaultKind},
    request::InputFormat,
};

/// How a [`Reader`](crate::Reader) reads an input. It displays as a phrase for a summary.
#[derive(Clone)]
pub struct Plan {
    /// `None` for Parquet, Arrow and arrays in memory.
    pub(crate) format: Option<InputFormat>,
    pub(crate) split: Option<Arc<dyn Split>>,
    pub(crate) description: String,
    /// The columns, each with its role.
    pub columns: Columns,
    pub(crate) syntax: CellSyntax,
    /// A puzzle like the input's, by which to choose a solver. For classic ones it is the empty grid.
    pub example: AnyGrid,
    /// Whether the records below a puzzle are read as its answer.
    pub is_paired: bool,
    /// Whether the records are no stretches of the input, so that they cannot be copied from it.
    pub is_assembled: bool,
    /// The comments, titles and header above the first record.
    pub(crate) preamble: Vec<u8>,
    /// A table's delimiter.
    pub delimiter: Option<u8>,
    /// Whether a table's text has been guarded against spreadsheets.
    pub(crate) is_guarded: bool,
    /// Whether a line that is only a puzzle needs no fields, which is the usual case and the fastest.
    pub(crate) has_bare_lines: bool,
}

impl Plan {
    pub(crate) fn new(
        description: impl Into<String>,
        columns: Columns,
        syntax: CellSyntax,
    ) -> Self {
        Self {
            format: None,
            split: None,
            description: description.into(),
            columns,
            syntax,
            example: AnyGrid::Classic(Grid::EMPTY),
            is_paired: false,
            is_assembled: false,
            preamble: Vec::new(),
            delimiter: None,
            is_guarded: false,
            has_bare_lines: false,
        }
    }

    /// The plan of [given](crate::Records::given) records like `example`.
    pub fn given(example: AnyGrid) -> Self {
        let syntax =
            CellSyntax::new(&Alphabet::usual(), example.shape().side(), ShapeSpec::default());
        Self { example, ..Self::new("", Columns::default(), syntax) }
    }

    /// What the puzzles are, such as `16×16`, unless they are classic.
    pub fn shape(&self) -> Option<String> {
        let puzzle = self.example.shaped()?;
        Some(format!(
            "{}{}",
            puzzle.shape(),
            if puzzle.has_pencil_marks() { " pencil marks" } else { "" }
        ))
    }

    /// Its layout, unless it is a typed table.
    pub fn format(&self) -> Option<InputFormat> {
        self.format
    }

    /// Whether the records stand inside one document, which no other input can join.
    pub fn is_document(&self) -> bool {
        matches!(self.format, Some(InputFormat::Json | InputFormat::Xml))
    }

    /// Whether the input is a table, or has objects whose keys are read as one.
    pub fn has_columns(&self) -> bool {
        self.format == Some(InputFormat::Csv) || self.columns.named
    }

    /// Whether a record has more than its puzzle that a transformation must keep.
    pub fn has_more_than_puzzles(&self) -> bool {
        self.has_columns() || !self.columns.grids.is_empty()
    }

    /// The column with this name, or this number counted from 1.
    pub fn column(&self, column: &str) -> Result<usize, Fault> {
        if !self.has_columns() && column.trim().parse::<usize>().is_ok() {
            return Err(FaultKind::NeedsTable.because("plain lines have no numbered columns"));
        }
        self.columns.find(column)
    }

    /// The one column, or the column for each cell, of the grids that a user says are in `column`.
    pub fn grids_in(&self, column: &str) -> Result<Range<usize>, Fault> {
        let (columns, at, cells) = (&self.columns, self.column(column)?, self.syntax.cells());
        if columns.puzzle.contains(&at) && !columns.has_prompts {
            let cause = format!(
                "column {} was taken for the puzzle, which needs a column of its own",
                columns.label(at)
            );
            return Err(FaultKind::NeedsColumn.because(cause));
        }
        let has_lone_cells = columns.puzzle.len() > 1 && at + cells <= columns.names.len();
        let known = columns.grids.iter().find(|place| place.start == at).cloned();
        Ok(known.unwrap_or(at..at + if has_lone_cells { cells } else { 1 }))
    }

    /// Where the grids in `place` stand, for a summary.
    pub fn describe_grids(&self, place: &Range<usize>) -> String {
        match self.has_columns() {
            true => self.columns.describe(place),
            false => "the grid beside each puzzle".into(),
        }
    }

    /// Whether records of both inputs can stand in one file of their layout.
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |plan: &Self| (plan.format, plan.delimiter, plan.shape());
        let has_fixed_columns = matches!(self.format, None | Some(InputFormat::Csv));
        kind(self) == kind(other) && (!has_fixed_columns || self.has_columns_of(other))
    }

    /// Whether both have the same columns in the same order.
    pub fn has_columns_of(&self, other: &Self) -> bool {
        (&self.columns.names, &self.columns.puzzle) == (&other.columns.names, &other.columns.puzzle)
    }

    pub(crate) fn mention(&mut self, detail: &str) {
        self.description = format!("{}, {detail}", self.description);
    }

    /// Titles give no row, so the summary says that there were some.
    pub(crate) fn mention_titles(&mut self, count: usize) {
        if count > 0 {
            self.mention(&format!("below {}", counted(count as u64, "title line")));
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().iter().try_for_each(|shape| write!(f, "{shape}, "))?;
        f.write_str(&printable(&self.description))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({self})")
    }
}
