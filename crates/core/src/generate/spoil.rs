//! Puzzles with no solution and no obvious fault.

use super::{clues::candidates, tester::Tester};
use crate::{GenerateError, Grid, Random};

/// Changes one clue of `puzzle`, without a clash, so that it takes a search to refute.
pub(super) fn spoil(
    puzzle: &Grid,
    random: &mut Random,
    tester: &mut Tester<'_>,
) -> Result<Option<Grid>, GenerateError> {
    let mut variants = Vec::new();
    for (cell, clue) in puzzle.clues() {
        for digit in candidates(puzzle, cell).filter(|&digit| digit != clue) {
            let mut variant = *puzzle;
            variant.0[cell] = digit;
            variants.push(variant);
        }
    }
    random.shuffle(&mut variants);
    for (variant, outcome) in variants.iter().zip(tester.count(&variants, 1)?) {
        if outcome.solutions == 0 && tester.stalls_reasoning(variant)? {
            return Ok(Some(*variant));
        }
    }
    Ok(None)
}
