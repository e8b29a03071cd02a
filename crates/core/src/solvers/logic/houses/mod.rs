//! The same reasoning for a puzzle of any shape. The classic board packs 81 cells into a word; this
//! one keeps the candidates cell by cell, and knows only houses. On a classic puzzle the two stall
//! on the same boards, and so make the same guesses.

mod board;
mod explain;
mod techniques;
mod wording;

use std::ops::ControlFlow::{self, Continue};

use self::board::Board;
pub(super) use self::explain::explain;
use super::{Logic, Technique, Techniques};
use crate::{Outcome, Puzzle, Search, Solver, Task, solvers::geometry::Mask};

impl Solver<Puzzle> for Logic {
    fn solve(&mut self, puzzle: &Puzzle, task: &Task<'_>) -> Outcome<Puzzle> {
        Search::run_on(puzzle, task, |search| {
            Board::new(puzzle)
                .map_or(Continue(()), |mut board| explore(self.techniques, &mut board, search))
        })
    }
}

/// Finds every solution of `board`.
fn explore(
    on: Techniques,
    board: &mut Board<'_>,
    search: &mut Search<'_, Puzzle>,
) -> ControlFlow<()> {
    loop {
        search.work(board.digits().len())?;
        let Some(cell) = board.open().min_by_key(|&cell| board.marks(cell).len()) else {
            return search.found_digits(board.digits());
        };
        let Some(digit) = board.marks(cell).digits().next() else { return Continue(()) };
        if on.contains(Technique::NakedSingle) && techniques::naked_singles(board)
            || on.contains(Technique::HiddenSingle) && techniques::hidden_singles(board)
        {
            continue;
        } else if board.digit_without_place().is_some() {
            return Continue(());
        } else if let Some(found) =
            on.iter().find_map(|technique| techniques::find(technique, board))
        {
            found.cells.into_iter().for_each(|cell| board.remove(cell, found.digits));
        } else if board.marks(cell).len() == 1 {
            board.place(cell, digit);
        } else {
            search.guess()?;
            let before = board.moment();
            board.place(cell, digit);
            explore(on, board, search)?;
            board.go_back_to(before);
            board.remove(cell, u64::only(digit));
        }
    }
}
