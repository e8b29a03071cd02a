//! Classic puzzles with an exact number of clues. Most are a minimal puzzle with some clues put back.
//! Where fresh minimal puzzles keep missing the number, a best-first search goes from one to its
//! neighbours, by the move of [`climb`](super::climb).
//!
//! Every number here is part of what a seed means.

use std::collections::BTreeSet;

use super::{
    climb::complete,
    dig::{self, Dig},
    fill,
    kind::PuzzleKind,
    options::Generator,
    tester::Tester,
};
use crate::{Difficulty, GenerateError, Grade, Grid, Random, cell_set::CellSet};

/// The fresh attempts at a puzzle before the search takes over.
pub(super) const FRESH_ATTEMPTS: usize = 256;
/// The moves tried from each puzzle, and the best puzzles that wait for their turn.
const MOVES: usize = 64;
const WAITING: usize = 256;
/// The search starts afresh after so many turns, which also bounds its memory.
const TURNS: usize = 4096;

impl Generator<'_> {
    /// A minimal puzzle as one with so many clues, and with the class that is asked for, if it can be
    /// made so. Each grading takes as long as an attempt, and counts as one.
    pub(super) fn fit(
        &self,
        (dig, clues): (&Dig<'_>, usize),
        orbits: &[CellSet],
        random: &mut Random,
        attempts: &mut usize,
    ) -> Option<Grid> {
        let mut puzzle = dig.puzzle();
        let mut has_class = |puzzle: &Grid| {
            *attempts += usize::from(self.difficulty.is_some());
            self.difficulty.is_none_or(|class| Grade::of(puzzle).difficulty() == class)
        };
        if self.gap(&puzzle, clues) > 0 || !has_class(&puzzle) {
            return None;
        }
        let mut blank = orbits.to_vec();
        blank.retain(|orbit| orbit.iter().all(|cell| puzzle.0[cell] == 0));
        random.shuffle(&mut blank);
        let due = clues - puzzle.clue_count();
        let put_back = |orbit: &CellSet| {
            let mut fuller = puzzle;
            orbit.iter().for_each(|cell| fuller.0[cell] = dig.solution().0[cell]);
            // More clues never make a puzzle harder.
            let stands = self.difficulty == Some(Difficulty::Easy) || has_class(&fuller);
            puzzle = if stands { fuller } else { puzzle };
            stands
        };
        (self.symmetry.change_cells(&blank, |it| it.len(), due, put_back) == 0).then_some(puzzle)
    }

    /// How many clues a minimal puzzle is from one that could serve.
    fn gap(&self, puzzle: &Grid, clues: usize) -> usize {
        match self.kind {
            PuzzleKind::Minimal => puzzle.clue_count().abs_diff(clues),
            _ => puzzle.clue_count().saturating_sub(clues),
        }
    }

    /// Searches until a puzzle [fits](Self::fit). A move counts as an attempt.
    pub(super) fn walk(
        &self,
        (number, clues): (u64, usize),
        orbits: &[CellSet],
        random: &mut Random,
        tester: &mut Tester<'_>,
    ) -> Result<Grid, GenerateError> {
        let (most, mut attempts) =
            (self.attempts_at(number, self.max_attempts / 2), FRESH_ATTEMPTS);
        // The next is the last: of those with the least gap, the one that was found latest.
        let (mut waiting, mut seen) = (Vec::<Grid>::new(), BTreeSet::new());
        let mut nearest = (usize::MAX, 0);
        for turn in (0..TURNS).cycle() {
            if attempts >= most {
                break;
            } else if turn == 0 {
                (waiting, seen) = Default::default();
            }
            let digs = match waiting.pop() {
                Some(parent) => {
                    let drafts = (0..MOVES).map(|_| dig::loosen(&parent, orbits, random));
                    complete(drafts.collect(), orbits, random, tester)?
                }
                None => {
                    let solution = fill::random_solution(random);
                    let mut digs = vec![Dig::new(&solution, &solution, orbits, random)];
                    dig::minimise(&mut digs, tester).map(|()| digs)?
                }
            };
            attempts += MOVES;
            for dig in digs.iter().filter(|dig| seen.insert(dig.puzzle())) {
                if let Some(puzzle) = self.fit((dig, clues), orbits, random, &mut attempts) {
                    return Ok(puzzle);
                }
                nearest = nearest.min((self.gap(&dig.puzzle(), clues), dig.puzzle().clue_count()));
                waiting.push(dig.puzzle());
            }
            waiting.sort_by_cached_key(|puzzle| usize::MAX - self.gap(puzzle, clues));
            waiting.drain(..waiting.len().saturating_sub(WAITING));
        }
        Err(match nearest {
            (1..usize::MAX, count) => GenerateError::OutOfReach(count),
            _ => GenerateError::TooRare(most),
        })
    }
}
