//! A grid that keeps the digits still missing from each row, column and box as masks, so that
//! a cell's candidates take two ANDs to find.

use crate::{Cell, Grid, digits::Digits};

/// A cell with its units worked out once, before the search.
#[derive(Clone, Copy)]
pub(super) struct Place {
    index: u8,
    row: u8,
    column: u8,
    box_index: u8,
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self {
            index: cell.index() as u8,
            row: cell.row() as u8,
            column: cell.column() as u8,
            box_index: cell.box_index() as u8,
        }
    }
}

pub(super) struct MaskedGrid {
    pub(super) grid: Grid,
    rows: [Digits; 9],
    columns: [Digits; 9],
    boxes: [Digits; 9],
}

impl MaskedGrid {
    /// Places the clues, and lists the other cells in `empty`, row by row.
    /// `None` if two clues clash.
    pub(super) fn new(puzzle: &Grid, empty: &mut Vec<Place>) -> Option<Self> {
        let all = [Digits::ALL; 9];
        let mut board = Self { grid: Grid::EMPTY, rows: all, columns: all, boxes: all };
        empty.clear();
        for cell in Cell::all() {
            let place = Place::from(cell);
            match puzzle.get(cell) {
                None => empty.push(place),
                Some(clue) if board.candidates(place).contains(clue) => board.put(place, clue),
                Some(_) => return None,
            }
        }
        Some(board)
    }

    pub(super) fn candidates(&self, place: Place) -> Digits {
        self.rows[place.row as usize]
            & self.columns[place.column as usize]
            & self.boxes[place.box_index as usize]
    }

    pub(super) fn put(&mut self, place: Place, digit: u8) {
        self.grid.0[place.index as usize] = digit;
        self.rows[place.row as usize] &= !Digits::only(digit);
        self.columns[place.column as usize] &= !Digits::only(digit);
        self.boxes[place.box_index as usize] &= !Digits::only(digit);
    }

    pub(super) fn take_back(&mut self, place: Place, digit: u8) {
        self.grid.0[place.index as usize] = 0;
        self.rows[place.row as usize] |= Digits::only(digit);
        self.columns[place.column as usize] |= Digits::only(digit);
        self.boxes[place.box_index as usize] |= Digits::only(digit);
    }
}
