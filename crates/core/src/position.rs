use std::fmt;

/// A cell of a grid of any size. Rows and columns count from 0, but it displays as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    row: u8,
    column: u8,
}

impl Position {
    /// The cell with this place in row-major order.
    pub fn of(cell: usize, side: usize) -> Self {
        Self { row: (cell / side) as u8, column: (cell % side) as u8 }
    }

    /// The row.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column.
    pub fn column(self) -> usize {
        self.column.into()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}
