//! What a run tells its user when it ends.

use std::{cmp::Reverse, fmt, time::Duration};

use hdrhistogram::Histogram;

use super::{Format, Options};
use crate::{
    Shard,
    account::{Account, Problems},
    results::{Status, StatusCounts, Timing},
    rows::Row,
    runner::Context,
    sources::Source,
    text::{counted, duration, listed, printable, shown},
};

const SLOWEST_NAMED: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Slow {
    time_ns: u64,
    source: usize,
    line: u64,
}

/// The summary's share of one run of records.
pub(super) struct Tally {
    source: usize,
    records: usize,
    counts: StatusCounts,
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
            counts: StatusCounts::default(),
            times: Vec::with_capacity(capacity),
            timing: None,
            slowest: Vec::new(),
            problems: Problems::default(),
        }
    }

    pub(super) fn records(&self) -> usize {
        self.records
    }

    /// Counts a record that is another shard's, or that an earlier run solved.
    pub(super) fn skip(&mut self) {
        self.records += 1;
    }

    #[inline]
    pub(super) fn add(&mut self, row: &Row<'_>, source: &Source) {
        self.records += 1;
        self.counts.add(row.verdict.status);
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
#[derive(Clone, Debug)]
pub struct Summary {
    account: Account,
    sources: Vec<(Source, u64)>,
    solver: String,
    format: Format,
    shard: Option<Shard>,
    counts: StatusCounts,
    pub(super) earlier_counts: StatusCounts,
    times: Histogram<u64>,
    timing: Option<Timing>,
    slowest: Vec<Slow>,
}

impl Summary {
    pub(super) fn new(
        sources: &[Source],
        options: &Options,
        format: Format,
        context: &Context,
    ) -> Self {
        let mut account = Account::begin(options.output.as_deref(), context);
        account.add_sources(sources);
        Self {
            account,
            sources: sources.iter().map(|source| (source.clone(), 0)).collect(),
            solver: options.solver.name().into(),
            format,
            shard: options.shard,
            counts: StatusCounts::default(),
            earlier_counts: StatusCounts::default(),
            times: Histogram::new(3).expect("three significant digits are allowed"),
            timing: None,
            slowest: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, tally: Tally) {
        self.sources[tally.source].1 += tally.records as u64;
        self.counts += tally.counts;
        for time in tally.times {
            self.times += time;
        }
        for slow in tally.slowest {
            keep_slowest(&mut self.slowest, slow);
        }
        self.timing = self.timing.or(tally.timing);
        self.account.problems.append(tally.problems);
    }

    pub(super) fn end(&mut self, elapsed: Duration, context: &Context) {
        self.account.end_after(elapsed, context);
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.account.elapsed()
    }

    pub(super) fn records_of(&self, source: usize) -> u64 {
        self.sources[source].1
    }

    /// The rows with this status, those of a resumed run included.
    pub fn count(&self, status: Status) -> u64 {
        self.counts[status] + self.earlier_counts[status]
    }

    /// The rows in the output.
    pub fn rows(&self) -> u64 {
        self.counts.total() + self.earlier_counts.total()
    }

    /// Whether the run came to its end, and no row is `malformed`, `timeout` or `wrong`.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean() && self.earlier_counts.without_verdict() == 0
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names records without a verdict.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.account.problems
    }

    /// A time-out counts as slower than every verdict.
    fn percentile(&self, percent: u64) -> String {
        let attempts = self.times.len() + self.counts[Status::Timeout];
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
        if self.format == Format::Grid && self.account.output().is_none() && self.rows() == 1 {
            // The grid's own heading has said it all.
            return Ok(());
        }
        self.account.write_inputs(f)?;
        if let Some(shard) = self.shard {
            writeln!(f, "Shard    {shard}")?;
        }
        if let earlier @ 1.. = self.earlier_counts.total() {
            writeln!(f, "Resumed  after {}", counted(earlier, "row"))?;
        }
        let puzzles = self.counts.total() - self.counts[Status::Malformed];
        writeln!(
            f,
            "Ran      {} in {}, with {} on {}",
            counted(puzzles, "puzzle"),
            self.account.pace(puzzles),
            printable(&self.solver),
            self.account.threads(),
        )?;
        let counts = listed(Status::ALL.iter().map(|&status| (status.name(), self.count(status))));
        if !counts.is_empty() {
            writeln!(f, "Status   {counts}")?;
        }
        if let Some(timing) = self.timing {
            self.write_times(f, timing)?;
        }
        if !self.was_interrupted() {
            return self.account.write_closing(f, self.rows(), "row");
        }
        write!(f, "Interrupted after {}", counted(self.rows(), "row"))?;
        match self.account.output().filter(|path| path.is_file() && self.format.has_columns()) {
            Some(path) => writeln!(f, " in {}; --resume goes on from there", shown(path)),
            None => writeln!(f),
        }
    }
}
