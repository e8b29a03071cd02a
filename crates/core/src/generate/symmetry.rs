use std::fmt;

use super::cells::Cells;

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

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Antidiagonal,
        Self::Full,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
            Self::Full => "full",
        }
    }

    /// The sets of cells that are either all clues or all blank.
    pub(super) fn orbits(self) -> Vec<Cells> {
        let orbits = (0..81).map(|cell| (cell, self.orbit(cell / 9, cell % 9)));
        orbits.filter(|&(cell, orbit)| orbit.trailing_zeros() == cell).map(|pair| pair.1).collect()
    }

    fn orbit(self, r: u32, c: u32) -> Cells {
        let at = |row: u32, column: u32| 1_u128 << (9 * row + column);
        let turns = |r, c| at(r, c) | at(c, 8 - r) | at(8 - r, 8 - c) | at(8 - c, r);
        at(r, c)
            | match self {
                Self::None => 0,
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

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
