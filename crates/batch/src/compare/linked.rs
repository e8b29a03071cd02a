//! A solver in this process.

use std::time::Duration;

use ninefold_core::{AnyGrid, SolverSpec};
use ninefold_results::Timing;

use crate::{
    clock::{Allowance, Elapsed},
    solving::{Answer, Engine, Remarks, Terms, TimedSolver},
};

pub(super) struct Linked {
    solver: TimedSolver,
    terms: Terms,
    has_batched: bool,
}

impl Linked {
    pub(super) fn new(spec: &SolverSpec, terms: &Terms) -> Self {
        Self { solver: TimedSolver::new(spec), terms: terms.clone(), has_batched: false }
    }
}

impl Engine for Linked {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let task = self.solver.task(&self.terms.task, &self.terms.cancel);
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

    fn remarks(&self) -> Remarks {
        let timed_by = match self.has_batched {
            true => "Ninefold, around each batch",
            false => "Ninefold, around each call",
        };
        Remarks { timed_by, ..Remarks::default() }
    }
}
