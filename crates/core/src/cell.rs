use std::fmt;

/// One of the 81 positions of a grid. Rows, columns and boxes count from 0, but a cell displays
/// as people write it: `r1c1` to `r9c9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u8);

impl Cell {
    /// Every cell, row by row.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..81).map(Self)
    }

    /// The cell at a position in row-major order, which must be below 81.
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    /// The position in row-major order, from 0 to 80.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    pub(crate) const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    pub(crate) const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, from 0 to 8 in reading order.
    pub(crate) const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}
