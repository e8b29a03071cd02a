//! Rows, columns and boxes: the groups of nine cells in which each digit stands once.

use std::fmt;

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Box,
    Row,
    Column,
}

impl Kind {
    /// Boxes come first because people look there first.
    pub(crate) const ALL: [Self; 3] = [Self::Box, Self::Row, Self::Column];

    pub(crate) fn unit(self, index: usize) -> Unit {
        Unit { kind: self, index: index as u8 }
    }

    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        (0..9).map(move |index| self.unit(index))
    }

    /// The unit of this kind in which `cell` lies.
    pub(crate) fn around(self, cell: Cell) -> Unit {
        self.unit(match self {
            Self::Box => cell.box_index(),
            Self::Row => cell.row(),
            Self::Column => cell.column(),
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Row => "row",
            Self::Column => "column",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) kind: Kind,
    index: u8,
}

impl Unit {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..27).map(|number| Kind::ALL[number / 9].unit(number % 9))
    }

    /// The unit's number among those of its kind, from 0 to 8.
    pub(crate) fn index(self) -> usize {
        self.index.into()
    }

    /// The cells in reading order.
    pub(crate) fn cells(self) -> [Cell; 9] {
        CELLS[self.kind as usize][self.index()]
    }
}

static CELLS: [[[Cell; 9]; 9]; 3] = {
    let mut cells = [[[Cell::at(0); 9]; 9]; 3];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::at(index);
        let (row, column) = (cell.row(), cell.column());
        cells[Kind::Box as usize][cell.box_index()][row % 3 * 3 + column % 3] = cell;
        cells[Kind::Row as usize][row][column] = cell;
        cells[Kind::Column as usize][column][row] = cell;
        index += 1;
    }
    cells
};

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.index + 1)
    }
}
