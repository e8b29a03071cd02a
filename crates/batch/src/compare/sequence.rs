//! The endless sequence of grids from which a pass takes its work.

use std::ops::Range;

use ninefold_core::{AnyGrid, Random};
use xxhash_rust::xxh3::xxh3_64;

use super::sample::SampledPuzzle;

/// Cycles through some puzzles, with a new random equivalent of each in every cycle. Every solver
/// gets the same grid at a given position.
#[derive(Clone, Copy)]
pub(super) struct PuzzleSequence<'a> {
    puzzles: &'a [SampledPuzzle],
    /// `None` gives the puzzles as they were written.
    seed: Option<u64>,
}

impl<'a> PuzzleSequence<'a> {
    pub(super) fn new(puzzles: &'a [SampledPuzzle], seed: Option<u64>) -> Self {
        Self { puzzles, seed }
    }

    /// The same sequence, cycling through its first `count` puzzles only.
    pub(super) fn first(self, count: usize) -> Self {
        Self { puzzles: &self.puzzles[..count], ..self }
    }

    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub(super) fn original(&self, position: usize) -> &'a SampledPuzzle {
        &self.puzzles[position % self.len()]
    }

    pub(super) fn grid(&self, position: usize) -> AnyGrid {
        let SampledPuzzle { ordinal, puzzle, .. } = self.original(position);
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
