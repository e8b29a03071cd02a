//! What every job's summary says about a run: its inputs, its problems, its pace and its output.

mod problems;

use std::{
    fmt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub(crate) use problems::Problems;

use crate::{
    Error,
    output::Output,
    runner::Context,
    sources::Source,
    text::{counted, duration, grouped, shown, three_digits},
};

const SOURCES_NAMED: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub(crate) problems: Problems,
    sources: Vec<Source>,
    start: Instant,
    elapsed: Duration,
    threads: usize,
    /// `None` for standard output.
    output: Option<PathBuf>,
    /// The unfinished file of an interrupted run.
    draft: Option<PathBuf>,
    interrupted: bool,
}

impl Account {
    /// Starts the clock.
    pub(crate) fn begin(output: Option<&Path>, context: &Context) -> Self {
        Self {
            problems: Problems::default(),
            sources: Vec::new(),
            start: Instant::now(),
            elapsed: Duration::ZERO,
            threads: context.threads(),
            output: output.map(Into::into),
            draft: None,
            interrupted: false,
        }
    }

    pub(crate) fn add_sources(&mut self, sources: &[Source]) {
        self.sources.extend_from_slice(sources);
    }

    /// Finishes the output, and stops the clock.
    pub(crate) fn end(&mut self, output: Output, context: &Context) -> Result<(), Error> {
        self.draft = output.finish(context.is_cancelled())?;
        self.end_after(self.start.elapsed(), context);
        Ok(())
    }

    /// For a job that writes in place, and keeps its own time.
    pub(crate) fn end_after(&mut self, elapsed: Duration, context: &Context) {
        (self.elapsed, self.interrupted) = (elapsed, context.is_cancelled());
        self.problems.doubts = self.sources.iter().filter_map(Source::doubt).collect();
    }

    pub(crate) fn is_clean(&self) -> bool {
        !self.interrupted && self.problems.count() == 0
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.interrupted
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub(crate) fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub(crate) fn draft(&self) -> Option<String> {
        self.draft.as_deref().map(shown)
    }

    /// Such as `1.20 ms`.
    pub(crate) fn time(&self) -> String {
        duration(self.elapsed.as_nanos() as f64)
    }

    /// Such as `1.20 ms, 2,500 a second`.
    pub(crate) fn pace(&self, count: u64) -> String {
        let rate = count as f64 / self.elapsed.as_secs_f64().max(1e-9);
        format!("{}, {} a second", self.time(), three_digits(rate))
    }

    pub(crate) fn threads(&self) -> String {
        counted(self.threads as u64, "thread")
    }

    /// The warnings and the inputs.
    pub(crate) fn write_inputs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.problems)?;
        for source in self.sources.iter().take(SOURCES_NAMED) {
            writeln!(f, "Read     {source}")?;
        }
        match self.sources.len().saturating_sub(SOURCES_NAMED) {
            0 => Ok(()),
            more => writeln!(f, "         and {} more", grouped(more as u64)),
        }
    }

    /// The warnings, the inputs, and a line such as `Checked  3 records in 1.20 ms`.
    pub(crate) fn write_opening(
        &self,
        f: &mut fmt::Formatter<'_>,
        verb: &str,
        count: u64,
        noun: &str,
    ) -> fmt::Result {
        self.write_inputs(f)?;
        let (work, pace) = (counted(count, noun), self.pace(count));
        writeln!(f, "{verb:<8} {work} in {pace}, on {}", self.threads())
    }

    pub(crate) fn write_closing(
        &self,
        f: &mut fmt::Formatter<'_>,
        count: u64,
        noun: &str,
    ) -> fmt::Result {
        let written = counted(count, noun);
        match (self.draft().or_else(|| self.output().map(shown)), self.interrupted) {
            (Some(file), false) => writeln!(f, "Wrote    {written} to {file}"),
            (Some(file), true) => writeln!(f, "Interrupted after {written} in {file}"),
            (None, true) => writeln!(f, "Interrupted after {written}"),
            (None, false) => Ok(()),
        }
    }
}
