use std::{sync::atomic::AtomicBool, time::Duration};

use ninefold_core::Task;
use serde::{Deserialize, Serialize};

use crate::clock::{self, nanoseconds};

/// What each solver was asked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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
    pub(crate) const AMPLE: Self =
        Self { limit: 2, timeout_ns: None, max_guesses: Some(1_000_000) };

    pub(crate) fn new(limit: u64, timeout: Option<Duration>, max_guesses: Option<u64>) -> Self {
        Self { limit: limit.max(1), timeout_ns: timeout.map(nanoseconds), max_guesses }
    }

    /// The task on the system's clock.
    pub(crate) fn to_task<'a>(&self, cancel: &'a AtomicBool) -> Task<'a> {
        let task = Task::default().with_limit(self.limit).with_cancel(cancel);
        let task = self.max_guesses.map_or(task, |guesses| task.with_max_guesses(guesses));
        let timeout = self.timeout_ns.map(Duration::from_nanos);
        timeout.map_or(task, |time| task.with_timeout(time, &clock::now))
    }
}
