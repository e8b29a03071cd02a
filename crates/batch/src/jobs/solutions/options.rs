use std::path::PathBuf;

use crate::input::ReadOptions;

/// What is written for a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each solution on a line. An empty line stands between two puzzles.
    #[default]
    Lines,
    /// Each solution drawn.
    Grid,
    /// One line with the number of solutions.
    Count,
}

/// The settings of [`solutions`](super::solutions).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What is written.
    pub format: Format,
    /// The most solutions to list or count for one puzzle.
    pub limit: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}
