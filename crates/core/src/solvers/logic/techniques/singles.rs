//! Singles: the only two techniques that fill a cell.

use crate::solvers::logic::{board::Board, moves::Move, unit::Kind};

/// A cell with one candidate must hold it.
#[inline(always)]
pub(super) fn naked(board: &Board) -> Option<Move> {
    let cell = board.cells_with(1).first()?;
    Some(Move::NakedSingle(cell, board.candidates(cell).lowest()))
}

/// A digit with one place in a unit must stand there.
pub(super) fn hidden(board: &Board) -> Option<Move> {
    for kind in Kind::ALL {
        for digit in 1..10 {
            if let Some(cell) = board.places(digit).alone_in(kind).first() {
                return Some(Move::HiddenSingle(cell, digit, kind.around(cell)));
            }
        }
    }
    None
}
