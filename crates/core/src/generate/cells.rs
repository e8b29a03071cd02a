//! Sets of cells as bit masks.

use crate::{Cell, Grid, bits::ones};

/// Cell `i` in row-major order is bit `i`.
pub(super) type Cells = u128;

pub(super) const ALL_CELLS: Cells = (1 << 81) - 1;

/// The row, the column and the box of each cell.
pub(super) static UNITS: [[Cells; 3]; 81] = {
    const ROW: Cells = 0x1ff;
    const COLUMN: Cells = ALL_CELLS / ROW;
    const BOX: Cells = 7 | 7 << 9 | 7 << 18;
    let mut units = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
        units[cell] = [ROW << (cell / 9 * 9), COLUMN << (cell % 9), BOX << corner];
        cell += 1;
    }
    units
};

/// The cells that share a unit with `cell`, itself included.
#[inline]
pub(super) fn seen_from(cell: usize) -> Cells {
    let [row, column, box_cells] = UNITS[cell];
    row | column | box_cells
}

#[inline]
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

/// The cells that hold each digit, the blanks first.
pub(super) fn places(grid: &Grid) -> [Cells; 10] {
    let mut places = [0; 10];
    for cell in Cell::all() {
        places[usize::from(grid.0[cell.index()])] |= 1 << cell.index();
    }
    places
}

/// The digits that no other clue keeps out of `cell`, in ascending order.
pub(super) fn candidates(puzzle: &Grid, cell: usize) -> impl Iterator<Item = u8> + use<> {
    let peers = members(seen_from(cell) ^ 1 << cell);
    let taken = peers.fold(0, |taken, peer| taken | 1_u64 << puzzle.0[peer]);
    ones(!taken & 0x3fe).map(|digit| digit as u8)
}

/// `puzzle` with these cells blank.
#[inline]
pub(super) fn without(mut puzzle: Grid, cells: Cells) -> Grid {
    members(cells).for_each(|cell| puzzle.0[cell] = 0);
    puzzle
}
