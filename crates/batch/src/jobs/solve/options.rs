use std::{path::PathBuf, time::Duration};

use ninefold_core::SolverSpec;

use crate::{Shard, input::ReadOptions, output::has_extension, rows::Syntax};

/// The settings of [`solve`](super::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solver.
    pub solver: SolverSpec,
    /// The number of solutions at which a search stops.
    pub limit: u64,
    /// The time budget of one puzzle.
    pub timeout: Option<Duration>,
    /// The guess budget of one puzzle.
    pub max_guesses: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// Whether the input's other columns follow ours.
    pub keep_columns: bool,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
    /// `None` means CSV, but JSON Lines for a file named `.jsonl` or `.ndjson`, and grids for a
    /// few puzzles solved to a terminal.
    pub format: Option<Format>,
    /// Whether to go on from the rows that an earlier run left in the output.
    pub resume: bool,
    /// The part of the records to solve, counting through all inputs; `None` for all of them.
    pub shard: Option<Shard>,
}

impl Options {
    /// Proves uniqueness with no budget, and writes to standard output.
    pub fn new(solver: SolverSpec) -> Self {
        Self {
            solver,
            limit: 2,
            timeout: None,
            max_guesses: None,
            read: ReadOptions::default(),
            keep_columns: false,
            output: None,
            format: None,
            resume: false,
            shard: None,
        }
    }

    /// The format that was asked for, or that the output's name stands for.
    pub(super) fn given_format(&self) -> Option<Format> {
        let path = self.output.as_deref();
        let is_jsonl = path.is_some_and(|path| has_extension(path, &["jsonl", "ndjson"]));
        self.format.or(is_jsonl.then_some(Format::Jsonl))
    }
}

/// How result rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// CSV with a header.
    Csv,
    /// One JSON object a line, with the same columns.
    Jsonl,
    /// One line a record: its solution, or else its status.
    Lines,
    /// The verdict in words, and the solution drawn.
    Grid,
}

ninefold_core::names!(Format {
    Csv => "csv",
    Jsonl => "jsonl",
    Lines => "lines",
    Grid => "grid",
});

impl Format {
    pub(super) fn has_columns(self) -> bool {
        self.syntax().is_some()
    }

    /// How such rows are read back, if they can be.
    pub(super) fn syntax(self) -> Option<Syntax> {
        match self {
            Self::Csv => Some(Syntax::Csv),
            Self::Jsonl => Some(Syntax::Jsonl),
            Self::Lines | Self::Grid => None,
        }
    }
}
