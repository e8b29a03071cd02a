//! `learn`, `band` and `lanes` on other shapes, above all where one search hands over to another.

use std::{collections::HashSet, ops::Range, sync::Mutex};

use ninefold_core::{
    AnyGrid, Generator, Halt, Outcome, Puzzle, PuzzleKind, Random, ShapeSpec, Solver, SolverSpec,
    Task, VectorLevel,
};

use crate::shape_oracle::Case;

fn solver(name: &str) -> Box<dyn Solver<Puzzle>> {
    name.parse::<SolverSpec>().unwrap().build_for_shapes().unwrap()
}

fn solve_all(name: &str, puzzles: &[Puzzle], task: &Task<'_>) -> Vec<Outcome<Puzzle>> {
    let mut outcomes = Vec::new();
    solver(name).solve_each(&mut puzzles.iter(), task, &mut outcomes);
    assert_eq!(outcomes.len(), puzzles.len());
    outcomes
}

fn row(outcome: &Outcome<Puzzle>) -> (u64, Option<&Vec<u8>>, u64, Option<Halt>) {
    (outcome.solutions(), outcome.solution(), outcome.guesses(), outcome.halt())
}

/// The outcomes of `band`, which `lanes` and every vector level must repeat.
fn solve_by_vectors(puzzles: &[Puzzle], task: &Task<'_>) -> Vec<Outcome<Puzzle>> {
    let expected = solve_all("band", puzzles, task);
    for level in VectorLevel::available() {
        for name in [format!("band:{level}"), format!("lanes:{level}")] {
            let outcomes = solve_all(&name, puzzles, task);
            for ((puzzle, outcome), expected) in puzzles.iter().zip(&outcomes).zip(&expected) {
                assert_eq!(row(outcome), row(expected), "{name} on {puzzle}");
            }
        }
    }
    expected
}

/// Returns how many puzzles had no solution, one, and more.
fn agree_with_the_oracle(seeds: Range<u64>) -> [usize; 3] {
    let mut cases = Vec::from_iter(seeds.map(Case::random));
    // Puzzles share the lanes only with neighbours of their shape.
    cases.sort_by_cached_key(|case| case.puzzle().shape().to_string());
    let puzzles = Vec::from_iter(cases.iter().map(Case::puzzle));
    let task = Task::default().with_limit(8);
    let outcomes = [solve_by_vectors(&puzzles, &task), solve_all("learn", &puzzles, &task)];
    let mut tally = [0; 3];
    for (index, case) in cases.iter().enumerate() {
        let known = case.solutions(8).len();
        tally[known.min(2)] += 1;
        for outcome in outcomes.iter().map(|outcomes| &outcomes[index]) {
            assert_eq!(outcome.solutions(), known as u64, "{}", puzzles[index]);
            assert_eq!(outcome.solution().is_some_and(|it| case.is_solved_by(it)), known > 0);
        }
    }
    tally
}

#[test]
fn small_shapes_agree_with_the_oracle() {
    assert!(agree_with_the_oracle(0..1000).iter().all(|&count| count > 100));
}

#[test]
#[ignore = "takes minutes: cargo test --release -p ninefold-core --test core -- --ignored"]
fn a_million_small_shapes_agree_with_the_oracle() {
    let tallies =
        Vec::from_iter((0..100).map(|n| agree_with_the_oracle(n * 10_000..(n + 1) * 10_000)));
    let totals = [0, 1, 2].map(|kind| tallies.iter().map(|tally| tally[kind]).sum::<usize>());
    println!("none, one, many: {totals:?}");
    assert!(totals.iter().all(|&count| count > 100_000));
}

fn random(side: usize, rules: &str, clues: usize, count: u64) -> Vec<Puzzle> {
    let mut shape: ShapeSpec = rules.parse().unwrap_or_default();
    shape.side = Some(side);
    let generator = Generator::new(1).with_shape(shape).with_kind(PuzzleKind::Random);
    (0..count).map(|number| generator.with_clues(clues).puzzle(number).unwrap()).collect()
}

fn solutions(name: &str, puzzle: &Puzzle) -> HashSet<Vec<u8>> {
    let found = Mutex::new(HashSet::new());
    let note = |digits: &[u8]| assert!(found.lock().unwrap().insert(digits.to_vec()), "{name}");
    solver(name).solve(puzzle, &Task::default().with_limit(u64::MAX).with_listener(&note));
    found.into_inner().unwrap()
}

/// The sides that fill a board, those that are made up to one, and those with a row in each lane.
#[test]
fn every_layout_finds_each_solution_once() {
    for (side, rules, clues) in [
        (10, "", 42),
        (10, "5x2", 42),
        (11, "jigsaw", 50),
        (12, "x", 55),
        (14, "", 95),
        (15, "", 110),
        (16, "", 120),
        (16, "windoku", 100),
        (18, "", 170),
        (20, "5x4", 210),
        (25, "", 335),
        (25, "x", 330),
    ] {
        let puzzles = random(side, rules, clues, 3);
        let outcomes = solve_by_vectors(&puzzles, &Task::default().with_limit(u64::MAX));
        for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
            let known = solutions("dlx", puzzle);
            assert_eq!(outcome.solutions(), known.len() as u64, "{puzzle}");
            assert!(
                ["band", "learn"].iter().all(|name| solutions(name, puzzle) == known),
                "{puzzle}"
            );
        }
        assert!(outcomes.iter().any(|outcome| outcome.solutions() > 1), "{side} {rules}");
    }
}

/// A solution hidden among five or six candidates a cell.
fn hard_marks(rules: &str, seed: u64) -> Puzzle {
    let (full, random) = (&random(9, rules, 81, 1)[0], &mut Random::new(seed, 0));
    let mut marks = full.candidates().to_vec();
    for (cell, set) in marks.iter_mut().enumerate() {
        while set.count_ones() < 5 + u32::from(cell % 7 == 0) {
            *set |= 1 << random.below(9);
        }
    }
    Puzzle::from_candidates(full.shape(), marks).unwrap()
}

/// Long enough for restarts, for forgetting clauses, and for each hand-over.
#[test]
fn long_searches_lose_no_solution() {
    let puzzles =
        ["", "x", "jigsaw"].map(|rules| [0, 1].map(|seed| hard_marks(rules, seed))).concat();
    let task = Task::default().with_limit(u64::MAX);
    for (puzzle, outcome) in puzzles.iter().zip(solve_by_vectors(&puzzles, &task)) {
        let known = solutions("dlx", puzzle);
        assert_eq!(outcome.solutions(), known.len() as u64, "{puzzle}");
        assert!(["band", "learn"].iter().all(|name| solutions(name, puzzle) == known), "{puzzle}");
    }
    assert!(solve_all("learn", &puzzles, &task).iter().any(|outcome| outcome.guesses() > 5000));
}

#[test]
fn a_guess_budget_holds_across_a_hand_over() {
    let puzzles = random(9, "x", 5, 40);
    for budget in [999, 1000, 1001, 1500] {
        let task = Task::default().with_limit(u64::MAX).with_max_guesses(budget);
        for outcome in solve_by_vectors(&puzzles, &task) {
            assert_eq!((outcome.halt(), outcome.guesses()), (Some(Halt::Guesses), budget));
        }
    }
    let outcomes = solve_by_vectors(&puzzles[..2], &Task::default().with_limit(5000));
    assert!(outcomes.iter().all(|outcome| outcome.solutions() == 5000));
}

#[test]
fn auto_names_the_solver_that_does_the_work() {
    let (auto, dots) = ("auto".parse::<SolverSpec>().unwrap(), |count| ".".repeat(count));
    for (line, name) in [
        (format!("x@{}", dots(81)), "lanes"),
        (format!("12{}", dots(727)), "band"),
        (dots(36), "band"),
        (dots(625), "band"),
        (dots(676), "learn"),
    ] {
        let spec = auto.for_puzzles_like(&AnyGrid::Shaped(line.parse().unwrap()));
        assert_eq!(spec.unwrap().name(), name);
    }
}
