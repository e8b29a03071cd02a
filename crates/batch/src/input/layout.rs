use std::fmt;

use super::columns::Columns;
use crate::text::printable;

/// A way of writing puzzles in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle a line.
    Lines,
    /// A table with commas, semicolons, tabs or bars between its fields.
    Csv,
    /// Grids of nine rows.
    Grid,
    /// JSON, or Python lists.
    Json,
    /// One JSON object a line.
    JsonLines,
    /// OpenSudoku XML.
    Xml,
}

ninefold_core::names!(InputFormat {
    Lines => "lines",
    Csv => "csv",
    Grid => "grid",
    Json => "json",
    JsonLines => "jsonl",
    Xml => "xml",
});

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, in place of the detected one.
    pub format: Option<InputFormat>,
    /// The puzzle's column: its name, or its number counted from 1.
    pub column: Option<String>,
    /// Whether records carry their other columns.
    pub keep_columns: bool,
    /// Whether they carry the puzzle's and the id's columns too.
    pub(crate) whole_rows: bool,
    /// The same, but only in a table: plain lines are far quicker to read without columns.
    pub(crate) whole_table_rows: bool,
    /// A column that loses any tie for being the puzzle.
    pub(crate) answer_column: Option<String>,
}

/// What a [`Reader`](super::Reader) found an input to be. It displays as a phrase for a summary.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) format: InputFormat,
    pub(super) description: String,
    pub(crate) columns: Columns,
    /// The comments, titles and header above the first record.
    pub(crate) preamble: Vec<u8>,
    /// A table's delimiter.
    pub(crate) delimiter: Option<u8>,
}

impl Layout {
    pub(super) fn new(format: InputFormat, description: impl Into<String>) -> Self {
        let (columns, preamble) = Default::default();
        Self { format, description: description.into(), columns, preamble, delimiter: None }
    }

    /// The format, detected or given.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// The names of the columns that records carry: none without [`ReadOptions::keep_columns`],
    /// and otherwise all but the puzzle and the id.
    pub fn other_columns(&self) -> &[String] {
        &self.columns.kept_names
    }

    /// Whether the input is a table, or has objects whose keys are read as one.
    pub(crate) fn has_columns(&self) -> bool {
        self.format == InputFormat::Csv || self.columns.named
    }

    /// Whether records of both layouts can stand in one file.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.columns, &other.columns);
        (self.format, self.delimiter) == (other.format, other.delimiter)
            && (self.format != InputFormat::Csv
                || (&own.names, &own.puzzle) == (&others.names, &others.puzzle))
    }

    pub(super) fn mention(&mut self, detail: &str) {
        self.description = format!("{}, {detail}", self.description);
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.description))
    }
}
