//! A solver as a job sees it, wherever that solver runs.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use ninefold_core::AnyGrid;
use ninefold_results::{Outside, TaskRecord, Timing};

use super::{answer::Answer, limits::OutsideLimits};
use crate::{Remedy, clock::Elapsed};

/// What every engine of a job is held to.
#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) task: TaskRecord,
    /// How long a child process may take to get ready.
    pub(crate) startup: Duration,
    pub(crate) limits: OutsideLimits,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl Terms {
    /// The task's, or for ever.
    pub(crate) fn timeout(&self) -> Duration {
        self.task.timeout_ns.map_or(Duration::MAX, Duration::from_nanos)
    }
}

/// One solver's engines, one for each thread.
pub(crate) type Engines = Vec<Box<dyn Engine>>;

/// One thread's instance of a solver.
pub(crate) trait Engine: Send {
    /// Answers the puzzles in order, and starts no more of them once `allowance` has passed.
    /// Only a cancelled engine answers none.
    ///
    /// With [`Timing::Amortised`] single puzzles need no timer: only the times' sum has a meaning.
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer>;

    /// Fetches what `answers` lack before they can be checked. No clock may be running.
    fn complete(&mut self, _puzzles: &[AnyGrid], _answers: &mut Vec<Answer>) {}

    /// The sum of all that it has timed since the last call.
    fn take_elapsed(&mut self) -> Elapsed;

    /// Whether it works on many puzzles like this one at once.
    fn batches(&self, _puzzle: &AnyGrid) -> bool {
        false
    }

    fn remarks(&self) -> Remarks;

    /// Adds what it has learnt about an outside solver.
    fn describe(&self, _record: &mut Outside) {}
}

/// What the manifest says of a solver, beyond its rows.
#[derive(Default)]
pub(crate) struct Remarks {
    /// Who timed the rows, in words.
    pub(crate) timed_by: &'static str,
    /// Each may have several lines.
    pub(crate) warnings: Vec<String>,
    /// Whether one of those puts rows in doubt that no check can fault.
    pub(crate) is_suspect: bool,
    pub(crate) remedy: Option<Remedy>,
}
