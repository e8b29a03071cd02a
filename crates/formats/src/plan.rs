//! How an input is read: what detection found.

use std::{fmt, ops::Range, sync::Arc};

use ninefold_core::{AnyGrid, Grid};

use ninefold_text::{counted, printable};

use crate::{
    columns::Columns,
    error::{Fault, Kind},
    notation::{Notation, Spelling},
    request::InputFormat,
};

/// How a [`Reader`](crate::Reader) reads an input. It displays as a phrase for a summary.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The name of the rule that chose the layout.
    pub(crate) rule: &'static str,
    pub(crate) format: InputFormat,
    pub(crate) description: String,
    /// The columns, each with its role.
    pub columns: Columns,
    /// Whether the records below a puzzle are read as its answer.
    pub is_paired: bool,
    /// The comments, titles and header above the first record.
    pub(crate) preamble: Vec<u8>,
    /// A table's delimiter.
    pub(crate) delimiter: Option<u8>,
    pub(crate) notation: Notation,
    /// `None` for classic puzzles.
    pub(crate) spelling: Option<Arc<Spelling>>,
    /// A puzzle like the input's, by which to choose a solver. For classic ones it is the empty grid.
    pub example: AnyGrid,
}

impl Plan {
    pub(crate) fn new(format: InputFormat, description: impl Into<String>) -> Self {
        let (columns, preamble, notation) = Default::default();
        Self {
            rule: "lines",
            is_paired: false,
            format,
            description: description.into(),
            columns,
            preamble,
            delimiter: None,
            notation,
            spelling: None,
            example: AnyGrid::Classic(Grid::EMPTY),
        }
    }

    /// The plan of [given](crate::Records::given) records like `example`.
    pub fn given(example: AnyGrid) -> Self {
        Self { example, ..Self::new(InputFormat::Lines, "") }
    }

    /// What the puzzles are, such as `16×16`, unless they are classic.
    pub fn shape(&self) -> Option<String> {
        let AnyGrid::Shaped(puzzle) = &self.example else { return None };
        Some(format!(
            "{}{}",
            puzzle.shape(),
            if puzzle.has_pencil_marks() { " pencil marks" } else { "" }
        ))
    }

    /// Its layout, and a table's delimiter.
    pub fn layout(&self) -> (InputFormat, Option<u8>) {
        (self.format, self.delimiter)
    }

    /// Whether the records stand inside one document, which no other input can join.
    pub fn is_document(&self) -> bool {
        matches!(self.format, InputFormat::Json | InputFormat::Xml)
    }

    /// Whether the records are mere parts of a text, which cannot be written again without them.
    pub fn is_free_text(&self) -> bool {
        self.format == InputFormat::Text
    }

    /// The column with this name, or this number counted from 1.
    pub fn column(&self, column: &str) -> Result<usize, Fault> {
        if !self.has_columns() && column.trim().parse::<usize>().is_ok() {
            return Err(Kind::NeedsTable.because("plain lines have no numbered columns"));
        }
        self.columns.find(column)
    }

    /// The one column, or the 81, of the grids that a user says are in `column`.
    pub fn grids_in(&self, column: &str) -> Result<Range<usize>, Fault> {
        let (columns, at) = (&self.columns, self.column(column)?);
        if columns.puzzle.contains(&at) {
            let cause = format!(
                "column {} was taken for the puzzle, which needs a column of its own",
                columns.label(at)
            );
            return Err(Kind::NeedsColumn.because(cause));
        }
        let has_lone_cells = columns.puzzle.len() > 1
            && at + 81 <= columns.names.len()
            && !columns.grids.contains(&(at..at + 1));
        Ok(at..at + if has_lone_cells { 81 } else { 1 })
    }

    /// Where the grids in `place` stand, for a summary.
    pub fn describe_grids(&self, place: &Range<usize>) -> String {
        match self.has_columns() {
            true => self.columns.describe(place),
            false => "the grid beside each puzzle".into(),
        }
    }

    /// Whether the input is a table, or has objects whose keys are read as one.
    pub fn has_columns(&self) -> bool {
        self.format == InputFormat::Csv || self.columns.named
    }

    /// Whether records of both layouts can stand in one file.
    pub fn is_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.columns, &other.columns);
        let kind = |plan: &Self| (plan.format, plan.delimiter, plan.shape());
        kind(self) == kind(other)
            && (self.format != InputFormat::Csv
                || (&own.names, &own.puzzle) == (&others.names, &others.puzzle))
    }

    pub(crate) fn mention(&mut self, detail: &str) {
        self.description = format!("{}, {detail}", self.description);
    }

    /// Titles give no row, so the summary owns up to them.
    pub(crate) fn mention_titles(&mut self, count: usize) {
        if count > 0 {
            self.mention(&format!("below {}", counted(count as u64, "title line")));
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().iter().try_for_each(|shape| write!(f, "{shape}, "))?;
        write!(f, "{} [rule: {}]", printable(&self.description), self.rule)
    }
}
