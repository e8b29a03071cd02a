//! The row that `solve` and `compare` write, and `report` reads.

use ninefold_core::AnyGrid;
use ninefold_text::counted;

use crate::{
    fields::{Fields, Name, Row},
    status::{Status, Timing},
};

/// The result file in a folder that `compare` writes.
pub const FILE_NAME: &str = "results.csv";
/// The name of the report's page in that folder.
pub const PAGE_NAME: &str = "report.html";

macro_rules! columns {
    ($($column:ident => $name:literal,)+) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Column { $($column),+ }

        /// The header of a result file. Columns kept from the input may follow these.
        pub const COLUMNS: &[&str] = &[$($name),+];
    };
}

columns! {
    Dataset => "dataset",
    Line => "line",
    Id => "id",
    Solver => "solver",
    Repeat => "repeat",
    Status => "status",
    Solutions => "solutions",
    Clues => "clues",
    Guesses => "guesses",
    TimeNs => "time_ns",
    Timing => "timing",
    Puzzle => "puzzle",
    Solution => "solution",
    Error => "error",
    Steps => "steps",
}

/// The columns that every release has written, by which a result file is recognised.
pub const REQUIRED_COLUMNS: &[&str] = COLUMNS.split_at(Column::Steps as usize).0;

/// One record's result.
pub struct ResultRow<'a> {
    /// The record's input.
    pub dataset: &'a Name,
    /// The line on which the record starts.
    pub line: u64,
    /// The record's own id, if it has one.
    pub id: &'a [u8],
    /// The solver's name.
    pub solver: &'a Name,
    /// The round, from 1.
    pub repeat: u32,
    /// What became of the record.
    pub verdict: Verdict,
    /// `None` for a malformed record.
    pub measurement: Option<Measurement<'a>>,
}

/// What a solver did with a puzzle.
#[derive(Clone, Copy)]
pub struct Measurement<'a> {
    /// The grid that it was given.
    pub puzzle: &'a AnyGrid,
    /// How many solutions it found.
    pub solutions: u64,
    /// The first of them.
    pub solution: Option<&'a AnyGrid>,
    /// The number of guesses, which an outside solver need not report.
    pub guesses: Option<u64>,
    /// The number of digits placed, if the solver counts them.
    pub steps: Option<u64>,
    /// How long it took.
    pub time_ns: u64,
    /// How the time was obtained.
    pub timing: Timing,
}

/// The `status` and `error` columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// What became of the record.
    pub status: Status,
    /// Why there is no solution or no verdict. Empty if there is nothing to say.
    pub error: String,
}

impl Verdict {
    /// The verdict on a record that is not a puzzle.
    pub fn malformed(cause: &str) -> Self {
        Self { status: Status::Malformed, error: cause.into() }
    }

    /// The verdict on a wrong answer in a throughput pass, which gets an extra row.
    pub fn extra(threads: usize, cause: &str) -> Self {
        let error =
            format!("in a throughput pass on {}: {cause}", counted(threads as u64, "thread"));
        Self { status: Status::Wrong, error }
    }

    /// Why the record has no verdict, if it has none.
    #[inline]
    pub fn problem(&self) -> Option<&str> {
        (!self.status.is_verdict()).then_some(&self.error)
    }
}

impl Row for ResultRow<'_> {
    const COLUMNS: &'static [&'static str] = COLUMNS;

    #[inline]
    fn fields<F: Fields>(&self, to: F) -> F {
        let measured = self.measurement.as_ref();
        to.name(self.dataset)
            .number(Some(self.line))
            .text(self.id)
            .name(self.solver)
            .number(Some(self.repeat.into()))
            .word(self.verdict.status.name())
            .number(measured.map(|it| it.solutions))
            .number(measured.map(|it| it.puzzle.clue_count() as u64))
            .number(measured.and_then(|it| it.guesses))
            .number(measured.map(|it| it.time_ns))
            .word(measured.map_or("", |it| it.timing.name()))
            .puzzle(measured.map(|it| it.puzzle))
            .cells(measured.and_then(|it| it.solution))
            .text(self.verdict.error.as_bytes())
            .number(measured.and_then(|it| it.steps))
    }
}
