//! From a puzzle to a verdict: a solver gets a task, runs under the clock, and is checked.

mod answer;
mod counts;
mod engine;
mod limits;
mod outliers;
mod timed;

pub use self::limits::OutsideLimits;
pub(crate) use self::{
    answer::{Answer, Failure},
    counts::CountCheck,
    engine::{Engine, Engines, Remarks, Terms},
    timed::{TimedSolver, fastest, task_of},
};
