//! Randomness for a solver, such that its outcome still depends on the puzzle and the task alone.

use super::geometry::Geometry;
use crate::{Random, mask::Mask};

/// The `N` of a switch `seed-N`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seed(u64);

impl Seed {
    pub(crate) fn from_switch(switch: &str) -> Option<Self> {
        switch.trim().to_ascii_lowercase().strip_prefix("seed-")?.parse().ok().map(Self)
    }

    /// The puzzle picks the stream, by a hash of its cells in the manner of FNV-1a.
    pub(super) fn random_for<G: Geometry>(self, puzzle: &G) -> Random {
        let allowed = |cell| puzzle.clue(cell).map_or(puzzle.marks(cell), G::Mask::only).into();
        let mix = |hash: u64, set: u64| (hash ^ set).wrapping_mul(0x100_0000_01b3).rotate_left(5);
        Random::new(self.0, (0..puzzle.side().pow(2)).map(allowed).fold(0, mix))
    }
}
