//! The questions that the generator puts to solvers. No answer changes when a fast
//! solver is tuned.

use crate::{
    GenerateError, Grid, Lanes, Outcome, Random, Solver, Task, Techniques, Transform,
    solvers::{Dlx, Logic},
};

/// Fewer puzzles than this are quicker one by one than in the vector lanes.
const FEW: usize = 8;

pub(super) struct Tester<'a> {
    task: Task<'a>,
    lanes: Lanes,
    dlx: Dlx,
}

impl<'a> Tester<'a> {
    pub(super) fn new(task: Task<'a>) -> Self {
        Self { task, lanes: Lanes::default(), dlx: Dlx::default() }
    }

    pub(super) fn check_cancel(&self) -> Result<(), GenerateError> {
        self.task.poll(&mut None).map_or(Ok(()), |_| Err(GenerateError::Cancelled))
    }

    /// Counts each puzzle's solutions up to `limit`. Only a unique solution may be read.
    pub(super) fn count(
        &mut self,
        puzzles: &[Grid],
        limit: u64,
    ) -> Result<Vec<Outcome>, GenerateError> {
        let task = &self.task.with_limit(limit);
        let outcomes = match puzzles.len() {
            ..FEW => puzzles.iter().map(|puzzle| self.lanes.solve(puzzle, task)).collect(),
            _ => self.lanes.solve_all(puzzles, task),
        };
        self.check_cancel().map(|()| outcomes)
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
        let outcome = self.dlx.solve(&equivalent, &self.task);
        self.check_cancel().map(|()| outcome.guesses)
    }
}
