//! Puzzles of any shape. They depend on how many solutions a puzzle has, and on the search of
//! `logic` with singles alone: on nothing that changes when a solver is tuned.

mod full_grid;
mod regions;

use self::full_grid::{FullGrid, LONGEST_SEARCHED};
use super::{GenerateError, Generator, PuzzleKind, kind::LONGEST_MINIMAL};
use crate::{Band, Halt, Outcome, Puzzle, Random, Solver, Task, Techniques, solvers::Logic};

const MAX_ATTEMPTS: u64 = 200;
/// The share of clues at which large random puzzles are hardest.
const USUAL_PERCENT: usize = 45;

impl Generator<'_> {
    /// The puzzle with this number, in the generator's shape.
    ///
    /// ```
    /// let generator = ninefold_core::Generator::new(7).with_shape("jigsaw+x".parse()?);
    /// assert!(generator.puzzle(0)?.to_string().starts_with("jigsaw+x@"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzle(&self, number: u64) -> Result<Puzzle, GenerateError> {
        self.check()?;
        if self.is_classic() {
            let numbers = number
                ..number
                    .checked_add(1)
                    .ok_or(GenerateError::Refused("a seed has no such puzzle"))?;
            return Ok(Puzzle::from(&self.puzzles(numbers)?[0]));
        }
        let task = self.cancel.map_or(Task::default(), |flag| Task::default().with_cancel(flag));
        let random = &mut Random::new(self.seed, number);
        for _ in 0..MAX_ATTEMPTS {
            let full = FullGrid::random(self.shape, self.side(), random, &task);
            let puzzle = full.and_then(|full| self.dig(&full, random, &task));
            match puzzle {
                _ if task.is_cancelled() => return Err(GenerateError::Cancelled),
                Some(puzzle) => return Ok(puzzle),
                None => {}
            }
        }
        Err(GenerateError::TooRare { attempts: MAX_ATTEMPTS })
    }

    /// Whether the fast generator of classic puzzles makes them.
    pub fn is_classic(&self) -> bool {
        self.shape.allows_classic()
            && !matches!(self.kind, PuzzleKind::Singles | PuzzleKind::Random)
    }

    fn side(&self) -> usize {
        self.shape.known_side().unwrap_or(9)
    }

    pub(super) fn check_shape(&self) -> Result<(), GenerateError> {
        use PuzzleKind::*;
        self.shape.check(9).map_err(|_| GenerateError::NoSuchShape)?;
        Err(GenerateError::Refused(match (self.kind, self.clues) {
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
        }))
    }

    /// `None` if the full grid gives no puzzle of the right kind.
    fn dig(&self, full: &Puzzle, random: &mut Random, task: &Task<'_>) -> Option<Puzzle> {
        let (shape, mut digits) = (full.shape(), Vec::from_iter(full.digits()));
        let puzzle = |digits: &[u8]| Puzzle::from_digits(shape, digits).expect("the digits fit");
        let without = |digits: &[u8], cells: &[usize]| {
            let mut rest = digits.to_vec();
            cells.iter().for_each(|&cell| rest[cell] = 0);
            rest
        };
        let mut orbits = self.symmetry.orbits(shape.side());
        random.shuffle(&mut orbits);
        if self.kind == PuzzleKind::Random {
            let mut due = self.clues.unwrap_or(shape.cells() * USUAL_PERCENT / 100);
            orbits.retain(|orbit| due.checked_sub(orbit.len()).map(|rest| due = rest).is_none());
            return (due == 0).then(|| puzzle(&without(&digits, &orbits.concat())));
        }

        let fewest =
            if self.kind == PuzzleKind::Easy { (shape.cells() * 35).div_ceil(81) } else { 0 };
        let may_search = !matches!(self.kind, PuzzleKind::Easy | PuzzleKind::Singles);
        let mut band = Band::default();
        let mut is_proper = |puzzle: Puzzle| {
            let by_singles = singles(&puzzle, &task.with_max_guesses(0));
            match by_singles.halt() {
                Some(Halt::Guesses) if may_search => band.solve(&puzzle, task).solutions() == 1,
                halt => halt.is_none(),
            }
        };
        orbits.retain(|orbit| {
            let rest = without(&digits, orbit);
            let clues = rest.iter().filter(|&&digit| digit != 0).count();
            let can_go = clues >= fewest && !task.is_cancelled() && is_proper(puzzle(&rest));
            if can_go {
                digits = rest;
            }
            !can_go
        });

        match self.kind {
            PuzzleKind::Multiple => {
                Some(puzzle(&without(&digits, &orbits[random.below(orbits.len())])))
            }
            PuzzleKind::Unsolvable => {
                let cells = orbits.concat().into_iter();
                let mut changes = Vec::from_iter(
                    cells.flat_map(|cell| (1..=shape.side() as u8).map(move |digit| (cell, digit))),
                );
                random.shuffle(&mut changes);
                let changed = changes.into_iter().map(|(cell, digit)| {
                    let mut digits = digits.clone();
                    digits[cell] = digit;
                    puzzle(&digits)
                });
                changed
                    .into_iter()
                    .find(|it| it.clash().is_none() && band.solve(it, task).solutions() == 0)
            }
            _ => Some(puzzle(&digits)),
        }
    }
}

fn singles(puzzle: &Puzzle, task: &Task<'_>) -> Outcome<Puzzle> {
    Logic(Techniques::SINGLES).solve(puzzle, task)
}
