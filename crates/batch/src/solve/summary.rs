//! What a run tells its user when it ends.

use std::{cmp::Reverse, fmt, path::PathBuf, time::Duration};

use hdrhistogram::Histogram;

use super::{Format, Options};
use crate::{
    Runner,
    error::shown,
    problems::Problems,
    results::{Row, Status, Timing},
    sources::Source,
    text::{counted, duration, grouped, printable, three_digits},
};

const SLOWEST_NAMED: usize = 3;
const SOURCES_NAMED: usize = 10;

type Counts = [u64; Status::ALL.len()];

#[derive(Clone, Copy)]
struct Slow {
    time_ns: u64,
    source: usize,
    line: u64,
}

/// The summary's share of one run of records.
pub(super) struct Tally {
    source: usize,
    records: usize,
    counts: Counts,
    /// Of the rows with a verdict.
    times: Vec<u64>,
    timing: Option<Timing>,
    slowest: Vec<Slow>,
    problems: Problems,
}

impl Tally {
    pub(super) fn new(source: usize, capacity: usize) -> Self {
        Self {
            source,
            records: 0,
            counts: Counts::default(),
            times: Vec::with_capacity(capacity),
            timing: None,
            slowest: Vec::new(),
            problems: Problems::default(),
        }
    }

    pub(super) fn records(&self) -> usize {
        self.records
    }

    /// Counts a record that an earlier run solved.
    pub(super) fn skip(&mut self) {
        self.records += 1;
    }

    #[inline]
    pub(super) fn add(&mut self, row: &Row<'_>, source: &Source) {
        self.records += 1;
        self.counts[row.verdict.status as usize] += 1;
        match row.answer().filter(|_| row.verdict.status.is_verdict()) {
            Some(answer) => {
                self.times.push(answer.time_ns);
                self.timing = Some(answer.timing);
                let slow = Slow { time_ns: answer.time_ns, source: self.source, line: row.line };
                keep_slowest(&mut self.slowest, slow);
            }
            None => self.problems.add(|| source.place(row.line), &row.verdict.error),
        }
    }
}

#[inline]
fn keep_slowest(slowest: &mut Vec<Slow>, slow: Slow) {
    if slowest.get(SLOWEST_NAMED - 1).is_none_or(|last| slow.time_ns > last.time_ns) {
        slowest.push(slow);
        slowest.sort_by_key(|slow| Reverse(slow.time_ns));
        slowest.truncate(SLOWEST_NAMED);
    }
}

/// The counts and times of a run. It displays as several ended lines for a terminal.
pub struct Summary {
    sources: Vec<(Source, u64)>,
    solver: String,
    threads: usize,
    output: Option<PathBuf>,
    format: Format,
    counts: Counts,
    earlier_counts: Counts,
    times: Histogram<u64>,
    timing: Option<Timing>,
    slowest: Vec<Slow>,
    problems: Problems,
    elapsed: Duration,
    interrupted: bool,
}

impl Summary {
    pub(super) fn new(
        sources: &[Source],
        options: &Options,
        format: Format,
        runner: &Runner,
    ) -> Self {
        Self {
            sources: sources.iter().map(|source| (source.clone(), 0)).collect(),
            solver: options.solver.name().into(),
            threads: runner.threads(),
            output: options.output.clone(),
            format,
            counts: Counts::default(),
            earlier_counts: Counts::default(),
            times: Histogram::new(3).expect("three significant digits are allowed"),
            timing: None,
            slowest: Vec::new(),
            problems: Problems::default(),
            elapsed: Duration::ZERO,
            interrupted: false,
        }
    }

    pub(super) fn add_earlier(&mut self, status: Status) {
        self.earlier_counts[status as usize] += 1;
    }

    pub(super) fn add(&mut self, tally: Tally) {
        self.sources[tally.source].1 += tally.records as u64;
        for (total, count) in self.counts.iter_mut().zip(tally.counts) {
            *total += count;
        }
        for time in tally.times {
            self.times += time;
        }
        for slow in tally.slowest {
            keep_slowest(&mut self.slowest, slow);
        }
        self.timing = self.timing.or(tally.timing);
        self.problems.append(tally.problems);
    }

    pub(super) fn end(&mut self, elapsed: Duration, runner: &Runner) {
        (self.elapsed, self.interrupted) = (elapsed, runner.is_cancelled());
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub(super) fn records_of(&self, source: usize) -> u64 {
        self.sources[source].1
    }

    /// The rows with this status, those of a resumed run included.
    pub fn count(&self, status: Status) -> u64 {
        self.counts[status as usize] + self.earlier_counts[status as usize]
    }

    /// The rows in the output.
    pub fn rows(&self) -> u64 {
        Status::ALL.iter().map(|&status| self.count(status)).sum()
    }

    /// Whether no row is `malformed`, `timeout` or `wrong`.
    pub fn all_have_verdicts(&self) -> bool {
        Status::ALL.iter().all(|&status| status.is_verdict() || self.count(status) == 0)
    }

    /// Whether the cancel flag ended the run.
    pub fn was_interrupted(&self) -> bool {
        self.interrupted
    }

    /// The part of the display that names records without a verdict.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.problems
    }

    /// A time-out counts as slower than every verdict.
    fn percentile(&self, percent: u64) -> String {
        let attempts = self.times.len() + self.counts[Status::Timeout as usize];
        let rank = (attempts * percent).div_ceil(100);
        if rank > self.times.len() {
            return "timeout".into();
        }
        let quantile = (rank as f64 - 0.5) / self.times.len() as f64;
        duration(self.times.value_at_quantile(quantile) as f64)
    }

    fn write_times(&self, f: &mut fmt::Formatter<'_>, timing: Timing) -> fmt::Result {
        let marks = [("median", 50), ("p90", 90), ("p99", 99), ("max", 100)];
        let marks = marks.map(|(name, percent)| format!("{name} {}", self.percentile(percent)));
        writeln!(f, "Times    {} ({timing})", marks.join(", "))?;
        let name = |slow: &Slow| {
            let place = self.sources[slow.source].0.place(slow.line);
            format!("{place} ({})", duration(slow.time_ns as f64))
        };
        writeln!(f, "Slowest  {}", self.slowest.iter().map(name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.format == Format::Grid && self.output.is_none() && self.rows() == 1 {
            // The grid's own heading has said it all.
            return Ok(());
        }
        write!(f, "{}", self.problems)?;
        for (source, _) in self.sources.iter().take(SOURCES_NAMED) {
            writeln!(f, "Read     {source}")?;
        }
        if let Some(more @ 1..) = self.sources.len().checked_sub(SOURCES_NAMED) {
            writeln!(f, "         and {} more", grouped(more as u64))?;
        }
        if let earlier @ 1.. = self.earlier_counts.iter().sum() {
            writeln!(f, "Resumed  after {}", counted(earlier, "row"))?;
        }
        let puzzles = self.counts.iter().sum::<u64>() - self.counts[Status::Malformed as usize];
        writeln!(
            f,
            "Ran      {} in {}, {} a second, with {} on {}",
            counted(puzzles, "puzzle"),
            duration(self.elapsed.as_nanos() as f64),
            three_digits(puzzles as f64 / self.elapsed.as_secs_f64()),
            printable(&self.solver),
            counted(self.threads as u64, "thread"),
        )?;
        let present = Status::ALL.iter().filter(|&&status| self.count(status) > 0);
        let counts: Vec<_> =
            present.map(|&status| format!("{} {status}", grouped(self.count(status)))).collect();
        if !counts.is_empty() {
            writeln!(f, "Status   {}", counts.join(", "))?;
        }
        if let Some(timing) = self.timing {
            self.write_times(f, timing)?;
        }
        let rows = counted(self.rows(), "row");
        match (&self.output, self.interrupted) {
            (Some(path), false) => writeln!(f, "Wrote    {rows} to {}", shown(path)),
            (Some(path), true) if path.is_file() && self.format.has_columns() => {
                writeln!(
                    f,
                    "Interrupted after {rows} in {}; --resume goes on from there",
                    shown(path)
                )
            }
            (_, true) => writeln!(f, "Interrupted after {rows}"),
            (None, false) => Ok(()),
        }
    }
}
