//! The questions that the generator puts to solvers. No answer changes when a fast
//! solver is tuned.

use std::sync::atomic::AtomicBool;

use super::GenerateError;
use crate::{
    Grid, Lanes, Outcome, Random, Solver, Task, Techniques, Transform,
    solvers::{Dlx, Logic},
};

pub(super) enum Solutions {
    None,
    One(Grid),
    Several,
}

pub(super) struct Referee<'a> {
    task: Task<'a>,
    lanes: Lanes,
    dlx: Dlx,
}

impl<'a> Referee<'a> {
    pub(super) fn new(cancel: Option<&'a AtomicBool>) -> Self {
        let task = cancel.map_or(Task::default(), |flag| Task::default().with_cancel(flag));
        Self { task, lanes: Lanes::default(), dlx: Dlx::default() }
    }

    pub(super) fn check_cancel(&self) -> Result<(), GenerateError> {
        if self.task.is_cancelled() { Err(GenerateError::Cancelled) } else { Ok(()) }
    }

    /// Whether each puzzle has a solution.
    pub(super) fn solvable(&mut self, puzzles: &[Grid]) -> Result<Vec<bool>, GenerateError> {
        let outcomes = self.lanes.solve_all(puzzles, &self.task.with_limit(1));
        outcomes.into_iter().map(|outcome| Ok(finished(outcome)?.solutions > 0)).collect()
    }

    /// How many solutions each puzzle has.
    pub(super) fn count(&mut self, puzzles: &[Grid]) -> Result<Vec<Solutions>, GenerateError> {
        let outcomes = self.lanes.solve_all(puzzles, &self.task);
        let solutions = |outcome| {
            finished(outcome).map(|outcome| match outcome.first {
                None => Solutions::None,
                Some(solution) if outcome.solutions == 1 => Solutions::One(solution),
                Some(_) => Solutions::Several,
            })
        };
        outcomes.into_iter().map(solutions).collect()
    }

    /// Whether all the techniques of `logic` lead to neither a solution nor a contradiction.
    pub(super) fn stalls_reasoning(&self, puzzle: &Grid) -> Result<bool, GenerateError> {
        let outcome = Logic(Techniques::ALL).solve(puzzle, &self.task.with_max_guesses(0));
        self.check_cancel().map(|()| outcome.halt.is_some())
    }

    /// The guesses of `dlx` on a random equivalent of `puzzle`.
    pub(super) fn guesses(
        &mut self,
        puzzle: &Grid,
        random: &mut Random,
    ) -> Result<u64, GenerateError> {
        let equivalent = Transform::random(random).apply(puzzle);
        Ok(finished(self.dlx.solve(&equivalent, &self.task))?.guesses)
    }
}

fn finished(outcome: Outcome) -> Result<Outcome, GenerateError> {
    outcome.halt.map_or(Ok(outcome), |_| Err(GenerateError::Cancelled))
}
