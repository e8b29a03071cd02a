//! The search for hard puzzles: hill climbing among minimal puzzles.
//!
//! The move is the one that collectors call {-1,+n}: drop a clue, add clues until the solution is
//! unique again, and minimise. The solution may change on the way. Guesses are counted on random
//! equivalents, as Tom Dillon's tdoku does, so that no orientation is favoured.
//!
//! Every number here is part of what a seed means.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    clues::{candidates, places},
    dig::{self, Dig},
    tester::Tester,
};
use crate::{Difficulty, GenerateError, Grade, Grid, Random, cell_set::CellSet};

const GENERATIONS: usize = 80;
/// The best puzzles that are kept, and those among them that each generation starts from.
const POOL: usize = 8;
const PARENTS: usize = 2;
/// The moves tried in a generation, and the additions after which one is given up.
const MOVES: usize = 96;
const ADDITIONS: usize = 8;
/// The equivalents over which guesses are summed.
const SAMPLES: u64 = 4;

#[derive(Clone, Copy)]
struct Individual {
    puzzle: Grid,
    /// Those with the highest become the parents.
    fitness: u64,
}

/// The puzzle with the most guesses that a climb from `start` meets.
pub(super) fn climb(
    start: Grid,
    orbits: &[CellSet],
    random: &mut Random,
    tester: &mut Tester<'_>,
) -> Result<Grid, GenerateError> {
    let mut pool = vec![Individual { puzzle: start, fitness: 0 }];
    let (mut seen, mut best) = (BTreeSet::from([start]), (0, start));
    for _ in 0..GENERATIONS {
        let parents = pool.len().min(PARENTS);
        let drafts = (0..MOVES).map(|i| dig::loosen(&pool[i % parents].puzzle, orbits, random));
        let children = complete(drafts.collect(), orbits, random, tester)?;
        // Parents age, or the climb would stay on the first peak that it finds.
        pool[..parents].iter_mut().for_each(|parent| parent.fitness -= parent.fitness / 7);
        for puzzle in children.iter().map(Dig::puzzle).filter(|&child| seen.insert(child)) {
            let bar = pool.get(POOL - 1).map_or(0, |last| last.fitness);
            if let Some(guesses) = score(&puzzle, bar, random, tester)? {
                best = best.max((guesses, puzzle));
                pool.push(Individual { puzzle, fitness: fitness(&puzzle, guesses) });
            }
        }
        pool.sort_by_key(|individual| Reverse(individual.fitness));
        pool.truncate(POOL);
    }
    Ok(best.1)
}

/// Adds clues to the drafts until they have one solution, and minimises those that get there.
pub(super) fn complete<'a>(
    mut drafts: Vec<Grid>,
    orbits: &'a [CellSet],
    random: &mut Random,
    tester: &mut Tester<'_>,
) -> Result<Vec<Dig<'a>>, GenerateError> {
    let mut digs = Vec::new();
    for _ in 0..ADDITIONS {
        let tests: Vec<_> = drafts.iter().map(|draft| with_another_clue(*draft, random)).collect();
        let tried = std::mem::take(&mut drafts).into_iter().zip(&tests);
        for ((draft, test), outcome) in tried.zip(tester.count(&tests, 2)?) {
            match outcome.first {
                None => drafts.push(draft),
                Some(_) if outcome.solutions > 1 => drafts.push(*test),
                Some(solution) => digs.push(Dig::new(test, &solution, orbits, random)),
            }
        }
    }
    dig::minimise(&mut digs, tester).map(|()| digs)
}

/// Hard puzzles spread their clues evenly, and seldom have two in one line of a box. So the new
/// clue goes in the least crowded of a few random cells, with the rarer of two random candidates.
fn with_another_clue(mut draft: Grid, random: &mut Random) -> Grid {
    let places = places(&draft);
    let crowding = |&cell: &usize| {
        let [row, column, box_cells] = CellSet::houses_around(cell).map(|unit| unit - places[0]);
        let in_line = ((row | column) & box_cells).len();
        3 * in_line + row.len() + column.len() + box_cells.len()
    };
    let blanks: Vec<_> = places[0].iter().collect();
    let Some(cell) = picks(&blanks, 12, random).min_by_key(crowding) else { return draft };
    let digits: Vec<_> = candidates(&draft, cell).collect();
    let rarer = picks(&digits, 2, random).min_by_key(|&digit| places[usize::from(digit)].len());
    draft.0[cell] = rarer.unwrap_or(0);
    draft
}

fn picks<T: Copy>(items: &[T], count: usize, random: &mut Random) -> impl Iterator<Item = T> {
    (0..count).filter_map(|_| items.get(random.below(items.len())).copied())
}

/// The guesses of `dlx` over all samples, unless they fall well short of a fitness of `bar`.
fn score(
    puzzle: &Grid,
    bar: u64,
    random: &mut Random,
    tester: &mut Tester<'_>,
) -> Result<Option<u64>, GenerateError> {
    let mut guesses = 0;
    for samples in 1..=SAMPLES {
        guesses += tester.guesses(puzzle, random)?;
        if fitness(puzzle, guesses * SAMPLES / samples) < bar - bar / 4 {
            return Ok(None);
        }
    }
    // Some puzzles are hard only for a search that knows nothing but singles.
    let needs_guessing = Grade::of(puzzle).difficulty() == Difficulty::Extreme;
    Ok(Some(if needs_guessing { guesses } else { guesses / 8 }))
}

/// Each clue costs a tenth, since puzzles with fewer clues have harder neighbours.
fn fitness(puzzle: &Grid, guesses: u64) -> u64 {
    (0..puzzle.clue_count()).fold(guesses << 24, |fitness, _| fitness - fitness / 10)
}
