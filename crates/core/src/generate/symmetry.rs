use std::collections::BTreeSet;

use crate::cell_set::CellSet;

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
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let orbits =
            (0..side * side).map(|cell| (cell, self.orbit(cell / side, cell % side, side)));
        orbits.filter(|(cell, orbit)| orbit[0] == *cell).map(|pair| pair.1).collect()
    }

    pub(super) fn classic_orbits(self) -> Vec<CellSet> {
        self.orbits(9).into_iter().map(CellSet::from_iter).collect()
    }

    fn orbit(self, r: usize, c: usize, side: usize) -> Vec<usize> {
        let last = side - 1;
        let turns = |r, c| vec![(r, c), (c, last - r), (last - r, last - c), (last - c, r)];
        let images = match self {
            Self::None => vec![],
            Self::Rotate180 => vec![(last - r, last - c)],
            Self::Rotate90 => turns(r, c),
            Self::Mirror => vec![(r, last - c)],
            Self::Flip => vec![(last - r, c)],
            Self::Diagonal => vec![(c, r)],
            Self::Antidiagonal => vec![(last - c, last - r)],
            Self::Full => [turns(r, c), turns(c, r)].concat(),
        };
        let cells = images.into_iter().chain([(r, c)]).map(|(row, column)| row * side + column);
        BTreeSet::from_iter(cells).into_iter().collect()
    }
}
