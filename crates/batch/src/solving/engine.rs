//! The interface through which a job uses a solver, in this process or in another.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use ninefold_core::AnyGrid;
use ninefold_results::{TaskRecord, Timing};

use super::{answer::Answer, report::SolverReport};
use crate::clock::Elapsed;

/// One thread's instance of a solver.
pub(crate) trait Engine: Send {
    /// Answers the puzzles in order, and starts no further one once `allowance` has passed. The
    /// first puzzle is always answered, unless the job is cancelled.
    ///
    /// With [`Timing::Amortised`], only the sum of the answers' times is meaningful.
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer>;

    /// Does the work that follows [`answer`](Self::answer) but must not be timed, such as fetching
    /// missing solutions. Call it before the answers are checked.
    fn complete(&mut self, _puzzles: &[AnyGrid], _answers: &mut Vec<Answer>) {}

    /// The total time of the solver's work since the last call.
    fn take_elapsed(&mut self) -> Elapsed;

    /// Whether the solver works on many puzzles like this one at once.
    fn batches(&self, _puzzle: &AnyGrid) -> bool {
        false
    }

    /// What this engine has found out about the solver so far.
    fn report(&self) -> SolverReport;
}

/// One solver's engines, one for each thread.
pub(crate) type Engines = Vec<Box<dyn Engine>>;

/// The settings that all engines of a job share.
#[derive(Clone)]
pub(crate) struct EngineConfig {
    pub(crate) task: TaskRecord,
    /// How long a child process may take to get ready.
    pub(crate) startup: Duration,
    pub(crate) limits: OutsideLimits,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl EngineConfig {
    /// The time-out for one puzzle, or [`Duration::MAX`] if there is none.
    pub(crate) fn timeout(&self) -> Duration {
        self.task.timeout_ns.map_or(Duration::MAX, Duration::from_nanos)
    }
}

/// The limits that keep a solver in another process from doing harm.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OutsideLimits {
    /// The bytes of memory that its processes may hold together. Only Linux enforces it.
    pub max_memory: Option<u64>,
    /// Whether a program runs in a fresh folder for each puzzle. Where Linux has Landlock, it can then
    /// write only there, and cannot use TCP.
    pub sandbox: bool,
}

impl Default for OutsideLimits {
    fn default() -> Self {
        Self { max_memory: Some(2_000_000_000), sandbox: true }
    }
}
