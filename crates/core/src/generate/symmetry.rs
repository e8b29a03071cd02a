use crate::{Cell, cells::Cells};

/// A symmetry of the pattern of clues. The digits have none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from top left to bottom right.
    Diagonal,
    /// Mirrored in the diagonal from top right to bottom left.
    Antidiagonal,
    /// All of these at once.
    Full,
}

crate::names!(Symmetry {
    None => "none",
    Rotate180 => "rotate180",
    Rotate90 => "rotate90",
    Mirror => "mirror",
    Flip => "flip",
    Diagonal => "diagonal",
    Antidiagonal => "antidiagonal",
    Full => "full",
});

impl Symmetry {
    /// The sets of cells that are either all clues or all blank.
    pub(super) fn orbits(self) -> Vec<Cells> {
        let orbits = Cell::all().map(|cell| (cell, self.orbit(cell.row(), cell.column())));
        orbits.filter(|&(cell, orbit)| orbit.first() == Some(cell)).map(|pair| pair.1).collect()
    }

    fn orbit(self, r: usize, c: usize) -> Cells {
        let at = |row: usize, column: usize| Cells::only(Cell::at(9 * row + column));
        let turns = |r, c| at(r, c) | at(c, 8 - r) | at(8 - r, 8 - c) | at(8 - c, r);
        at(r, c)
            | match self {
                Self::None => Cells::NONE,
                Self::Rotate180 => at(8 - r, 8 - c),
                Self::Rotate90 => turns(r, c),
                Self::Mirror => at(r, 8 - c),
                Self::Flip => at(8 - r, c),
                Self::Diagonal => at(c, r),
                Self::Antidiagonal => at(8 - c, 8 - r),
                Self::Full => turns(r, c) | turns(c, r),
            }
    }
}
