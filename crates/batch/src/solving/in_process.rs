//! The engine for a solver that is linked into this process: a built-in one, or a user's Rust type.

use std::time::Duration;

use ninefold_core::{AnyGrid, SolverSpec};
use ninefold_results::Timing;

use super::{
    answer::Answer,
    engine::{Engine, EngineConfig},
    report::SolverReport,
    timed::TimedSolver,
};
use crate::clock::{Allowance, Elapsed};

pub(crate) struct InProcess {
    solver: TimedSolver,
    config: EngineConfig,
    has_batched: bool,
}

impl InProcess {
    pub(crate) fn new(spec: &SolverSpec, config: &EngineConfig) -> Self {
        Self { solver: TimedSolver::new(spec), config: config.clone(), has_batched: false }
    }
}

impl Engine for InProcess {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let task = self.solver.task(&self.config.task, &self.config.cancel);
        self.has_batched |= puzzles.first().is_some_and(|puzzle| self.batches(puzzle));
        let mut allowance = Allowance::new(allowance);
        let puzzles = puzzles.iter().take_while(|_| allowance.permits_another()).fuse();
        match timing {
            Timing::Measured => self.solver.solve(puzzles, &task).to_vec(),
            _ => self.solver.solve_together(puzzles, &task).to_vec(),
        }
    }

    fn take_elapsed(&mut self) -> Elapsed {
        self.solver.take_elapsed()
    }

    fn batches(&self, puzzle: &AnyGrid) -> bool {
        self.solver.batches(puzzle)
    }

    fn report(&self) -> SolverReport {
        let timed_by = match self.has_batched {
            true => "Ninefold, around each batch",
            false => "Ninefold, around each call",
        };
        SolverReport { timed_by, ..SolverReport::default() }
    }
}
