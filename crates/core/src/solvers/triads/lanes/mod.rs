//! One puzzle per vector lane.
//!
//! A solver for one puzzle waits on long chains of dependent steps and on mispredicted branches.
//! Here each 16-bit lane of a vector belongs to a different puzzle, and one straight-line sweep
//! propagates in all of them. Between sweeps each lane guesses, backtracks or takes a new puzzle
//! by itself, so an outcome does not depend on neighbours or on the vector width.

mod boxes;
mod count;
mod schedule;

pub(super) use count::count_some;
use fearless_simd::dispatch;
use schedule::{Batch, Lane};

use super::Band;
use crate::{Grid, Outcome, Solver, Task, VectorLevel};

/// The fastest solver for a batch: it works on 8 to 32 puzzles at once.
pub struct Lanes {
    level: VectorLevel,
    /// Kept between batches for their memory.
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
        let batch = Batch { level: self.level, lanes: &mut self.lanes, task, outcomes };
        dispatch!(self.level.level, simd => batch.run(simd, puzzles));
    }

    fn is_batched(&self) -> bool {
        true
    }
}
