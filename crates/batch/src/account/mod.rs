//! What `shuffle`, `dedupe` and `check` all say about a run.

use std::{
    fmt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::{
    Error, Runner,
    error::shown,
    output::Output,
    problems::Problems,
    sources::Source,
    text::{counted, duration, grouped, three_digits},
};

const SOURCES_NAMED: usize = 10;

pub(crate) struct Account {
    pub(crate) problems: Problems,
    sources: Vec<String>,
    start: Instant,
    elapsed: Duration,
    threads: usize,
    file: Option<PathBuf>,
    interrupted: bool,
}

impl Account {
    pub(crate) fn begin(runner: &Runner) -> Self {
        Self {
            problems: Problems::default(),
            sources: Vec::new(),
            start: Instant::now(),
            elapsed: Duration::ZERO,
            threads: runner.threads(),
            file: None,
            interrupted: false,
        }
    }

    pub(crate) fn add_sources(&mut self, sources: &[Source]) {
        self.sources.extend(sources.iter().map(Source::to_string));
    }

    /// Finishes the output, which was created at `path`.
    pub(crate) fn end(
        &mut self,
        output: Output,
        path: Option<&Path>,
        runner: &Runner,
    ) -> Result<(), Error> {
        self.file = output.finish(runner)?.or_else(|| path.map(Into::into));
        (self.elapsed, self.interrupted) = (self.start.elapsed(), runner.is_cancelled());
        Ok(())
    }

    /// The warnings, the inputs, and a line such as `Checked  3 records in 1.20 ms`.
    pub(crate) fn write_opening(
        &self,
        f: &mut fmt::Formatter<'_>,
        verb: &str,
        count: u64,
        noun: &str,
    ) -> fmt::Result {
        write!(f, "{}", self.problems)?;
        for source in self.sources.iter().take(SOURCES_NAMED) {
            writeln!(f, "Read     {source}")?;
        }
        if let Some(more @ 1..) = self.sources.len().checked_sub(SOURCES_NAMED) {
            writeln!(f, "         and {} more", grouped(more as u64))?;
        }
        writeln!(
            f,
            "{verb:<8} {} in {}, {} a second, on {}",
            counted(count, noun),
            duration(self.elapsed.as_nanos() as f64),
            three_digits(count as f64 / self.elapsed.as_secs_f64()),
            counted(self.threads as u64, "thread"),
        )
    }

    /// For a job whose output has no place for a malformed record.
    pub(crate) fn write_omissions(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problems.count() {
            0 => Ok(()),
            count => writeln!(f, "Left out {}", counted(count, "malformed record")),
        }
    }

    pub(crate) fn write_closing(
        &self,
        f: &mut fmt::Formatter<'_>,
        count: u64,
        noun: &str,
    ) -> fmt::Result {
        let written = counted(count, noun);
        match (self.file.as_deref().map(shown), self.interrupted) {
            (Some(file), false) => writeln!(f, "Wrote    {written} to {file}"),
            (Some(file), true) => writeln!(f, "Interrupted after {written} in {file}"),
            (None, true) => writeln!(f, "Interrupted after {written}"),
            (None, false) => Ok(()),
        }
    }
}
