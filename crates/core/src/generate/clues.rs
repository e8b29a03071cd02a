//! A grid's clues as sets of cells.

use crate::{Cell, Grid, bits::ones, cells::Cells};

/// The cells that hold each digit, the blanks first.
pub(super) fn places(grid: &Grid) -> [Cells; 10] {
    let mut places = [Cells::NONE; 10];
    for cell in Cell::all() {
        let same_digit = &mut places[usize::from(grid.0[cell.index()])];
        *same_digit = *same_digit | Cells::only(cell);
    }
    places
}

/// The digits that no other clue keeps out of `cell`, in ascending order.
pub(super) fn candidates(puzzle: &Grid, cell: Cell) -> impl Iterator<Item = u8> + use<> {
    let peers = Cells::peers(cell).iter();
    let taken = peers.fold(0, |taken, peer| taken | 1_u64 << puzzle.0[peer.index()]);
    ones(!taken & 0x3fe).map(|digit| digit as u8)
}

/// `puzzle` with these cells blank.
#[inline]
pub(super) fn without(mut puzzle: Grid, cells: Cells) -> Grid {
    cells.iter().for_each(|cell| puzzle.0[cell.index()] = 0);
    puzzle
}
