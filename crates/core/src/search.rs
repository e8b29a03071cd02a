use std::{ops::ControlFlow, time::Duration};

use crate::{Grid, Halt, Outcome, Task};

/// Guesses before the first look at the clock, and at most between two later ones.
const FIRST_POLL: u64 = 16;
const POLL_INTERVAL: u64 = 512;

/// The bookkeeping of one search. A solver reports each guess and each solution here, and
/// passes a `Break` up with `?`; limits and budgets then need no further code.
///
/// [`Solver`](crate::Solver) has an example.
#[derive(Debug)]
pub struct Search<'a> {
    pub(crate) task: &'a Task<'a>,
    outcome: Outcome,
    next_poll: u64,
    started: Option<Duration>,
}

impl<'a> Search<'a> {
    /// Runs `explore` on one puzzle and returns what it reported.
    #[inline]
    pub fn run(task: &'a Task<'a>, explore: impl FnOnce(&mut Self) -> ControlFlow<()>) -> Outcome {
        Self::resume(task, Outcome::NOTHING, explore)
    }

    /// Goes on with a search that has come as far as `outcome`.
    #[inline]
    pub(crate) fn resume(
        task: &'a Task<'a>,
        outcome: Outcome,
        explore: impl FnOnce(&mut Self) -> ControlFlow<()>,
    ) -> Outcome {
        if task.is_cancelled() {
            return Outcome { halt: Some(Halt::Cancelled), ..outcome };
        }
        let next_poll = (outcome.guesses + FIRST_POLL).min(task.max_guesses);
        let mut search = Self { task, outcome, next_poll, started: None };
        let _ = explore(&mut search);
        search.outcome
    }

    /// Counts a guess that is about to be made, or breaks if a budget has run out.
    #[inline]
    pub fn guess(&mut self) -> ControlFlow<()> {
        if self.outcome.guesses == self.next_poll {
            self.poll()?;
        }
        self.outcome.guesses += 1;
        ControlFlow::Continue(())
    }

    /// Counts a solution, and breaks at the limit. Only the first solution is asked for.
    #[inline]
    pub fn found(&mut self, solution: impl FnOnce() -> Grid) -> ControlFlow<()> {
        self.outcome.first.get_or_insert_with(solution);
        self.count_solution()
    }

    /// The same for a solver that writes the grid piece by piece, which a copy would wait for.
    #[inline(always)]
    pub(crate) fn found_in_place(&mut self, write: impl FnOnce(&mut Grid)) -> ControlFlow<()> {
        if self.outcome.first.is_none() {
            write(self.outcome.first.insert(Grid::EMPTY));
        }
        self.count_solution()
    }

    #[inline]
    pub(crate) fn count_solution(&mut self) -> ControlFlow<()> {
        self.outcome.solutions += 1;
        if self.outcome.solutions < self.task.limit() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    #[inline]
    pub(crate) fn add_work(&mut self, work: u64) {
        self.outcome.work += work;
    }

    pub(crate) fn give_up(&mut self) -> ControlFlow<()> {
        self.outcome.halt = Some(Halt::GaveUp);
        ControlFlow::Break(())
    }

    #[cold]
    fn poll(&mut self) -> ControlFlow<()> {
        let guesses = self.outcome.guesses;
        self.next_poll = (guesses + guesses.min(POLL_INTERVAL)).min(self.task.max_guesses);
        if guesses == self.task.max_guesses {
            self.outcome.halt = Some(Halt::Guesses);
            return ControlFlow::Break(());
        }
        self.check_time()
    }

    /// Breaks if the time has run out, or the task is cancelled.
    pub(crate) fn check_time(&mut self) -> ControlFlow<()> {
        self.outcome.halt = self.task.poll(&mut self.started);
        self.outcome.halt.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }
}
