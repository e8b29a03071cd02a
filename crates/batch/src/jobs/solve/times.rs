//! The statuses and the times of one solver's rows, in constant memory.

use std::cmp::Reverse;

use hdrhistogram::Histogram;
use ninefold_results::{ResultRow, Status, StatusCounts, Timing};
use ninefold_text::duration;

const SLOWEST_NAMED: usize = 3;

/// The statuses and the times of consecutive rows of one input.
#[derive(Default)]
pub(super) struct Timings {
    source: usize,
    counts: StatusCounts,
    /// The time and the line of each row with a verdict.
    times: Vec<(u64, u64)>,
    /// The time of the attempts without one.
    unfinished_ns: u64,
    timing: Option<Timing>,
}

impl Timings {
    #[inline]
    pub(super) fn add(&mut self, source: usize, row: &ResultRow<'_>) {
        self.counts.add(row.verdict.status);
        let Some(measured) = row.measurement else { return };
        if row.verdict.status.is_verdict() {
            (self.source, self.timing) = (source, Some(measured.timing));
            self.times.push((measured.time_ns, row.line));
        } else {
            self.unfinished_ns += measured.time_ns;
        }
    }
}

/// The same of a whole run.
#[derive(Clone, Debug)]
pub(super) struct Times {
    pub(super) counts: StatusCounts,
    histogram: Histogram<u64>,
    /// Of all attempts, finished or not.
    pub(super) total_ns: u64,
    pub(super) timing: Option<Timing>,
    /// A time, an input and a line, slowest first.
    pub(super) slowest: Vec<(u64, usize, u64)>,
}

impl Default for Times {
    fn default() -> Self {
        let histogram = Histogram::new(3).expect("three significant digits are allowed");
        Self {
            counts: StatusCounts::default(),
            histogram,
            total_ns: 0,
            timing: None,
            slowest: Vec::new(),
        }
    }
}

impl Times {
    pub(super) fn add(&mut self, more: Timings) {
        self.counts += more.counts;
        self.timing = self.timing.or(more.timing);
        self.total_ns += more.unfinished_ns;
        for (time, line) in more.times {
            self.total_ns += time;
            self.histogram += time;
            if self.slowest.get(SLOWEST_NAMED - 1).is_none_or(|last| time > last.0) {
                self.slowest.push((time, more.source, line));
                self.slowest.sort_by_key(|slow| Reverse(slow.0));
                self.slowest.truncate(SLOWEST_NAMED);
            }
        }
    }

    /// The rows that are not malformed.
    pub(super) fn attempts(&self) -> u64 {
        self.counts.total() - self.counts[Status::Malformed]
    }

    pub(super) fn finished(&self) -> u64 {
        self.histogram.len()
    }

    /// A time-out counts as slower than every verdict.
    pub(super) fn percentile(&self, percent: u64) -> String {
        let verdicts = self.histogram.len();
        let rank = ((verdicts + self.counts[Status::Timeout]) * percent).div_ceil(100);
        if rank == 0 {
            return "–".into();
        } else if rank > verdicts {
            return "timeout".into();
        }
        duration(self.histogram.value_at_quantile((rank as f64 - 0.5) / verdicts as f64) as f64)
    }
}
