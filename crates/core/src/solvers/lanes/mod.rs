//! One puzzle per vector lane.
//!
//! A solver for one puzzle waits on long chains of dependent steps and on mispredicted branches.
//! Here each 16-bit lane of a vector belongs to a different puzzle, and one straight-line
//! [sweep](sweep) propagates in all of them. Between sweeps each lane guesses, backtracks or takes
//! a new puzzle by itself, so an outcome does not depend on neighbours or on the vector width.

mod boards;
mod branch;
mod schedule;
mod sweep;

use fearless_simd::dispatch;

use crate::{Grid, Outcome, Solver, Task, VectorLevel};
use schedule::Lane;

/// The fastest solver for a batch: it works on 8 to 32 puzzles at once.
pub struct Lanes {
    level: VectorLevel,
    /// Kept between batches for their stacks.
    lanes: Vec<Lane>,
}

impl Default for Lanes {
    fn default() -> Self {
        VectorLevel::best().into()
    }
}

impl From<VectorLevel> for Lanes {
    fn from(level: VectorLevel) -> Self {
        Self { level, lanes: Vec::new() }
    }
}

impl Solver for Lanes {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        self.solve_all(std::slice::from_ref(puzzle), task)[0]
    }

    fn solve_each(
        &mut self,
        puzzles: &mut dyn Iterator<Item = &Grid>,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome>,
    ) {
        let lanes = &mut self.lanes;
        dispatch!(self.level.level, simd => schedule::run(simd, lanes, puzzles, task, outcomes));
    }

    fn is_batched(&self) -> bool {
        true
    }
}
