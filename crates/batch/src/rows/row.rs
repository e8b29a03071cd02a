//! One record's result, in each output format.

use std::{borrow::Cow, io::Write};

use ninefold_core::Grid;
use serde::Serialize;

use crate::{
    output::{CsvRow, encode},
    results::Status,
    solving::{Answer, Verdict},
    text::{counted, duration, printable},
};

/// What many rows share.
pub(crate) struct Origin {
    dataset: String,
    solver: String,
    repeat: u64,
    csv_dataset: Vec<u8>,
    csv_solver: Vec<u8>,
}

impl Origin {
    pub(crate) fn new(dataset: &str, solver: &str, repeat: u32) -> Self {
        Self {
            dataset: dataset.into(),
            solver: solver.into(),
            repeat: repeat.into(),
            csv_dataset: encode(dataset),
            csv_solver: encode(solver),
        }
    }
}

pub(crate) struct Row<'a> {
    pub(crate) origin: &'a Origin,
    pub(crate) line: u64,
    pub(crate) id: &'a [u8],
    pub(crate) verdict: Verdict,
    /// `None` for a malformed record.
    pub(crate) attempt: Option<(&'a Grid, &'a Answer)>,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    dataset: &'a str,
    line: u64,
    id: Option<Cow<'a, str>>,
    solver: &'a str,
    repeat: u64,
    status: &'a str,
    solutions: Option<u64>,
    clues: Option<usize>,
    guesses: Option<u64>,
    time_ns: Option<u64>,
    timing: Option<&'a str>,
    puzzle: Option<String>,
    solution: Option<String>,
    error: Option<&'a str>,
    #[serde(flatten)]
    kept: serde_json::Map<String, serde_json::Value>,
}

impl Row<'_> {
    fn puzzle(&self) -> Option<&Grid> {
        self.attempt.map(|(puzzle, _)| puzzle)
    }

    pub(crate) fn answer(&self) -> Option<&Answer> {
        self.attempt.map(|(_, answer)| answer)
    }

    fn solution(&self) -> Option<&Grid> {
        self.answer()?.solution.as_ref()
    }

    /// Writes the fields of [`COLUMNS`](crate::results::COLUMNS), and leaves the row open for more.
    #[inline]
    pub(crate) fn csv<'b>(&self, output: &'b mut Vec<u8>) -> CsvRow<'b> {
        let answer = self.answer();
        CsvRow(output)
            .plain(&self.origin.csv_dataset)
            .number(self.line)
            .text(self.id)
            .plain(&self.origin.csv_solver)
            .number(self.origin.repeat)
            .plain(self.verdict.status.name())
            .number(answer.map(|answer| answer.solutions))
            .number(self.puzzle().map(|puzzle| puzzle.clue_count() as u64))
            .number(answer.and_then(|answer| answer.guesses))
            .number(answer.map(|answer| answer.time_ns))
            .plain(answer.map_or("", |answer| answer.timing.name()))
            .grid(self.puzzle())
            .grid(self.solution())
            .text(&self.verdict.error)
    }

    /// One object with the columns as keys, and `null` for an empty field.
    pub(crate) fn json<'b>(
        &self,
        kept: impl Iterator<Item = (&'b str, &'b [u8])>,
        output: &mut Vec<u8>,
    ) {
        let answer = self.answer();
        let text = |bytes| String::from_utf8_lossy(bytes);
        let row = JsonRow {
            dataset: &self.origin.dataset,
            line: self.line,
            id: (!self.id.is_empty()).then(|| String::from_utf8_lossy(self.id)),
            solver: &self.origin.solver,
            repeat: self.origin.repeat,
            status: self.verdict.status.name(),
            solutions: answer.map(|answer| answer.solutions),
            clues: self.puzzle().map(Grid::clue_count),
            guesses: answer.and_then(|answer| answer.guesses),
            time_ns: answer.map(|answer| answer.time_ns),
            timing: answer.map(|answer| answer.timing.name()),
            puzzle: self.puzzle().map(Grid::to_string),
            solution: self.solution().map(Grid::to_string),
            error: Some(self.verdict.error.as_str()).filter(|error| !error.is_empty()),
            kept: kept.map(|(name, value)| (name.into(), text(value).into())).collect(),
        };
        // Strings and numbers into memory: this cannot fail.
        let _ = serde_json::to_writer(&mut *output, &row);
        output.push(b'\n');
    }

    /// The checked solution, or else the status, so that lines and records stay in step.
    pub(crate) fn line(&self, output: &mut Vec<u8>) {
        match self.solution().filter(|_| self.verdict.status.is_verdict()) {
            Some(solution) => output.extend_from_slice(&solution.to_ascii()),
            None => output.extend_from_slice(self.verdict.status.name().as_bytes()),
        }
        output.push(b'\n');
    }

    /// The verdict in words and the solution drawn, headed by the record's place if asked.
    pub(crate) fn grid(&self, with_place: bool, output: &mut Vec<u8>) {
        let Verdict { status, error } = &self.verdict;
        let mut heading = match status {
            Status::Unique => "one solution".into(),
            Status::Multiple => "several solutions; this is one".into(),
            Status::Solved => "a solution".into(),
            Status::Unsolvable => "no solution".into(),
            Status::Conflict => format!("no solution: {error}"),
            Status::Timeout | Status::Malformed | Status::Wrong => format!("{status}: {error}"),
        };
        if with_place {
            heading = format!("{}:{}: {heading}", self.origin.dataset, self.line);
        }
        let _ = write!(output, "{}", printable(&heading));
        if let (Some(solution), Some(answer)) = (self.solution(), self.answer())
            && status.is_verdict()
        {
            let guesses = counted(answer.guesses.unwrap_or_default(), "guess");
            let time = duration(answer.time_ns as f64);
            let _ = write!(output, " ({guesses}, {time})\n{solution:#}");
        }
        output.push(b'\n');
    }
}
