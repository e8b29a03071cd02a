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
        let sorted = |images: [usize; 8]| {
            let mut orbit = images.to_vec();
            orbit.sort_unstable();
            orbit.dedup();
            orbit
        };
        self.images(side).map(sorted).collect()
    }

    pub(super) fn classic_orbits(self) -> Vec<CellSet> {
        self.images(9).map(CellSet::from_iter).collect()
    }

    /// The cells in its largest orbit.
    pub(super) fn order(self) -> usize {
        match self {
            Self::None => 1,
            Self::Rotate90 => 4,
            Self::Full => 8,
            _ => 2,
        }
    }

    /// Each orbit in the order of its first cell, with some cells repeated.
    fn images(self, side: usize) -> impl Iterator<Item = [usize; 8]> {
        // The cell itself and its three turns, and then the same for its image in the diagonal.
        let moves: u8 = match self {
            Self::None => 0,
            Self::Rotate180 => 0b0000_0100,
            Self::Rotate90 => 0b0000_1110,
            Self::Mirror => 0b0010_0000,
            Self::Flip => 0b1000_0000,
            Self::Diagonal => 0b0001_0000,
            Self::Antidiagonal => 0b0100_0000,
            Self::Full => 0b1111_1110,
        };
        let last = side - 1;
        let turns = move |r, c| [(r, c), (c, last - r), (last - r, last - c), (last - c, r)];
        let cells = (0..side).flat_map(move |r| (0..side).map(move |c| (r, c)));
        cells.filter_map(move |(r, c)| {
            let all = [turns(r, c), turns(c, r)];
            let images: [_; 8] = std::array::from_fn(|at| {
                let (row, column) = all.as_flattened()[if moves >> at & 1 == 1 { at } else { 0 }];
                row * side + column
            });
            images.iter().all(|&cell| cell >= images[0]).then_some(images)
        })
    }
}
