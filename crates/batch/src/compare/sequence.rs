//! The grids of one pass.

use std::ops::Range;

use ninefold_core::{AnyGrid, Random};
use xxhash_rust::xxh3::xxh3_64;

use super::sample::Drawn;

/// Goes through some puzzles over and over, with a fresh equivalent each time. A position has the
/// same grid for every solver.
#[derive(Clone, Copy)]
pub(super) struct PuzzleSequence<'a> {
    puzzles: &'a [Drawn],
    /// `None` deals the puzzles as they were written.
    seed: Option<u64>,
}

impl<'a> PuzzleSequence<'a> {
    pub(super) fn new(puzzles: &'a [Drawn], seed: Option<u64>) -> Self {
        Self { puzzles, seed }
    }

    /// The same sequence, cycling through its first `count` puzzles only.
    pub(super) fn first(self, count: usize) -> Self {
        Self { puzzles: &self.puzzles[..count], ..self }
    }

    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub(super) fn drawn(&self, position: usize) -> &'a Drawn {
        &self.puzzles[position % self.len()]
    }

    pub(super) fn grid(&self, position: usize) -> AnyGrid {
        let Drawn { ordinal, puzzle, .. } = self.drawn(position);
        let Some(seed) = self.seed else { return puzzle.clone() };
        let cycle = (position / self.len()) as u64;
        puzzle.random_equivalent(&mut Random::new(mix([seed, cycle]), *ordinal))
    }

    pub(super) fn grids(&self, positions: Range<usize>) -> Vec<AnyGrid> {
        positions.map(|position| self.grid(position)).collect()
    }
}

/// One seed from several numbers.
pub(super) fn mix<const N: usize>(numbers: [u64; N]) -> u64 {
    xxh3_64(numbers.map(u64::to_le_bytes).as_flattened())
}
