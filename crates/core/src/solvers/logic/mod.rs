//! Solving as a person does: pencil in the candidates, use the easiest technique that applies,
//! and guess only when none does. A placement counts as a guess while its cell has another
//! candidate.

mod board;
mod cells;
mod explain;
mod moves;
mod rating;
mod technique;
mod techniques;
mod unit;
mod wording;

use std::ops::ControlFlow::{self, Continue};

use crate::{Grid, Outcome, Search, Solver, Task};
use board::Board;
pub use explain::Step;
use moves::{Contradiction, Move};
pub use rating::{Difficulty, Grade, Rating, UnknownDifficulty};
pub use technique::{Technique, Techniques, UnknownTechnique};

/// The solver that reasons first, and can [explain](Self::explain) itself.
#[derive(Clone, Copy, Debug)]
pub struct Logic {
    techniques: Techniques,
}

impl Default for Logic {
    fn default() -> Self {
        Techniques::ALL.into()
    }
}

impl From<Techniques> for Logic {
    fn from(techniques: Techniques) -> Self {
        Self { techniques }
    }
}

impl Solver for Logic {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        Search::run(task, |search| self.explore_quietly(puzzle, search))
    }
}

impl Logic {
    fn explore_quietly(self, puzzle: &Grid, search: &mut Search<'_>) -> ControlFlow<()> {
        let Some(board) = Board::new(puzzle) else { return Continue(()) };
        self.explore(board, search, &mut |_, _| Continue(()))
    }

    /// Finds every solution of `board`. `watch` sees each move with the board that it acts on.
    fn explore(
        self,
        mut board: Board,
        search: &mut Search<'_>,
        watch: &mut impl FnMut(&Move, &Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while !board.is_full() {
            let mut next = self.next_move(&board);
            match next {
                Move::Contradiction(_) => return watch(&next, &board),
                Move::Guess(cell, digit) => {
                    search.guess()?;
                    watch(&next, &board)?;
                    self.explore(next.applied_to(board), search, watch)?;
                    next = Move::Backtrack(cell, digit);
                }
                _ => {}
            }
            watch(&next, &board)?;
            next.apply(&mut board);
        }
        search.found(|| board.grid())
    }

    /// The easiest move on a board that is not full.
    #[inline(always)]
    fn next_move(self, board: &Board) -> Move {
        if let Some(cell) = board.cells_with(0).first() {
            return Move::Contradiction(Contradiction::NoCandidate(cell));
        }
        if let Some(single) = techniques::single(self.techniques, board) {
            return single;
        }
        // This check is the dearer one, so it waits until the singles have run out.
        if let Some((digit, unit)) = board.digit_without_place() {
            return Move::Contradiction(Contradiction::NoPlace(digit, unit));
        }
        techniques::elimination(self.techniques, board).unwrap_or_else(|| branch(board))
    }
}

/// Takes the lowest candidate of the first cell that has the fewest.
fn branch(board: &Board) -> Move {
    let tightest = (1..=2).find_map(|count| board.cells_with(count).first());
    let cell = tightest
        .or_else(|| board.open().iter().min_by_key(|&cell| board.candidates(cell).len()))
        .expect("the board is not full");
    let candidates = board.candidates(cell);
    match candidates.len() {
        1 => Move::Forced(cell, candidates.lowest()),
        _ => Move::Guess(cell, candidates.lowest()),
    }
}
