use std::{path::PathBuf, time::Duration};

use ninefold_core::SolverSpec;

use crate::{OutsideLimits, Shard, compare::Entrant, input::ReadOptions, results};

/// The settings of [`solve`](super::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solver. `auto` is the fastest for each input's shape.
    pub solver: SolverSpec,
    /// Solvers that take its place, if there are any. Each record gets a row from each.
    pub solvers: Vec<Entrant>,
    /// How long an outside solver may take to start.
    pub startup: Duration,
    /// What keeps an outside solver from doing harm.
    pub outside_limits: OutsideLimits,
    /// The number of solutions at which a search stops. `anneal` takes only 1.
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
    /// Proves uniqueness with no budget, and writes to standard output. With `anneal` it only looks
    /// for a solution.
    pub fn new(solver: SolverSpec) -> Self {
        Self {
            limit: if solver.is_complete() { 2 } else { 1 },
            solver,
            solvers: Vec::new(),
            startup: Duration::from_secs(5),
            outside_limits: OutsideLimits::default(),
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
    /// `None` unless such rows have columns.
    pub(super) fn of_table(self) -> Option<results::Format> {
        match self {
            Self::Csv => Some(results::Format::Csv),
            Self::Jsonl => Some(results::Format::Jsonl),
            Self::Lines | Self::Grid => None,
        }
    }
}
