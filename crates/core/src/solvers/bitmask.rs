//! The search tree of `naive`, with candidate masks in place of its scans. The two make the same
//! placements in the same order, so the gap between them is the price of the scans alone.

use std::ops::ControlFlow::{self, Continue};

use super::masked_grid::{MaskedGrid, Place};
use crate::{Grid, Outcome, Search, Solver, Task};

#[derive(Default)]
pub(crate) struct Bitmask {
    empty: Vec<Place>,
}

impl Solver for Bitmask {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        Search::run(task, |search| match MaskedGrid::new(puzzle, &mut self.empty) {
            Some(mut board) => fill(&mut board, &self.empty, search),
            None => Continue(()),
        })
    }
}

fn fill(board: &mut MaskedGrid, empty: &[Place], search: &mut Search<'_>) -> ControlFlow<()> {
    let Some((&place, rest)) = empty.split_first() else {
        return search.found(|| board.grid);
    };
    for digit in board.candidates(place).iter() {
        search.guess()?;
        board.put(place, digit);
        fill(board, rest, search)?;
        board.take_back(place, digit);
    }
    Continue(())
}
