//! Answers that owe nothing to our solvers: the recorded verdicts, and a SAT encoding.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use ninefold_core::{Grid, Halt, Outcome, Random, Transform};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub(crate) struct Verdict {
    pub(crate) puzzle: Grid,
    /// `None` when there are too many to count.
    pub(crate) solutions: Option<u64>,
    pub(crate) solution: Option<Grid>,
}

/// The first is the textbook puzzle, the second was built against row-major backtracking.
pub(crate) fn verdicts() -> Vec<Verdict> {
    let lines = include_str!("../fixtures/verdicts.txt").lines();
    lines
        .filter(|line| !line.starts_with('#'))
        .map(|line| {
            let fields: Vec<_> = line.split(':').collect();
            Verdict {
                puzzle: fields[0].parse().unwrap(),
                solutions: (fields[1] != "2+").then(|| fields[1].parse().unwrap()),
                solution: fields.get(2).map(|text| text.parse().unwrap()),
            }
        })
        .collect()
}

/// Up to `limit` solutions, found by a SAT solver.
pub(crate) fn solutions(puzzle: &Grid, limit: usize) -> Vec<Grid> {
    solutions_where(puzzle, None, limit)
}

/// A solution that has at least one of these digits in its cell.
pub(crate) fn solution_with_any(puzzle: &Grid, marks: &[(usize, u8)]) -> Option<Grid> {
    solutions_where(puzzle, Some(marks), 1).pop()
}

fn solutions_where(puzzle: &Grid, any_of: Option<&[(usize, u8)]>, limit: usize) -> Vec<Grid> {
    let mut sat = BasicSolver::default();
    let holds: Vec<[Lit; 9]> =
        (0..81).map(|_| [(); 9].map(|()| Lit::new(sat.new_var_default(), true))).collect();
    // With the clues first, the solver need not store the many rules that they satisfy.
    let literal = |(cell, digit): (usize, u8)| holds[cell][usize::from(digit) - 1];
    for clue in puzzle.clues() {
        sat.add_clause_reuse(&mut vec![literal(clue)]);
    }
    let mut exactly_one = |group: [Lit; 9]| {
        sat.add_clause_reuse(&mut group.to_vec());
        for (i, &a) in group.iter().enumerate() {
            for &b in &group[..i] {
                sat.add_clause_reuse(&mut vec![!a, !b]);
            }
        }
    };
    for (a, b) in (0..81).map(|i| (i / 9, i % 9)) {
        exactly_one(holds[a * 9 + b]);
        exactly_one(std::array::from_fn(|i| holds[a * 9 + i][b]));
        exactly_one(std::array::from_fn(|i| holds[i * 9 + a][b]));
        exactly_one(std::array::from_fn(|i| holds[a / 3 * 27 + a % 3 * 3 + i / 3 * 9 + i % 3][b]));
    }
    if let Some(marks) = any_of {
        sat.add_clause_reuse(&mut marks.iter().copied().map(literal).collect());
    }
    let mut found = Vec::new();
    while found.len() < limit && sat.solve_limited(&[]) == lbool::TRUE {
        let chosen: [usize; 81] = std::array::from_fn(|cell| {
            holds[cell].iter().position(|&lit| sat.value_lit(lit) == lbool::TRUE).unwrap()
        });
        found.push(Grid::from_digits(chosen.map(|digit| digit as u8 + 1)).unwrap());
        sat.add_clause_reuse(&mut (0..81).map(|cell| !holds[cell][chosen[cell]]).collect());
    }
    found
}

/// Part of a random solution, at times with one cell overwritten: such grids have none, one or
/// many solutions.
pub(crate) fn grids(clues: std::ops::Range<usize>) -> impl Strategy<Value = Grid> {
    let full: Vec<_> = verdicts().iter().filter_map(|verdict| verdict.solution).collect();
    (any::<u64>(), clues, prop::bool::weighted(0.3)).prop_map(move |(seed, clues, spoil)| {
        let random = &mut Random::new(seed, 0);
        let mut digits = *Transform::random(random).apply(&full[random.below(full.len())]).digits();
        let mut cells: Vec<_> = (0..81).collect();
        random.shuffle(&mut cells);
        for &cell in &cells[clues..] {
            digits[cell] = 0;
        }
        if spoil {
            // Mostly a digit that clashes with no clue, so that it takes a search to refute.
            for _ in 0..3 {
                digits[cells[80]] = random.below(9) as u8 + 1;
                if Grid::from_digits(digits).unwrap().clash().is_none() {
                    break;
                }
            }
        }
        Grid::from_digits(digits).unwrap()
    })
}

/// All of an outcome but its work, which only weighs times.
pub(crate) fn findings(outcome: Outcome) -> (u64, Option<Grid>, u64, Option<Halt>) {
    (outcome.solutions(), outcome.solution().copied(), outcome.guesses(), outcome.halt())
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}
