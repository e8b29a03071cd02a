//! The solver that may give up.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use ninefold_core::{Grid, Halt, Outcome, Puzzle, Shape, SolverSpec, Task};

use crate::{oracle, shape_oracle::Case};

fn spec(name: &str) -> SolverSpec {
    name.parse().unwrap()
}

fn solve(name: &str, puzzle: &Grid, limit: u64) -> Outcome {
    spec(name).build().solve(puzzle, &Task::default().with_limit(limit))
}

#[test]
fn it_alone_is_incomplete_and_is_not_among_the_built_in() {
    assert!(SolverSpec::built_in().chain([spec("auto")]).all(|spec| spec.is_complete()));
    assert!(!spec("anneal").is_complete() && !spec("anneal:Seed-3").is_complete());
    for name in ["anneal:", "anneal:hot", "anneal:seed-", "anneal:seed--1"] {
        assert!(name.parse::<SolverSpec>().unwrap_err().to_string().contains("seed-N"));
    }
}

#[test]
fn a_seed_makes_the_same_moves_on_every_machine_and_in_either_type() {
    let puzzle = oracle::verdicts()[0].puzzle;
    let moves = ["anneal", "anneal:seed-1"].map(|name| solve(name, &puzzle, 1).guesses());
    assert_eq!(moves, [534_505, 494_863]);
    let mut shaped = spec("anneal").build_for_shapes().unwrap();
    assert_eq!(shaped.solve(&(&puzzle).into(), &Task::default()).guesses(), moves[0]);
}

#[test]
fn it_claims_no_more_than_one_solution() {
    let known = &oracle::verdicts()[0];
    for puzzle in [known.puzzle, known.solution.unwrap()] {
        for (limit, halt) in [(1, None), (2, Some(Halt::GaveUp))] {
            let outcome = solve("anneal", &puzzle, limit);
            assert_eq!((outcome.solutions(), outcome.halt()), (1, halt));
            assert_eq!(outcome.solution(), known.solution.as_ref());
        }
    }
    let clash = solve("anneal", &format!("{:.<81}", "11").parse().unwrap(), 1);
    assert_eq!((clash.solutions(), clash.halt()), (0, None));
}

#[test]
fn on_any_shape_it_is_right_or_gives_up() {
    let mut solver = spec("anneal").build_for_shapes().unwrap();
    let (mut solvable, mut solved, mut given_up) = (0, 0, 0);
    for case in (0..60).map(Case::random) {
        let (puzzle, has_solution) = (case.puzzle(), !case.solutions(1).is_empty());
        let outcome = solver.solve(&puzzle, &Task::default().with_limit(1));
        match (outcome.solution(), outcome.halt()) {
            (Some(digits), None) => assert!(case.is_solved_by(digits), "{puzzle}"),
            (None, None) => assert!(puzzle.clash().is_some(), "{puzzle}"),
            (None, Some(Halt::GaveUp)) => given_up += 1,
            other => panic!("{other:?} on {puzzle}"),
        }
        solvable += u64::from(has_solution);
        solved += outcome.solutions();
    }
    assert!(given_up > 0 && solved * 10 >= solvable * 9, "{solved} of {solvable}, {given_up}");
}

#[test]
fn it_obeys_its_budgets_on_the_largest_grid() {
    let empty = Puzzle::from_digits(&Shape::new(64).unwrap(), &[0; 4096]).unwrap();
    let mut solver = spec("anneal").build_for_shapes().unwrap();
    let outcome = solver.solve(&empty, &Task::default().with_max_guesses(500));
    assert_eq!((outcome.halt(), outcome.guesses()), (Some(Halt::Guesses), 500));
    let ticks = AtomicU64::new(0);
    let clock = || Duration::from_secs(ticks.fetch_add(1, Relaxed));
    let timed = Task::default().with_timeout(Duration::from_secs(99), &clock);
    assert_eq!(solver.solve(&empty, &timed).halt(), Some(Halt::Time));
}
