//! What an input was found to be, for the jobs that read it or write it again.

use std::fmt;

use crate::{
    input::{columns::roles::Columns, options::InputFormat},
    text::{counted, printable},
};

/// What a [`Reader`](crate::input::Reader) found an input to be. It displays as a phrase for a summary.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) format: InputFormat,
    pub(in crate::input) description: String,
    pub(crate) columns: Columns,
    /// The comments, titles and header above the first record.
    pub(crate) preamble: Vec<u8>,
    /// A table's delimiter.
    pub(crate) delimiter: Option<u8>,
}

impl Layout {
    pub(in crate::input) fn new(format: InputFormat, description: impl Into<String>) -> Self {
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

    pub(in crate::input) fn mention(&mut self, detail: &str) {
        self.description = format!("{}, {detail}", self.description);
    }

    /// Titles give no row, so the summary owns up to them.
    pub(super) fn mention_titles(&mut self, count: usize) {
        if count > 0 {
            self.mention(&format!("below {}", counted(count as u64, "title line")));
        }
    }

    pub(super) fn mention_solutions(&mut self) {
        self.mention("counting those titled as solutions");
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.description))
    }
}
