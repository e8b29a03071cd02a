//! What `band`, `lanes` and `Solutions` promise beyond the conformance suite.

use ninefold_core::{
    AnyGrid, Band, Grid, Lanes, Outcome, Random, Solutions, Solver, Task, Transform,
};
use proptest::prelude::*;

use crate::oracle;

/// Sparse grids without a solution, found by searching for inputs that take many guesses. Without
/// conflict ordering, some of their equivalents stall.
const STUBBORN: &str = include_str!("../fixtures/stubborn.txt");

fn equivalents(puzzles: impl Iterator<Item = Grid>, each: usize) -> Vec<Grid> {
    let random = &mut Random::new(5, 0);
    let copies = puzzles.flat_map(|puzzle| std::iter::repeat_n(puzzle, each));
    copies.map(|puzzle| Transform::random(random).apply(&puzzle)).collect()
}

fn awkward() -> impl Iterator<Item = Grid> {
    let stubborn = STUBBORN.lines().map(|line| line.parse().unwrap());
    oracle::verdicts().into_iter().map(|verdict| verdict.puzzle).chain(stubborn)
}

fn count_in_parts(puzzle: &Grid) -> u64 {
    count_split(search(puzzle))
}

fn count_split(search: Solutions<'_>) -> u64 {
    let (mut parts, mut count) = (vec![search], 0);
    while let Some(mut part) = parts.pop() {
        count += part.count_some(1);
        parts.extend(part.split());
        parts.extend((!part.is_over()).then_some(part));
    }
    count
}

fn search(puzzle: &Grid) -> Solutions<'static> {
    Solutions::new(&AnyGrid::Classic(*puzzle), Task::default().with_limit(u64::MAX))
}

fn listed(puzzle: &Grid) -> Vec<Grid> {
    let mut all = Vec::new();
    search(puzzle).list(|some| all.extend(some.iter().filter_map(AnyGrid::classic)));
    all
}

#[test]
fn no_awkward_grid_stalls() {
    let puzzles: Vec<_> = awkward().chain(equivalents(awkward(), 30)).collect();
    let outcomes = Lanes::default().solve_all(&puzzles, &Task::default().with_max_guesses(5_000));
    for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
        assert_eq!(outcome.halt(), None, "{puzzle}");
    }
}

#[test]
fn stubborn_grids_have_no_solution() {
    for puzzle in STUBBORN.lines().map(|line| line.parse().unwrap()) {
        assert_eq!(oracle::solutions(&puzzle, 1), []);
        assert_eq!(listed(&puzzle), []);
    }
}

#[test]
fn band_and_lanes_walk_the_same_tree() {
    let hard =
        include_str!("../../../../datasets/hard.txt").lines().filter_map(|line| line.parse().ok());
    let puzzles = equivalents(awkward().chain(hard), 3);
    for task in [Task::default(), Task::default().with_limit(300)] {
        let findings = |outcomes: Vec<Outcome>| outcomes.into_iter().map(oracle::findings);
        let band = findings(Band::default().solve_all(&puzzles, &task));
        assert!(band.eq(findings(Lanes::default().solve_all(&puzzles, &task))));
    }
}

#[test]
fn the_recorded_counts_are_exact() {
    for verdict in oracle::verdicts() {
        let Some(count) = verdict.solutions else { continue };
        assert_eq!(listed(&verdict.puzzle).len() as u64, count);
        assert_eq!(count_in_parts(&verdict.puzzle), count);
    }
}

#[test]
fn counting_in_stretches_equals_counting_one_by_one() {
    let solved = oracle::verdicts()[0].solution.unwrap();
    let four_rows = std::array::from_fn(|cell| if cell < 37 { solved.digits()[cell] } else { 0 });
    for puzzle in equivalents(Grid::from_digits(four_rows).into_iter(), 2) {
        let one_by_one = Band::default().solve(&puzzle, &Task::default().with_limit(u64::MAX));
        assert!(one_by_one.solutions() > 50_000);
        assert_eq!(count_in_parts(&puzzle), one_by_one.solutions());
    }
}

#[test]
fn the_parts_of_another_shape_have_each_solution_once() {
    // A 6×6 has 28,200,960 full grids, so each of the 720 first rows begins 39,168.
    let puzzle = AnyGrid::Shaped(format!("123456{}", ".".repeat(30)).parse().unwrap());
    let search = || Solutions::new(&puzzle, Task::default().with_limit(u64::MAX));
    let mut listed = std::collections::HashSet::new();
    search().list(|some| listed.extend(some.iter().map(ToString::to_string)));
    assert_eq!((count_split(search()), listed.len()), (39_168, 39_168));
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn the_solutions_are_the_oracle_s(puzzle in oracle::grids(30..42)) {
        let mut known = oracle::solutions(&puzzle, usize::MAX);
        let mut visited = listed(&puzzle);
        prop_assert_eq!(count_in_parts(&puzzle), known.len() as u64);
        known.sort();
        visited.sort();
        prop_assert_eq!(visited, known);
    }
}
