//! One puzzle per vector lane.
//!
//! A solver for one puzzle waits on long chains of dependent steps and on mispredicted branches.
//! Here each 16-bit lane of a vector belongs to a different puzzle, and one straight-line sweep
//! propagates in all of them. Between sweeps each lane guesses, backtracks or takes a new puzzle
//! by itself, so an outcome does not depend on neighbours or on the vector width.

mod boxes;
mod count;
mod schedule;
mod transfer;

pub(super) use count::count_some;
use fearless_simd::dispatch;
use schedule::{Batch, Lane};

use super::{Band, band_solver, grids::Given, houses::Houses};
use crate::{Grid, Outcome, Puzzle, Shape, Solver, Task, VectorLevel};

/// The fastest solver for a batch: it works on 8 to 32 puzzles at once.
pub struct Lanes {
    level: VectorLevel,
    /// They are kept between batches so that their memory is reused.
    lanes: Vec<Lane>,
    alone: Band,
}

impl Default for Lanes {
    fn default() -> Self {
        VectorLevel::best().into()
    }
}

impl From<VectorLevel> for Lanes {
    fn from(level: VectorLevel) -> Self {
        Self { level, lanes: Vec::new(), alone: level.into() }
    }
}

impl Lanes {
    /// Whether it has lanes for the shape. It leaves any other to `band`.
    pub(crate) fn takes(shape: &Shape) -> bool {
        band_solver::has_triads(shape)
    }

    fn run(
        &mut self,
        extra: &Houses<9>,
        puzzles: &mut dyn Iterator<Item = Given<'_>>,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome>,
    ) {
        let batch = Batch { level: self.level, extra, lanes: &mut self.lanes, task, outcomes };
        dispatch!(self.level.level, simd => batch.run(simd, puzzles));
    }
}

impl Solver for Lanes {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        self.alone.solve(puzzle, task)
    }

    fn solve_each(
        &mut self,
        puzzles: &mut dyn Iterator<Item = &Grid>,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome>,
    ) {
        self.run(&Houses::NONE, &mut puzzles.map(Given::Clues), task, outcomes);
    }

    fn is_batched(&self, _: &Grid) -> bool {
        true
    }
}

impl Solver<Puzzle> for Lanes {
    fn solve(&mut self, puzzle: &Puzzle, task: &Task<'_>) -> Outcome<Puzzle> {
        self.alone.solve(puzzle, task)
    }

    fn solve_each(
        &mut self,
        puzzles: &mut dyn Iterator<Item = &Puzzle>,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome<Puzzle>>,
    ) {
        let (mut puzzles, mut taken, mut tries) = (puzzles.peekable(), Vec::new(), Vec::new());
        while let Some(&first) = puzzles.peek() {
            if band_solver::in_triads(first, task).is_none() {
                outcomes.extend(puzzles.next().map(|puzzle| self.solve(puzzle, task)));
                continue;
            }
            // All lanes use the same houses, so a run takes puzzles of one shape.
            let mut run = std::iter::from_fn(|| {
                let puzzle = puzzles.next_if(|it| it.shape() == first.shape())?;
                taken.push(puzzle);
                band_solver::in_triads(puzzle, task)
            });
            let extra = band_solver::extra_houses(first.shape());
            self.run(&extra, &mut run, &band_solver::first_try(task), &mut tries);
            let tried = taken.drain(..).zip(tries.drain(..));
            outcomes.extend(tried.map(|(puzzle, tried)| self.alone.finish(puzzle, task, tried)));
        }
    }

    fn is_batched(&self, puzzle: &Puzzle) -> bool {
        Self::takes(puzzle.shape())
    }
}
