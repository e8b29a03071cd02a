//! Puzzles with no solution and no obvious fault.

use super::{GenerateError, clues::candidates, referee::Referee};
use crate::{Grid, Random};

/// Changes one clue of `puzzle`, without a clash, so that it takes a search to refute.
pub(super) fn spoil(
    puzzle: &Grid,
    random: &mut Random,
    referee: &mut Referee<'_>,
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
    for (variant, is_solvable) in variants.iter().zip(referee.solvable(&variants)?) {
        if !is_solvable && referee.stalls_reasoning(variant)? {
            return Ok(Some(*variant));
        }
    }
    Ok(None)
}
