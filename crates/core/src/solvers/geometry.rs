//! What the textbook solvers need to know of a puzzle, so that each is written once. For a classic
//! [`Grid`] it is all constants, and compiles to code for 9×9 alone.

use std::ops::{BitAnd, BitOr, BitXorAssign, Shl};

use crate::{Cell, Grid, Puzzle, Shape, bits::ones, digits::Digits};

/// Cells are numbered in row-major order. A house is a set of cells that hold each digit once.
pub(super) trait Geometry {
    /// A digit for each cell, 0 for a blank.
    type Cells: AsRef<[u8]> + AsMut<[u8]>;
    type Mask: Mask;
    /// A mask for each house.
    type Masks: AsRef<[Self::Mask]> + AsMut<[Self::Mask]>;
    /// A cell with its houses worked out once, before the search.
    type Place: Copy;

    fn side(&self) -> usize;
    fn house_count(&self) -> usize;
    fn blank_cells(&self) -> Self::Cells;
    fn full_masks(&self) -> Self::Masks;
    fn clue(&self, cell: usize) -> Option<u8>;
    /// The digits that the puzzle allows in a cell, whatever the other cells hold.
    fn marks(&self, cell: usize) -> Self::Mask;
    /// Scans the houses of `cell`, and says whether none has `digit`.
    fn fits(&self, cells: &Self::Cells, cell: usize, digit: u8) -> bool;
    fn place(&self, cell: usize) -> Self::Place;
    fn cell(place: Self::Place) -> usize;
    fn houses(&self, place: Self::Place) -> impl Iterator<Item = usize>;
}

/// A set of digits. Digit `d` is bit `d - 1`.
pub(super) trait Mask:
    Copy
    + Default
    + Eq
    + From<bool>
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXorAssign
    + Shl<usize, Output = Self>
{
    fn only(digit: u8) -> Self;
    fn len(self) -> usize;

    fn contains(self, digit: u8) -> bool {
        (self & Self::only(digit)).into() != 0
    }

    /// The digits in ascending order.
    fn digits(self) -> impl Iterator<Item = u8> {
        ones(self.into()).map(|bit| bit as u8 + 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct GridPlace {
    cell: u8,
    houses: [u8; 3],
}

impl Geometry for Grid {
    type Cells = [u8; 81];
    type Mask = u16;
    /// There are 27 houses, but an array that any byte can index needs no bounds check.
    type Masks = [u16; 256];
    type Place = GridPlace;

    fn side(&self) -> usize {
        9
    }

    fn house_count(&self) -> usize {
        27
    }

    fn blank_cells(&self) -> [u8; 81] {
        [0; 81]
    }

    fn full_masks(&self) -> Self::Masks {
        [Digits::ALL.bits(); _]
    }

    fn clue(&self, cell: usize) -> Option<u8> {
        self.get(Cell::at(cell))
    }

    fn marks(&self, _: usize) -> u16 {
        Digits::ALL.bits()
    }

    #[inline]
    fn fits(&self, cells: &[u8; 81], cell: usize, digit: u8) -> bool {
        let (rows, row, column) = (cells.as_chunks::<9>().0, cell / 9, cell % 9);
        let (top, left) = (row / 3 * 3, column / 3 * 3);
        (0..9).all(|i| rows[row][i] != digit)
            && (0..9).all(|i| rows[i][column] != digit)
            && (0..9).all(|i| rows[top + i / 3][left + i % 3] != digit)
    }

    fn place(&self, cell: usize) -> GridPlace {
        let at = Cell::at(cell);
        let houses = [at.row(), 9 + at.column(), 18 + at.box_index()].map(|house| house as u8);
        GridPlace { cell: cell as u8, houses }
    }

    fn cell(place: GridPlace) -> usize {
        place.cell.into()
    }

    fn houses(&self, place: GridPlace) -> impl Iterator<Item = usize> {
        place.houses.into_iter().map(usize::from)
    }
}

impl Geometry for Puzzle {
    type Cells = Vec<u8>;
    type Mask = u64;
    type Masks = [u64; Shape::MOST_HOUSES];
    type Place = usize;

    fn side(&self) -> usize {
        self.shape().side()
    }

    fn house_count(&self) -> usize {
        self.shape().all_houses().len()
    }

    fn blank_cells(&self) -> Vec<u8> {
        vec![0; self.shape().cells()]
    }

    fn full_masks(&self) -> Self::Masks {
        [self.shape().all_digits(); _]
    }

    fn clue(&self, cell: usize) -> Option<u8> {
        self.marks(cell).digits().next().filter(|_| self.marks(cell).is_power_of_two())
    }

    fn marks(&self, cell: usize) -> u64 {
        self.candidates()[cell]
    }

    fn fits(&self, cells: &Vec<u8>, cell: usize, digit: u8) -> bool {
        self.shape().neighbours(cell).all(|neighbour| cells[neighbour] != digit)
    }

    fn place(&self, cell: usize) -> usize {
        cell
    }

    fn cell(place: usize) -> usize {
        place
    }

    fn houses(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.shape().houses_around(cell).iter().map(|&house| house.into())
    }
}

impl Mask for u16 {
    fn only(digit: u8) -> Self {
        1 << (digit - 1)
    }

    fn len(self) -> usize {
        Digits::from_bits(self).len()
    }
}

impl Mask for u64 {
    fn only(digit: u8) -> Self {
        1 << (digit - 1)
    }

    fn len(self) -> usize {
        self.count_ones() as usize
    }
}
