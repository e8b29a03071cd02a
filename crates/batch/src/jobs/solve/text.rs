//! A result without columns: as a line, or drawn.

use std::io::Write;

use ninefold_core::AnyGrid;
use ninefold_results::{Measurement, ResultRow, Status, Verdict};
use ninefold_text::{counted, duration, printable};

/// The checked solution, or else the status, so that lines and records stay in step.
pub(super) fn write_line(row: &ResultRow<'_>, output: &mut Vec<u8>) {
    match checked_solution(row) {
        Some((solution, _)) => solution.write_cells(output),
        None => output.extend_from_slice(row.verdict.status.name().as_bytes()),
    }
    output.push(b'\n');
}

/// The verdict in words and the solution drawn, headed by the record's place and the solver's name if
/// asked.
pub(super) fn write_grid(
    row: &ResultRow<'_>,
    with_place: bool,
    with_solver: bool,
    output: &mut Vec<u8>,
) {
    let Verdict { status, error } = &row.verdict;
    let mut heading = match status {
        Status::Unique => "one solution".into(),
        Status::Multiple => "several solutions; this is one".into(),
        Status::Solved => "a solution".into(),
        Status::Unsolvable => "no solution".into(),
        Status::Conflict => format!("no solution: {error}"),
        _ => format!("{status}: {error}"),
    };
    if with_solver {
        heading = format!("{}: {heading}", row.solver.as_str());
    }
    if with_place {
        heading = format!("{}:{}: {heading}", row.dataset.as_str(), row.line);
    }
    let _ = write!(output, "{}", printable(&heading));
    if let Some((solution, measured)) = checked_solution(row) {
        let guesses = counted(measured.guesses.unwrap_or_default(), "guess");
        let _ = write!(output, " ({guesses}, {})\n{solution:#}", duration(measured.time_ns as f64));
    }
    output.push(b'\n');
}

fn checked_solution<'a>(row: &ResultRow<'a>) -> Option<(&'a AnyGrid, Measurement<'a>)> {
    let measured = row.measurement.filter(|_| row.verdict.status.is_verdict())?;
    Some((measured.solution?, measured))
}
