//! What the statistics need of one row, and exact sums over many.

use std::{iter::Sum, ops::AddAssign};

use ninefold_results::{Attempt, Timing};
use xxhash_rust::xxh3::xxh3_64;

use crate::stats::{Bound, Estimate};

pub(crate) struct Observation {
    /// Stands for the input record, whichever equivalent of it was solved.
    pub(crate) key: u64,
    /// A hash of the grid that was solved.
    grid: u32,
    pub(crate) time_ns: u64,
    /// 0 if the solver does not say.
    pub(crate) guesses: u64,
    pub(crate) has_guesses: bool,
    /// 0 if the solver does not count them.
    pub(crate) steps: u64,
    pub(crate) timing: Timing,
    pub(crate) is_finished: bool,
}

impl Observation {
    pub(super) fn new(key: u64, attempt: &Attempt) -> Self {
        Self {
            key,
            grid: xxh3_64(attempt.puzzle) as u32,
            time_ns: attempt.time_ns,
            guesses: attempt.guesses.unwrap_or(0),
            has_guesses: attempt.guesses.is_some(),
            steps: attempt.steps.unwrap_or(0),
            timing: attempt.timing,
            is_finished: attempt.status.is_verdict(),
        }
    }

    /// The limit that marks it as unfinished in a distribution whose penalised mean is not used.
    pub(super) fn stop(&self) -> Option<u64> {
        (!self.is_finished).then_some(0)
    }

    /// Equal for rows about the same record and the same grid.
    pub(crate) fn identity(&self) -> (u64, u32) {
        (self.key, self.grid)
    }
}

/// What solvers are compared by. Less is better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Time,
    Guesses,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Total {
    pub(crate) attempts: u64,
    pub(crate) unfinished: u64,
    pub(crate) time_ns: f64,
    pub(crate) guesses: f64,
    pub(crate) steps: f64,
    /// Equal for rows about the same records, in any order and as any equivalents.
    pub(crate) records: u64,
}

impl Total {
    pub(crate) fn mean_time(self) -> Estimate {
        let bound = Bound::of_time(self.unfinished > 0);
        Estimate::without_interval(self.time_ns / self.attempts as f64, bound)
    }
}

impl From<&Observation> for Total {
    fn from(row: &Observation) -> Self {
        Self {
            attempts: 1,
            unfinished: (!row.is_finished).into(),
            time_ns: row.time_ns as f64,
            guesses: row.guesses as f64,
            steps: row.steps as f64,
            records: row.key,
        }
    }
}

impl Sum for Total {
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        let mut sum = Self::default();
        totals.for_each(|total| sum += total);
        sum
    }
}

impl AddAssign for Total {
    fn add_assign(&mut self, other: Self) {
        self.attempts += other.attempts;
        self.unfinished += other.unfinished;
        self.time_ns += other.time_ns;
        self.guesses += other.guesses;
        self.steps += other.steps;
        self.records = self.records.wrapping_add(other.records);
    }
}
