//! `marks.csv`: one row for each solver.

use ninefold_text::guard_formula;

use super::fields::{decimal, fault, optional, sheet};
use crate::analysis::Marks;

pub(super) const COLUMNS: [&str; 16] = [
    "solver",
    "puzzles",
    "attempts",
    "correct",
    "wrong",
    "timed_out",
    "mean_ns",
    "startup_ns",
    "mean_without_startup_ns",
    "peak_bytes",
    "fault",
    "failed_dataset",
    "failed_line",
    "failed_status",
    "failed_puzzle",
    "failed_error",
];

pub(crate) fn marks(marks: &[Marks]) -> csv::Result<Vec<u8>> {
    let mut rows = Vec::from_iter(marks.iter().map(row));
    rows.sort();
    sheet(COLUMNS, rows)
}

fn row(marks: &Marks) -> [String; COLUMNS.len()] {
    let [puzzles, attempts, correct, wrong, timeouts] = marks.counts().map(|it| it.to_string());
    let (mean, startup) = (marks.mean_time().value, marks.startup().map(|it| it.time));
    let failure = marks.first_failure().map(|(dataset, case)| {
        let (line, status) = (case.line.to_string(), case.status.name());
        [dataset, &line, status, &case.puzzle, &case.error].map(|it| guard_formula(it).into())
    });
    let [dataset, line, status, puzzle, error] = failure.unwrap_or_default();
    [
        guard_formula(marks.label.name).into(),
        puzzles,
        attempts,
        correct,
        wrong,
        timeouts,
        decimal(mean),
        optional(startup),
        optional(startup.map(|startup| (mean - startup).max(0.0))),
        marks.peak_bytes().map(|it| it.to_string()).unwrap_or_default(),
        fault(marks.fault()).into(),
        dataset,
        line,
        status,
        puzzle,
        error,
    ]
}
