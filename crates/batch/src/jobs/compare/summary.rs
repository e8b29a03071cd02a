use std::{fmt, path::PathBuf, time::Duration};

use super::{Options, sample::Drawing};
use crate::{
    account::Problems,
    clock::nanoseconds,
    manifest::Comparison,
    results::{Status, StatusCounts},
    sources::Source,
    text::{counted, duration, grouped, printable, shown},
};

/// How a comparison went. Its findings are a report's business.
#[derive(Clone, Debug)]
pub struct Summary {
    datasets: Vec<String>,
    malformed: Problems,
    solver_warnings: String,
    folder: PathBuf,
    /// `None` if the run was stopped before it wrote anything.
    counts: Option<StatusCounts>,
    /// `None` if the rows are an earlier run's.
    elapsed: Option<Duration>,
    finished: bool,
}

impl Summary {
    pub(super) fn new(sources: &[Source], drawing: &Drawing, options: &Options) -> Self {
        let datasets = sources.iter().zip(&drawing.samples).map(|(source, sample)| {
            let drawn = grouped(sample.puzzles.len() as u64);
            format!("{source}; drew {drawn} of {}", counted(sample.records, "record"))
        });
        Self {
            datasets: datasets.collect(),
            malformed: drawing.malformed.problems.clone(),
            solver_warnings: String::new(),
            folder: options.folder.clone(),
            counts: None,
            elapsed: None,
            finished: false,
        }
    }

    pub(super) fn note_warnings(&mut self, comparison: &Comparison) {
        for (solver, warnings) in &comparison.warnings {
            for warning in warnings {
                let lines: Vec<_> = warning.lines().map(printable).collect();
                let (solver, lines) = (printable(solver), lines.join("\n    "));
                self.solver_warnings += &format!("warning: solver {solver}: {lines}\n");
            }
        }
    }

    pub(super) fn end(&mut self, counts: StatusCounts, elapsed: Duration, finished: bool) {
        (self.counts, self.elapsed, self.finished) = (Some(counts), Some(elapsed), finished);
    }

    pub(super) fn keep_earlier(&mut self, counts: StatusCounts) {
        (self.counts, self.finished) = (Some(counts), true);
    }

    /// The rows in `results.csv`. A shard may have none.
    pub fn rows(&self) -> u64 {
        self.counts.unwrap_or_default().total()
    }

    /// Whether the run was cancelled before its last round ended.
    pub fn was_interrupted(&self) -> bool {
        !self.finished
    }

    /// Whether the run came to its end, and no row is `malformed` or `wrong`. It takes a report
    /// to find solvers that disagree on a number of solutions.
    pub fn is_clean(&self) -> bool {
        let counts = self.counts.unwrap_or_default();
        self.finished && counts[Status::Malformed] + counts[Status::Wrong] == 0
    }

    /// The part of the summary that is shown even when asked to be quiet. Every line is ended.
    pub fn warnings(&self) -> impl fmt::Display {
        format!("{}{}", self.solver_warnings, self.malformed)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = shown(&self.folder);
        let Some(rows) = self.counts.map(|counts| counted(counts.total(), "row")) else {
            return writeln!(f, "Interrupted; nothing was written.");
        };
        self.datasets.iter().try_for_each(|dataset| writeln!(f, "{dataset}"))?;
        write!(f, "{}", self.warnings())?;
        let Some(elapsed) = self.elapsed.map(|time| duration(nanoseconds(time) as f64)) else {
            return writeln!(f, "Kept the {rows} of the finished run in {folder}.");
        };
        if self.finished {
            return writeln!(f, "Measured {rows} in {elapsed}.");
        }
        writeln!(f, "Interrupted after {rows}. Any report in {folder} is of an earlier run.")?;
        writeln!(f, "For a report of these rows: ninefold report {folder} -o {folder}")
    }
}
