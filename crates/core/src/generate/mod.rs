//! Seeded puzzle generation.
//!
//! Every puzzle starts as a random solved grid, from which clues are dug out in a random order.
//! An attempt that does not give what was asked for is followed by another.
//!
//! A seed must mean the same in every release. So nothing here may depend on the guesses of a
//! fast solver, or on which of several solutions it finds first: only on how many there are. It
//! does depend on the guesses of `dlx`, and on what the techniques of `logic` can deduce.

mod climb;
mod clues;
mod dig;
mod error;
mod fill;
mod kind;
mod referee;
mod shaped;
mod shortcuts;
mod spoil;
mod symmetry;

use std::{ops::Range, sync::atomic::AtomicBool};

use crate::{Difficulty, Grade, Grid, Random, ShapeSpec, cell_set::CellSet};
use dig::Dig;
pub use error::GenerateError;
pub use kind::PuzzleKind;
use referee::Referee;
pub use symmetry::Symmetry;

/// The attempts at one puzzle before its request counts as one that cannot be met.
const MAX_ATTEMPTS: usize = 100_000;
/// The attempts that advance together, so that their uniqueness tests fill the vector lanes.
const LOCKSTEP: usize = 512;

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
    seed: u64,
    kind: PuzzleKind,
    symmetry: Symmetry,
    difficulty: Option<Difficulty>,
    shape: ShapeSpec,
    clues: Option<usize>,
    max_attempts: usize,
    cancel: Option<&'a AtomicBool>,
}

/// A puzzle that has been asked for.
struct Request {
    random: Random,
    attempts: usize,
    puzzle: Option<Grid>,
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
            cancel: None,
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
        Self { cancel: Some(flag), ..self }
    }

    /// Gives up on a puzzle after so many tries.
    #[must_use]
    pub fn with_max_attempts(self, max_attempts: usize) -> Self {
        Self { max_attempts, ..self }
    }

    /// Refuses options that contradict each other, before any work is done.
    pub fn check(&self) -> Result<(), GenerateError> {
        match self.difficulty {
            Some(difficulty) if !self.kind.comes_in(difficulty) => {
                Err(GenerateError::Contradiction { kind: self.kind, difficulty })
            }
            _ => self.check_shape(),
        }
    }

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
        if !self.is_classic() {
            let other_shape = GenerateError::Refused("a grid holds only a classic puzzle");
            return numbers.into_iter().try_for_each(|number| {
                self.puzzle(number)?.to_grid().map(|grid| puzzles.push(grid)).ok_or(other_shape)
            });
        }
        let (orbits, mut referee) = (self.symmetry.classic_orbits(), Referee::new(self.cancel));
        let mut numbers = numbers.map(|number| Random::new(self.seed, number));
        let mut requests = Vec::new();
        loop {
            let fresh = numbers.by_ref().take(LOCKSTEP - requests.len());
            requests.extend(fresh.map(|random| Request { random, attempts: 0, puzzle: None }));
            match requests.first() {
                None => return Ok(()),
                Some(first) if first.attempts == self.max_attempts => {
                    return Err(GenerateError::TooRare { attempts: first.attempts as u64 });
                }
                Some(_) => self.attempt(&mut requests, &orbits, &mut referee)?,
            }
            let made = requests.iter().take_while(|request| request.puzzle.is_some()).count();
            puzzles.extend(requests.drain(..made).filter_map(|request| request.puzzle));
        }
    }

    /// Makes one batch of attempts, for the earliest requests first. A request that has often
    /// failed gets several at once, of which the first to succeed counts.
    fn attempt(
        &self,
        requests: &mut [Request],
        orbits: &[CellSet],
        referee: &mut Referee<'_>,
    ) -> Result<(), GenerateError> {
        let (mut digs, mut owners) = (Vec::new(), Vec::new());
        for (owner, request) in requests.iter_mut().enumerate() {
            let room = (LOCKSTEP - digs.len()).min(self.max_attempts - request.attempts);
            let wanted = if request.puzzle.is_some() { 0 } else { 1 + request.attempts / 8 };
            for _ in 0..wanted.min(room) {
                request.attempts += 1;
                let solution = fill::random_solution(&mut request.random);
                digs.push(Dig::new(&solution, &solution, orbits, &mut request.random));
                owners.push((owner, request.random.clone()));
            }
        }
        if self.kind != PuzzleKind::Easy {
            dig::minimise(&mut digs, referee)?;
        }
        for (dig, (owner, mut random)) in digs.into_iter().zip(owners) {
            if requests[owner].puzzle.is_none() {
                let puzzle = self.finish(dig, orbits, &mut random, referee)?;
                requests[owner].puzzle = puzzle.filter(|puzzle| {
                    self.difficulty.is_none_or(|class| Grade::of(puzzle).difficulty() == class)
                });
            }
        }
        Ok(())
    }

    /// Makes a dig into a puzzle of the right kind, if it can be.
    fn finish(
        &self,
        dig: Dig<'_>,
        orbits: &[CellSet],
        random: &mut Random,
        referee: &mut Referee<'_>,
    ) -> Result<Option<Grid>, GenerateError> {
        referee.check_cancel()?;
        Ok(match self.kind {
            PuzzleKind::Easy => Some(dig.while_singles_suffice(35 + random.below(6))),

            PuzzleKind::Hard => Some(climb::climb(dig.puzzle(), orbits, random, referee)?),
            PuzzleKind::Multiple => Some(dig::loosen(&dig.puzzle(), orbits, random)),
            PuzzleKind::Unsolvable => spoil::spoil(&dig.puzzle(), random, referee)?,
            _ => Some(dig.puzzle()),
        })
    }
}
