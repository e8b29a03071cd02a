use std::path::PathBuf;

use crate::input::ReadOptions;

/// What the accuracy is broken down by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The values of a column, given by name or by number from 1. If no column is named
    /// `difficulty`, that name means [`Difficulty`](Self::Difficulty).
    Column(String),
    /// The puzzle's difficulty class.
    Difficulty,
}

/// The settings of [`check`](super::check).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The answer's column, by name or by number from 1, in place of the detected one.
    pub answer_column: Option<String>,
    /// A breakdown for the summary.
    pub by: Option<Grouping>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}
