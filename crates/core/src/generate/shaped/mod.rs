//! Puzzles of any shape. They depend on how many solutions a puzzle has, and on the search of
//! `logic` with singles alone: on nothing that changes when a solver is tuned.

mod full_grid;
mod regions;

use self::full_grid::{FullGrid, singles};
use super::{kind::PuzzleKind, options::Generator};
use crate::{Band, GenerateError, Halt, Puzzle, Random, Solver};

const MAX_ATTEMPTS: usize = 200;
/// The share of clues at which large random puzzles are hardest.
const USUAL_PERCENT: usize = 45;

impl Generator<'_> {
    pub(super) fn shaped_puzzle(&self, number: u64) -> Result<Puzzle, GenerateError> {
        let random = &mut Random::new(self.seed, number);
        for _ in 0..MAX_ATTEMPTS {
            let puzzle = self.solution(random).and_then(|full| self.dig(&full, random));
            match puzzle {
                _ if self.task.is_cancelled() => return Err(GenerateError::Cancelled),
                Some(puzzle) => return Ok(puzzle),
                None => {}
            }
        }
        Err(GenerateError::TooRare(MAX_ATTEMPTS))
    }

    /// A full grid, unless this attempt fails.
    fn solution(&self, random: &mut Random) -> Option<Puzzle> {
        let (spec, side) = (self.shape, self.side());
        let mut grid = FullGrid::random(spec, side, random, &self.task)?;
        if spec.is_jigsaw {
            grid.bend_regions(random, &self.task)?;
        }
        let shape = spec.shape(side, spec.is_jigsaw.then_some(&grid.regions)).ok()?;
        Puzzle::from_digits(&shape, &grid.digits).ok()
    }

    /// `None` if the full grid gives no puzzle of the right kind.
    fn dig(&self, full: &Puzzle, random: &mut Random) -> Option<Puzzle> {
        let task = &self.task;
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
