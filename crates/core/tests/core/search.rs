//! The switches of `search`.

use std::{
    collections::HashSet,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use ninefold_core::{AnyGrid, Grid, Halt, Puzzle, Shape, SolverSpec, Task};

use crate::{oracle, shape_oracle::Case};

pub(crate) fn combinations() -> Vec<SolverSpec> {
    let kinds: [&[&str]; 4] = [
        &[":first", ":mrv", ":degree", ":mrv+degree", ":wdeg", ":random"],
        &["+ascending", "+lcv", "+shuffled"],
        &["+none", "+forward", "+singles"],
        &["", "+restarts"],
    ];
    let names = kinds.iter().fold(vec!["search".to_owned()], |names, kind| {
        names.iter().flat_map(|name| kind.iter().map(move |it| format!("{name}{it}"))).collect()
    });
    names.iter().map(|name| spec(name)).collect()
}

fn spec(name: &str) -> SolverSpec {
    name.parse().unwrap()
}

pub(crate) fn minimal(count: usize) -> Vec<Grid> {
    let lines = include_str!("../../../../datasets/minimal.txt").lines();
    lines.take(count).map(|line| line.parse().unwrap()).collect()
}

fn guesses(name: &str) -> Vec<u64> {
    let task = Task::default().with_max_guesses(5000);
    spec(name).build().solve_all(&minimal(20), &task).iter().map(|it| it.guesses()).collect()
}

#[test]
fn every_combination_finds_each_solution_once_on_any_shape() {
    let cases = Vec::from_iter((0..40).map(Case::random).map(|it| (it.solutions(30), it)));
    for spec in combinations() {
        let (mut solver, mut finished) = (spec.build_for_shapes().unwrap(), 0);
        for (known, case) in &cases {
            let (puzzle, seen) = (case.puzzle(), Mutex::new(HashSet::new()));
            let listener = |digits: &[u8]| {
                let is_new = seen.lock().unwrap().insert(digits.to_vec());
                assert!(is_new && case.is_solved_by(digits), "{spec:?} on {puzzle}");
            };
            let task = Task::default().with_limit(30).with_max_guesses(1000);
            let outcome = solver.solve(&puzzle, &task.with_listener(&listener));
            if outcome.halt().is_none() {
                assert_eq!(outcome.solutions(), known.len() as u64, "{spec:?} on {puzzle}");
                finished += 1;
            }
        }
        assert!(finished >= 25, "{spec:?} finished only {finished}");
    }
}

#[test]
fn counts_stay_exact_across_restarts() {
    let sets = [
        include_str!("../../../../datasets/multiple.txt"),
        include_str!("../../../../datasets/unsolvable.txt"),
        include_str!("../../../../datasets/hard.txt"),
    ];
    for name in ["mrv", "wdeg+shuffled", "random+singles", "first+singles"] {
        let [mut plain, mut restarting] =
            ["", "+restarts"].map(|more| spec(&format!("search:{name}{more}")).build());
        let mut restarted = 0;
        for line in sets.iter().flat_map(|set| set.lines().take(12)) {
            let (puzzle, task) = (line.parse().unwrap(), Task::default().with_limit(40));
            let outcome = restarting.solve(&puzzle, &task);
            assert_eq!(outcome.solutions(), oracle::solutions(&puzzle, 40).len() as u64, "{line}");
            restarted += usize::from(outcome.guesses() != plain.solve(&puzzle, &task).guesses());
        }
        assert!(restarted > 0, "{name} never restarted");
    }
}

#[test]
fn every_switch_changes_the_search() {
    let variants = "first mrv degree mrv+degree wdeg random random+seed-1 lcv shuffled \
                    shuffled+seed-1 forward singles restarts restarts+seed-1";
    // The weak rules finish only the easy puzzle, and the strong ones guess only on the others.
    let (mut seen, mut puzzles) = (HashSet::new(), minimal(20));
    puzzles.push(include_str!("../../../../datasets/easy.txt")[..81].parse().unwrap());
    for variant in variants.split(' ') {
        // At a limit of 2 the whole tree is searched, whatever the order of the values.
        let (mut solver, task) = (spec(&format!("search:{variant}")).build(), Task::default());
        let outcomes = solver.solve_all(&puzzles, &task.with_limit(1).with_max_guesses(20_000));
        assert!(seen.insert(Vec::from_iter(outcomes.iter().map(|it| it.guesses()))), "{variant}");
    }
}

#[test]
fn names_are_read_in_any_order_and_case_with_the_plainest_for_the_rest() {
    assert_eq!(guesses("search"), guesses("search:Forward+LCV+mrv"));
    assert_eq!(guesses("search:none"), guesses("search:first+ascending+none"));
    assert_eq!(guesses("search:degree+forward+mrv"), guesses("search:mrv+degree+forward"));
    for (variant, cause) in [
        ("mrv+wdeg", "mrv and wdeg both choose the cell"),
        ("lcv+shuffled", "lcv and shuffled both choose the value"),
        ("forward+singles", "both choose the inference"),
        ("random+seed-1+seed-2", "both choose the seed"),
        ("mrv+seed-1", "seed-1 needs random, shuffled or restarts"),
        ("mrv+", "\"\" is not a switch"),
        ("ac3", "\"ac3\" is not a switch"),
    ] {
        let error = format!("search:{variant}").parse::<SolverSpec>().unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("(ascending, lcv, shuffled)"), "{error}");
    }
}

#[test]
fn guesses_are_the_same_on_every_machine() {
    let names = ["search", "search:wdeg+forward+restarts", "search:random+shuffled+singles+seed-7"];
    assert_eq!(names.map(|name| guesses(name).iter().sum::<u64>()), [1822, 3359, 159]);
}

#[test]
fn singles_need_no_guess_where_those_of_logic_need_none() {
    let is_zero = |name| Vec::from_iter(guesses(name).into_iter().map(|count| count == 0));
    assert_eq!(is_zero("search:random+singles"), is_zero("logic:singles"));
}

/// Each cell may hold its digit of a solution, or else 64, which is tried last. Those with 64 are clues.
fn deepest() -> Puzzle {
    let marks = (0..4096).map(|cell| 1 << ((cell / 64 * 8 + cell / 512 + cell) % 64) | 1 << 63);
    Puzzle::from_candidates(&Shape::new(64).unwrap(), marks.collect()).unwrap()
}

#[test]
fn a_search_of_every_cell_of_the_largest_grid_fits_on_the_stack() {
    let (puzzle, task) = (deepest(), Task::default().with_limit(1).with_max_guesses(1 << 20));
    for name in ["search:first", "naive", "bitmask"] {
        let mut depth = 0;
        let explainer = spec(name).explainer().unwrap();
        let outcome = explainer.explain(&AnyGrid::Shaped(puzzle.clone()), &task, |step| {
            depth += usize::from(step.placement.is_some());
            Ok::<(), ()>(())
        });
        assert!(depth == 4096 - 64, "{name} {depth}");
        assert_eq!(outcome.unwrap().solutions(), 1, "{name}");
        let outcome = spec(name).build_for_shapes().unwrap().solve(&puzzle, &task);
        assert_eq!(outcome.solutions(), 1, "{name}");
    }
}

#[test]
fn the_time_runs_out_in_a_stretch_with_no_guess() {
    let digit = |cell: usize| ((cell / 64 * 8 + cell / 512 + cell) % 64 + 1) as u8;
    let digits = Vec::from_iter((0..4096).map(|cell| digit(cell) * u8::from(cell % 11 > 0)));
    let puzzle = Puzzle::from_digits(&Shape::new(64).unwrap(), &digits).unwrap();
    for name in ["search", "search:singles", "search:wdeg"] {
        let ticks = AtomicU64::new(0);
        let clock = || Duration::from_secs(ticks.fetch_add(1, Relaxed));
        let task = Task::default().with_timeout(Duration::from_secs(2), &clock);
        let outcome = spec(name).build_for_shapes().unwrap().solve(&puzzle, &task);
        assert_eq!((outcome.halt(), outcome.guesses()), (Some(Halt::Time), 0), "{name}");
    }
}
