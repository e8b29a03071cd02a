//! Runs a solver on puzzles, times it, and checks its answers.

mod answer;
mod counts;
mod engine;
mod in_process;
mod outliers;
mod pool;
mod report;
mod timed;

pub use self::engine::OutsideLimits;
pub(crate) use self::{
    answer::{Answer, Failure},
    counts::CountCheck,
    engine::{Engine, EngineConfig, Engines},
    in_process::InProcess,
    pool::EnginePool,
    report::SolverReport,
    timed::{TimedSolver, fastest, one_at_a_time, task_of},
};
