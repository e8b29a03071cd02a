//! What Ninefold's other crates pass around: a puzzle or an answer, classic or not.

use std::{borrow::Cow, fmt};

use super::{Puzzle, Shape, notation};
use crate::{Grid, InputError};

/// A puzzle, or an answer with its puzzle's shape. Classic ones keep their own type and speed.
///
/// It displays as a [`Puzzle`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyGrid {
    /// A grid from an input that has only classic puzzles.
    Classic(Grid),
    /// A grid from any other input.
    Shaped(Puzzle),
}

impl AnyGrid {
    /// The grid, if it has that type.
    #[inline]
    pub fn classic(&self) -> Option<&Grid> {
        if let Self::Classic(grid) = self { Some(grid) } else { None }
    }

    /// The puzzle, if it has that type.
    pub fn shaped(&self) -> Option<&Puzzle> {
        if let Self::Shaped(puzzle) = self { Some(puzzle) } else { None }
    }

    /// This grid as a [`Grid`], if it is a classic one of either type.
    pub fn to_grid(&self) -> Option<Grid> {
        self.classic().copied().or_else(|| self.shaped()?.to_grid())
    }

    /// This grid as a [`Puzzle`].
    pub fn to_puzzle(&self) -> Cow<'_, Puzzle> {
        match self {
            Self::Classic(grid) => Cow::Owned(grid.into()),
            Self::Shaped(puzzle) => Cow::Borrowed(puzzle),
        }
    }

    /// Its size and its rules.
    pub fn shape(&self) -> &Shape {
        if let Self::Shaped(puzzle) = self { puzzle.shape() } else { Shape::classic() }
    }

    /// The clues in row-major order, with 0 for any other cell.
    #[inline]
    pub fn digits(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Classic(grid) => Cow::Borrowed(grid.digits()),
            Self::Shaped(puzzle) => Cow::Borrowed(&puzzle.clues),
        }
    }

    /// The number of filled cells.
    #[inline]
    pub fn clue_count(&self) -> usize {
        match self {
            Self::Classic(grid) => grid.clue_count(),
            Self::Shaped(puzzle) => {
                puzzle.digits().map(|digit| u16::from(digit != 0)).sum::<u16>().into()
            }
        }
    }

    /// The number of cells that are no clues.
    pub fn blank_count(&self) -> usize {
        self.shape().cells() - self.clue_count()
    }

    /// An answer to this puzzle.
    pub fn with_digits(&self, digits: &[u8]) -> Result<Self, InputError> {
        match self.classic().and_then(|_| Grid::from_digits(digits.try_into().ok()?)) {
            Some(grid) => Ok(Self::Classic(grid)),
            None => Puzzle::answer(self.shape(), digits).map(Self::Shaped),
        }
    }

    /// An answer to this puzzle, from its cells as [`write_cells`](Self::write_cells) has them.
    pub fn with_cells(&self, text: &str) -> Option<Self> {
        match self {
            Self::Classic(_) => {
                Grid::from_ascii(text.as_bytes().try_into().ok()?).map(Self::Classic)
            }
            Self::Shaped(_) => self.with_digits(&notation::read(text).ok()?).ok(),
        }
    }

    /// Appends a puzzle's one line, without a line end.
    #[inline(always)]
    pub fn write_line(&self, text: &mut Vec<u8>) {
        match self {
            Self::Classic(grid) => text.extend_from_slice(&grid.to_ascii()),
            Self::Shaped(puzzle) => puzzle.write_line(text),
        }
    }

    /// Appends the cells alone, as an answer is written.
    #[inline(always)]
    pub fn write_cells(&self, text: &mut Vec<u8>) {
        match self {
            Self::Classic(grid) => text.extend_from_slice(&grid.to_ascii()),
            Self::Shaped(puzzle) => puzzle.shape().write_digits(puzzle.digits(), text),
        }
    }
}

impl fmt::Display for AnyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(grid) => grid.fmt(f),
            Self::Shaped(puzzle) => puzzle.fmt(f),
        }
    }
}
