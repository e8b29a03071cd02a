//! Singles: the only two techniques that fill a cell.

use crate::{
    cells::Cells,
    solvers::logic::{
        Technique::{self, HiddenSingle, NakedSingle},
        Techniques,
        board::Board,
        moves::Move,
    },
    unit::Kind,
};

/// A cell with one candidate must hold it.
#[inline(always)]
pub(super) fn naked(board: &Board) -> Option<Move> {
    let cell = board.cells_with(1).first()?;
    Some(Move::NakedSingle(cell, board.candidates(cell).lowest()))
}

/// A digit with one place in a unit must stand there.
pub(super) fn hidden(board: &Board) -> Option<Move> {
    hidden_in(Kind::Box, board)
        .or_else(|| hidden_in(Kind::Row, board))
        .or_else(|| hidden_in(Kind::Column, board))
}

#[inline(always)]
fn hidden_in(kind: Kind, board: &Board) -> Option<Move> {
    for digit in 1..10 {
        if let Some(cell) = board.places(digit).alone_in(kind).first() {
            return Some(Move::HiddenSingle(cell, digit, kind.around(cell)));
        }
    }
    None
}

/// A shortcut for when nobody reads the steps: places singles many at a time until they run out
/// or a cell has no candidate. Returns the harder kind that it used.
pub(in crate::solvers::logic) fn place_singles(
    on: Techniques,
    board: &mut Board,
) -> Option<Technique> {
    let mut hardest = None;
    while !board.is_full() && board.cells_with(0).is_empty() {
        let naked = board.cells_with(1);
        if on.contains(NakedSingle) && place_each_digit(board, |places| places & naked) {
            hardest = hardest.max(Some(NakedSingle));
        } else if on.contains(HiddenSingle) && place_each_digit(board, alone_in_some_unit) {
            hardest = Some(HiddenSingle);
        } else {
            break;
        }
    }
    hardest
}

/// Puts each digit into those of its places that `choose` picks, and says whether it picked any.
#[inline(always)]
fn place_each_digit(board: &mut Board, choose: impl Fn(Cells) -> Cells) -> bool {
    let mut any = false;
    for digit in 1..10 {
        let chosen = choose(board.places(digit));
        if !chosen.is_empty() {
            board.place_all(chosen, digit);
            any = true;
        }
    }
    any
}

#[inline(always)]
fn alone_in_some_unit(places: Cells) -> Cells {
    places.alone_in(Kind::Box) | places.alone_in(Kind::Row) | places.alone_in(Kind::Column)
}
