//! Minimum remaining values: always fill the cell with the fewest candidates. A placement counts
//! as a guess while the cell has another candidate left to try.

use std::ops::ControlFlow::{self, Continue};

use super::masked_grid::{MaskedGrid, Place};
use crate::{Grid, Outcome, Search, Solver, Task};

#[derive(Default)]
pub(crate) struct Mrv {
    empty: Vec<Place>,
}

impl Solver for Mrv {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        Search::run(task, |search| match MaskedGrid::new(puzzle, &mut self.empty) {
            Some(mut board) => fill(&mut board, &mut self.empty, search),
            None => Continue(()),
        })
    }
}

fn fill(board: &mut MaskedGrid, empty: &mut [Place], search: &mut Search<'_>) -> ControlFlow<()> {
    if empty.is_empty() {
        return search.found(|| board.grid);
    }
    empty.swap(0, tightest(board, empty));
    let (place, rest) = (empty[0], &mut empty[1..]);
    let candidates = board.candidates(place);
    for (tried, digit) in candidates.iter().enumerate() {
        if tried + 1 < candidates.len() {
            search.guess()?;
        }
        board.put(place, digit);
        fill(board, rest, search)?;
        board.take_back(place, digit);
    }
    Continue(())
}

/// The position in `empty` of a cell with the fewest candidates.
fn tightest(board: &MaskedGrid, empty: &[Place]) -> usize {
    let (mut best, mut fewest) = (0, usize::MAX);
    for (position, &place) in empty.iter().enumerate() {
        let count = board.candidates(place).len();
        if count <= 1 {
            // A forced cell opens no branch, so no later cell can be a better choice.
            return position;
        }
        if count < fewest {
            (best, fewest) = (position, count);
        }
    }
    best
}
