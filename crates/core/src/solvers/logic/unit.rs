//! Rows, columns and boxes: the groups of nine cells in which each digit stands once.

use std::fmt;

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Box,
    Row,
    Column,
}

impl Kind {
    /// Boxes come first because people look there first.
    pub(super) const ALL: [Self; 3] = [Self::Box, Self::Row, Self::Column];

    pub(super) fn unit(self, index: usize) -> Unit {
        Unit { kind: self, index: index as u8 }
    }

    pub(super) fn units(self) -> impl Iterator<Item = Unit> {
        (0..9).map(move |index| self.unit(index))
    }

    /// The unit of this kind in which `cell` lies.
    pub(super) fn around(self, cell: Cell) -> Unit {
        self.unit(match self {
            Self::Box => cell.box_index(),
            Self::Row => cell.row(),
            Self::Column => cell.column(),
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Row => "row",
            Self::Column => "column",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit {
    pub(super) kind: Kind,
    index: u8,
}

impl Unit {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..27).map(|number| Kind::ALL[number / 9].unit(number % 9))
    }

    /// The unit's number among those of its kind, from 0 to 8.
    pub(super) fn index(self) -> usize {
        self.index.into()
    }

    /// The cell at `position`, from 0 to 8 in reading order.
    pub(super) fn cell(self, position: usize) -> Cell {
        let index = self.index();
        Cell::at(match self.kind {
            Kind::Box => index / 3 * 27 + index % 3 * 3 + position / 3 * 9 + position % 3,
            Kind::Row => index * 9 + position,
            Kind::Column => position * 9 + index,
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.index + 1)
    }
}
