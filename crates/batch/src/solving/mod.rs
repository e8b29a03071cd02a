//! From a puzzle to a verdict: a solver gets a task, runs under the clock, and is checked.

mod answer;
mod task;
mod timed;

pub(crate) use answer::{Answer, Failure, Verdict};
pub use task::TaskRecord;
pub(crate) use timed::TimedSolver;
