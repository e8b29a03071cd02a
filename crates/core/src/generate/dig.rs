//! Takes clues out of a puzzle, one orbit of its symmetry at a time.
//!
//! A clue may go if no solution differs from it. Any that did would make one of a few placements,
//! the clue's *rivals*, and refuting those is less work than looking for two solutions.

use super::{
    clues::{places, without},
    shortcuts::Solved,
    tester::Tester,
};
use crate::{Band, GenerateError, Grid, Halt, Random, Solver, Task, cell_set::CellSet};

/// A puzzle with one solution, and the clues that have yet to be tried for removal.
pub(super) struct Dig<'a> {
    orbits: &'a [CellSet],
    solved: Solved,
    puzzle: Grid,
    clues: CellSet,
    /// Positions in `orbits`, which keep a batch within the cache. The last is tried next.
    untried: Vec<u8>,
    /// The orbit on trial, and those of its cells that have been lifted so far.
    orbit: CellSet,
    lifted: CellSet,
    /// What must yet be refuted for the cell that was lifted last.
    rivals: Vec<(usize, u8)>,
}

impl<'a> Dig<'a> {
    /// Starts from `puzzle`, with any orbit that it has in part filled in from `solution`.
    pub(super) fn new(
        puzzle: &Grid,
        solution: &Grid,
        orbits: &'a [CellSet],
        random: &mut Random,
    ) -> Self {
        let mut untried = given_orbits(puzzle, orbits);
        random.shuffle(&mut untried);
        let clues =
            untried.iter().fold(CellSet::NONE, |all, &orbit| all | orbits[usize::from(orbit)]);
        let (solved, puzzle) = (Solved::new(solution), without(*solution, CellSet::ALL - clues));
        let (orbit, lifted) = (CellSet::NONE, CellSet::NONE);
        Self { orbits, solved, puzzle, clues, untried, orbit, lifted, rivals: Vec::new() }
    }

    pub(super) fn puzzle(&self) -> Grid {
        self.puzzle
    }

    pub(super) fn solution(&self) -> &Grid {
        &self.solved.grid
    }

    /// Removes only what singles put back, and leaves at least `fewest` clues.
    pub(super) fn while_singles_suffice(mut self, fewest: usize) -> Grid {
        while self.lift().is_some() {
            if !self.rivals.is_empty() || (self.clues - self.orbit).len() < fewest {
                self.keep_orbit();
            }
        }
        self.puzzle
    }

    /// Digs on until it takes a search. If the grid returned has a solution, the orbit must stay.
    fn next_test(&mut self) -> Option<Grid> {
        loop {
            if let Some((cell, digit)) = self.rivals.pop() {
                let mut test = without(self.puzzle, self.lifted);
                test.0[cell] = digit;
                return Some(test);
            }
            let cell = self.lift()?;
            if !self.rivals.is_empty() && self.solved.is_ambiguous(cell, self.clues - self.lifted) {
                self.keep_orbit();
            }
        }
    }

    /// Lifts the next clue and lists its rivals. An orbit that is lifted whole is gone for good.
    fn lift(&mut self) -> Option<usize> {
        if self.lifted == self.orbit {
            (self.puzzle, self.clues) = (without(self.puzzle, self.orbit), self.clues - self.orbit);
            self.orbit =
                self.untried.pop().map_or(CellSet::NONE, |next| self.orbits[usize::from(next)]);
            self.lifted = CellSet::NONE;
        }
        let cell = (self.orbit - self.lifted).first()?;
        self.lifted = self.lifted | CellSet::only(cell);
        self.solved.rivals(cell, self.clues - self.lifted, &mut self.rivals);
        Some(cell)
    }

    fn keep_orbit(&mut self) {
        (self.orbit, self.lifted) = (CellSet::NONE, CellSet::NONE);
        self.rivals.clear();
    }
}

/// Removes each orbit that a unique solution can do without. One pass is enough: a clue that is
/// needed stays needed when others go. The puzzles advance together, one test each in a batch.
pub(super) fn minimise(digs: &mut [Dig<'_>], tester: &mut Tester<'_>) -> Result<(), GenerateError> {
    let mut unfinished: Vec<_> = digs.iter_mut().collect();
    let mut tests = Vec::with_capacity(unfinished.len());
    while !unfinished.is_empty() {
        tests.clear();
        unfinished.retain_mut(|dig| dig.next_test().map(|test| tests.push(test)).is_some());
        for (dig, outcome) in unfinished.iter_mut().zip(tester.count(&tests, 1)?) {
            if outcome.solutions > 0 {
                dig.keep_orbit();
            }
        }
    }
    Ok(())
}

/// Whether each clue of a puzzle with one solution has a rival that leads to another.
pub(super) fn needs_every_clue(
    puzzle: &Grid,
    solution: &Grid,
    task: &Task<'_>,
) -> Result<bool, Halt> {
    let (solved, clues) = (Solved::new(solution), CellSet::ALL - places(puzzle)[0]);
    let (mut band, mut rivals) = (Band::default(), Vec::new());
    'clues: for clue in clues.iter() {
        let others = clues - CellSet::only(clue);
        if solved.is_ambiguous(clue, others) {
            continue;
        }
        solved.rivals(clue, others, &mut rivals);
        for (cell, digit) in rivals.drain(..) {
            let mut test = without(*puzzle, CellSet::only(clue));
            test.0[cell] = digit;
            let outcome = band.solve(&test, task);
            if outcome.halt.map_or(Ok(outcome.solutions), Err)? > 0 {
                continue 'clues;
            }
        }
        return Ok(false);
    }
    Ok(true)
}

/// `puzzle` without a random one of its orbits. If it was minimal, it now has several solutions.
pub(super) fn loosen(puzzle: &Grid, orbits: &[CellSet], random: &mut Random) -> Grid {
    let given = given_orbits(puzzle, orbits);
    without(*puzzle, orbits[usize::from(given[random.below(given.len())])])
}

/// The positions of the orbits in which `puzzle` has a clue.
fn given_orbits(puzzle: &Grid, orbits: &[CellSet]) -> Vec<u8> {
    let clues = CellSet::ALL - places(puzzle)[0];
    let mut given: Vec<_> = (0..orbits.len() as u8).collect();
    given.retain(|&orbit| orbits[usize::from(orbit)].meets(clues));
    given
}
