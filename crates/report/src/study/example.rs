//! A row that the report shows in full.

use ninefold_results::{Attempt, Status, StoredRow, Timing};

pub(crate) struct ExampleRow {
    pub(crate) line: u64,
    pub(crate) id: String,
    pub(crate) status: Status,
    pub(crate) time_ns: u64,
    pub(crate) timing: Timing,
    pub(crate) puzzle: String,
    /// Without what a solver has written to its standard error, which is not for publishing.
    pub(crate) error: String,
}

impl ExampleRow {
    pub(super) fn new(row: &StoredRow, attempt: &Attempt, is_of_a_program: bool) -> Self {
        Self {
            line: attempt.line,
            id: row.id(),
            status: attempt.status,
            time_ns: attempt.time_ns,
            timing: attempt.timing,
            puzzle: String::from_utf8_lossy(attempt.puzzle).into(),
            error: match (attempt.is_refuted, attempt.solutions) {
                (false, _) => row.error().cause,
                (true, Some(1..)) => "it said one solution, but there are more".into(),
                (true, _) if is_of_a_program => {
                    "it printed no full grid, but there is a solution".into()
                }
                (true, _) => "it said no solution, but there is one".into(),
            },
        }
    }
}
