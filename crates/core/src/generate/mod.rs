//! Seeded puzzle generation.
//!
//! Every puzzle starts as a random solved grid, from which clues are dug out in a random order.
//! An attempt that does not give what was asked for is followed by another.
//!
//! A seed must mean the same in every release. So nothing here may depend on the guesses of a
//! fast solver, or on which of several solutions it finds first: only on how many there are. It
//! does depend on the guesses of `dlx`, and on what the techniques of `logic` can deduce.

mod classic;
mod climb;
mod clues;
mod count;
mod dig;
mod fill;
mod kind;
mod minimal;
mod options;
mod shaped;
mod shortcuts;
mod spoil;
mod symmetry;
mod tester;
mod walk;

use std::ops::Range;

pub use self::{kind::PuzzleKind, options::Generator, symmetry::Symmetry};
use crate::{GenerateError, Grid, Puzzle};

impl Generator<'_> {
    /// The puzzles with these numbers. A few hundred at a time are much quicker than one by one.
    pub fn puzzles(&self, numbers: Range<u64>) -> Result<Vec<Grid>, GenerateError> {
        let mut puzzles = Vec::new();
        self.append(numbers, &mut puzzles).map(|()| puzzles)
    }

    /// Appends the puzzles with these numbers, up to the first that cannot be made.
    pub fn append(
        &self,
        numbers: Range<u64>,
        puzzles: &mut Vec<Grid>,
    ) -> Result<(), GenerateError> {
        self.check()?;
        if self.is_classic() {
            return self.resolved().append_classic(numbers, puzzles);
        }
        let other_shape = || GenerateError::Refused("a grid holds only a classic puzzle".into());
        for number in numbers {
            puzzles.push(self.resolved().shaped_puzzle(number)?.to_grid().ok_or_else(other_shape)?);
        }
        Ok(())
    }

    /// The puzzle with this number, in the generator's shape.
    ///
    /// ```
    /// let generator = ninefold_core::Generator::new(7).with_shape("jigsaw+x".parse()?);
    /// assert!(generator.puzzle(0)?.to_string().starts_with("jigsaw+x@"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzle(&self, number: u64) -> Result<Puzzle, GenerateError> {
        self.check()?;
        if !self.is_classic() {
            return self.resolved().shaped_puzzle(number);
        }
        let too_high = || GenerateError::Refused("a seed has no such puzzle".into());
        Ok(Puzzle::from(&self.puzzles(number..number.checked_add(1).ok_or_else(too_high)?)?[0]))
    }
}
