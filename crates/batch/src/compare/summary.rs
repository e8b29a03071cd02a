use std::{fmt, path::PathBuf, time::Duration};

use super::{Engines, Options, sample::Drawing};
use crate::{
    error::shown,
    problems::Problems,
    sources::Source,
    text::{counted, duration, grouped, printable},
    timing::nanoseconds,
};

/// How a comparison went. Its findings are a report's business.
#[derive(Clone, Debug)]
pub struct Summary {
    datasets: Vec<String>,
    malformed: Problems,
    solver_warnings: Vec<String>,
    folder: PathBuf,
    /// `None` if the run was stopped before it wrote anything.
    rows: Option<u64>,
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
            solver_warnings: Vec::new(),
            folder: options.folder.clone(),
            rows: None,
            elapsed: None,
            finished: false,
        }
    }

    pub(super) fn note_warning(&mut self, solver: &str, engines: &Engines) {
        let warning = engines.iter().find_map(|engine| engine.warning());
        self.solver_warnings.extend(warning.map(|warning| format!("solver {solver}: {warning}")));
    }

    pub(super) fn end(&mut self, rows: u64, elapsed: Duration, finished: bool) {
        (self.rows, self.elapsed, self.finished) = (Some(rows), Some(elapsed), finished);
    }

    pub(super) fn keep_earlier(&mut self, rows: u64) {
        (self.rows, self.finished) = (Some(rows), true);
    }

    /// The rows in `results.csv`. A shard may have none.
    pub fn rows(&self) -> u64 {
        self.rows.unwrap_or(0)
    }

    /// Whether the run was cancelled before its last round ended.
    pub fn was_interrupted(&self) -> bool {
        !self.finished
    }

    /// Whether every record was a puzzle. Wrong answers are a report's alarms.
    pub fn is_clean(&self) -> bool {
        self.malformed.count() == 0
    }

    /// The part of the summary that is shown even when asked to be quiet. Every line is ended.
    pub fn warnings(&self) -> impl fmt::Display {
        let line = |warning: &String| format!("warning: {}\n", printable(warning));
        self.solver_warnings
            .iter()
            .map(line)
            .chain([self.malformed.to_string()])
            .collect::<String>()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = shown(&self.folder);
        let Some(rows) = self.rows.map(|rows| counted(rows, "row")) else {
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
