//! Keeps the first record of each class of equivalent puzzles.

use std::path::PathBuf;

pub use crate::sieve::Summary;
use crate::{
    Error, Runner,
    input::{Input, ReadOptions},
    sieve::{NoInspection, Settings, sift},
};

/// The settings of [`dedupe`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Puzzles equivalent to one of these are dropped too.
    pub against: Vec<Input>,
    /// The puzzle's column in `against`.
    pub against_column: Option<String>,
    /// A CSV file to write, with a row for each record that is dropped.
    pub dropped: Option<PathBuf>,
    /// Whether to write bare puzzles, one a line, in place of the records.
    pub lines: bool,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

impl Options {
    pub(super) fn settings(&self) -> Settings<'_> {
        Settings {
            read: self.read.clone(),
            against: &self.against,
            against_column: self.against_column.as_deref(),
            keeps_duplicates: false,
            lines: self.lines,
            output: self.output.as_deref(),
            dropped: self.dropped.as_deref(),
        }
    }
}

/// Writes the inputs again in their own layout, without duplicates, leaks and malformed records.
pub fn dedupe(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    sift(inputs, &options.settings(), |_| Ok(NoInspection), &runner.context())
}
