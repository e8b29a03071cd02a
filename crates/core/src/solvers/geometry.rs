//! What the textbook solvers need to know of a puzzle, so that each is written once. For a classic
//! [`Grid`] it is all constants, and compiles to code for 9×9 alone.

use std::ops::{BitAnd, BitOr, BitXorAssign, IndexMut, Shl};

use crate::{Cell, Grid, Puzzle, Sudoku, bits::ones, digits::Digits};

/// Cells are numbered in row-major order. A house is a set of cells that hold each digit once.
pub(super) trait Geometry: Sudoku {
    /// A digit for each cell, with 0 for an empty one.
    type Cells: IndexMut<usize, Output = u8> + AsRef<[u8]> + AsMut<[u8]>;
    type Mask: Mask;
    /// A cell with its houses worked out once, before the search.
    type Place: Copy;

    fn side(&self) -> usize;
    fn house_count(&self) -> usize;
    fn blank_cells(&self) -> Self::Cells;
    fn all_digits(&self) -> Self::Mask;
    fn clue(&self, cell: usize) -> Option<u8>;
    /// The digits that the puzzle allows in a cell, whatever the other cells hold.
    fn marks(&self, cell: usize) -> Self::Mask;
    /// Whether `holds` is true of each digit that `cells` has in the houses of `cell`.
    fn all_neighbours(&self, cells: &Self::Cells, cell: usize, holds: impl Fn(u8) -> bool) -> bool;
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

    fn all_digits(&self) -> u16 {
        Digits::ALL.bits()
    }

    fn clue(&self, cell: usize) -> Option<u8> {
        Some(self.0[cell]).filter(|&digit| digit != 0)
    }

    fn marks(&self, _: usize) -> u16 {
        Digits::ALL.bits()
    }

    #[inline]
    fn all_neighbours(&self, cells: &Self::Cells, cell: usize, holds: impl Fn(u8) -> bool) -> bool {
        let (rows, row, column) = (cells.as_chunks::<9>().0, cell / 9, cell % 9);
        let (top, left) = (row / 3 * 3, column / 3 * 3);
        (0..9).all(|i| holds(rows[row][i]))
            && (0..9).all(|i| holds(rows[i][column]))
            && (0..9).all(|i| holds(rows[top + i / 3][left + i % 3]))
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
    type Place = usize;

    fn side(&self) -> usize {
        self.shape().side()
    }

    fn house_count(&self) -> usize {
        self.shape().all_houses().len()
    }

    fn blank_cells(&self) -> Vec<u8> {
        vec![0; self.cell_count()]
    }

    fn all_digits(&self) -> u64 {
        self.shape().all_digits()
    }

    fn clue(&self, cell: usize) -> Option<u8> {
        self.marks(cell).digits().next().filter(|_| self.marks(cell).is_power_of_two())
    }

    fn marks(&self, cell: usize) -> u64 {
        self.candidates()[cell]
    }

    fn all_neighbours(&self, cells: &Self::Cells, cell: usize, holds: impl Fn(u8) -> bool) -> bool {
        self.shape().neighbours(cell).all(|neighbour| holds(cells[neighbour]))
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
