//! What a generator is asked for, and which requests it refuses.

use std::sync::atomic::AtomicBool;

use super::{
    kind::{LONGEST_MINIMAL, PuzzleKind},
    symmetry::Symmetry,
};
use crate::{Difficulty, GenerateError, ShapeSpec, Task};

/// The attempts at one puzzle before its request counts as one that cannot be met.
const MAX_ATTEMPTS: usize = 100_000;
/// The longest side that a search fills in a few attempts.
pub(super) const LONGEST_SEARCHED: usize = 25;

/// An endless, numbered sequence of puzzles. Puzzle number `i` depends on the seed, the options
/// and `i` alone: it is the same on every machine, in any batch and in every release.
///
/// ```
/// use ninefold_core::{Generator, Symmetry};
///
/// let puzzles = Generator::new(7).with_symmetry(Symmetry::Rotate180).puzzles(0..10)?;
/// assert_eq!(puzzles.len(), 10);
/// # Ok::<(), ninefold_core::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator<'a> {
    pub(super) seed: u64,
    pub(super) kind: PuzzleKind,
    pub(super) symmetry: Symmetry,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) shape: ShapeSpec,
    pub(super) clues: Option<usize>,
    pub(super) max_attempts: usize,
    /// It carries the cancel flag.
    pub(super) task: Task<'a>,
}

impl<'a> Generator<'a> {
    /// Minimal puzzles with no symmetry.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            kind: PuzzleKind::default(),
            symmetry: Symmetry::default(),
            difficulty: None,
            shape: ShapeSpec::default(),
            clues: None,
            max_attempts: MAX_ATTEMPTS,
            task: Task::default(),
        }
    }

    /// Makes puzzles of this kind.
    #[must_use]
    pub fn with_kind(self, kind: PuzzleKind) -> Self {
        Self { kind, ..self }
    }

    /// Gives the pattern of clues this symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps only puzzles of this class. Minimal puzzles come in every class.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Makes puzzles of this shape, which [`puzzle`](Self::puzzle) gives. Without a side it is 9.
    #[must_use]
    pub fn with_shape(self, shape: ShapeSpec) -> Self {
        Self { shape, ..self }
    }

    /// The number of clues for [`PuzzleKind::Random`]. The default is 45% of the cells.
    #[must_use]
    pub fn with_clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Stops with [`GenerateError::Cancelled`] once `flag` is set.
    #[must_use]
    pub fn with_cancel(self, flag: &'a AtomicBool) -> Self {
        Self { task: self.task.with_cancel(flag), ..self }
    }

    /// Gives up on a puzzle after so many tries.
    #[must_use]
    pub fn with_max_attempts(self, max_attempts: usize) -> Self {
        Self { max_attempts, ..self }
    }

    /// Whether the fast generator of classic puzzles makes them.
    pub fn is_classic(&self) -> bool {
        self.shape.allows_classic()
            && !matches!(self.kind, PuzzleKind::Singles | PuzzleKind::Random)
    }

    pub(super) fn side(&self) -> usize {
        self.shape.known_side().unwrap_or(9)
    }

    /// Refuses options that contradict each other, before any work is done.
    pub fn check(&self) -> Result<(), GenerateError> {
        use PuzzleKind::*;
        if let Some(difficulty) = self.difficulty.filter(|&it| !self.kind.comes_in(it)) {
            return Err(GenerateError::Refused(format!(
                "puzzles of the kind {} do not come in the difficulty {difficulty}; those of the \
                 kind minimal come in every difficulty",
                self.kind
            )));
        }
        let cause = match (self.kind, self.clues) {
            _ if self.shape.check(9).is_err() => {
                "the size, the boxes and the rules do not go together"
            }
            _ if self.shape.has_windows && self.side() > LONGEST_SEARCHED => {
                "windoku is generated only up to a side of 25"
            }
            (Random, Some(clues)) if clues > self.side().pow(2) => {
                "there are more clues than cells"
            }
            (Random, _) => return Ok(()),
            (_, Some(_)) => "only the kind random takes a number of clues",
            _ if self.is_classic() => return Ok(()),
            (Hard, _) => "only classic puzzles come in the kind hard",
            _ if self.difficulty.is_some() => "only classic puzzles have a difficulty class",
            (Minimal | Multiple | Unsolvable, _) if self.side() > LONGEST_MINIMAL => {
                "above a side of 16, proofs of uniqueness take too long: the kinds are singles, easy \
                 and random"
            }
            _ => return Ok(()),
        };
        Err(GenerateError::Refused(cause.into()))
    }
}
