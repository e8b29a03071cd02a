//! The limits that a run gave its solvers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What each solver was asked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskRecord {
    /// The number of solutions at which a search stops.
    pub limit: u64,
    /// The time budget of one puzzle.
    pub timeout_ns: Option<u64>,
    /// The guess budget of one puzzle.
    pub max_guesses: Option<u64>,
}

impl TaskRecord {
    /// Settles uniqueness, with far more guesses than any known puzzle needs. Unlike a time limit,
    /// that gives the same rows every time.
    pub const AMPLE: Self = Self { limit: 2, timeout_ns: None, max_guesses: Some(1_000_000) };

    /// A limit of 0 counts as 1.
    pub fn new(limit: u64, timeout: Option<Duration>, max_guesses: Option<u64>) -> Self {
        Self { limit: limit.max(1), timeout_ns: timeout.map(nanoseconds), max_guesses }
    }
}

/// A duration in whole nanoseconds, as files store it.
#[inline]
pub fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
