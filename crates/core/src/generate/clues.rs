//! A grid's clues as sets of cells.

use crate::{Grid, cell_set::CellSet, mask::ones};

/// The cells that hold each digit, the blanks first.
pub(super) fn places(grid: &Grid) -> [CellSet; 10] {
    let mut places = [CellSet::NONE; 10];
    for cell in 0..81 {
        let same_digit = &mut places[usize::from(grid.0[cell])];
        *same_digit = *same_digit | CellSet::only(cell);
    }
    places
}

/// The digits that no other clue keeps out of `cell`, in ascending order.
pub(super) fn candidates(puzzle: &Grid, cell: usize) -> impl Iterator<Item = u8> + use<> {
    let peers = CellSet::peers(cell).iter();
    let taken = peers.fold(0, |taken, peer| taken | 1_u64 << puzzle.0[peer]);
    ones(!taken & 0x3fe).map(|digit| digit as u8)
}

/// `puzzle` with these cells blank.
#[inline]
pub(super) fn without(mut puzzle: Grid, cells: CellSet) -> Grid {
    cells.iter().for_each(|cell| puzzle.0[cell] = 0);
    puzzle
}
