//! What every registered solver must do.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use ninefold_core::{Grid, GuessUnit, Halt, Random, SolverSpec, Task, Transform, VectorLevel};
use proptest::prelude::*;

use crate::oracle;

/// The built-in solvers, and those that take a vector level again at each level.
fn solvers() -> Vec<SolverSpec> {
    let at_each_level = SolverSpec::built_in().flat_map(|spec| {
        let levels = VectorLevel::available().into_iter();
        levels.filter_map(move |level| format!("{}:{level}", spec.name()).parse().ok())
    });
    SolverSpec::built_in().chain(at_each_level).collect()
}

/// Enough puzzles to fill the widest vector. `lanes` takes another route with only a few.
const FULL_BATCH: usize = 32;

fn endless() -> Task<'static> {
    Task::default().with_limit(u64::MAX)
}

#[test]
fn verdicts_are_right_or_withheld() {
    let verdicts = oracle::verdicts();
    let puzzles: Vec<_> = verdicts.iter().map(|verdict| verdict.puzzle).collect();
    for spec in solvers() {
        let counts_placements = spec.guess_unit(true) == Some(GuessUnit::Placement);
        let budget = if counts_placements { 500_000 } else { 20_000 };
        for limit in [1, 2, 1000] {
            let task = Task::default().with_limit(limit).with_max_guesses(budget);
            let outcomes = spec.build().solve_all(&puzzles, &task);
            assert_eq!(outcomes.len(), verdicts.len());
            let answered = outcomes.iter().filter(|outcome| outcome.halt().is_none()).count();
            assert!(answered >= 10, "{spec:?} answered only {answered}");
            for (verdict, outcome) in verdicts.iter().zip(outcomes) {
                let context = format!("{spec:?} on {} with limit {limit}", verdict.puzzle);
                let expected = verdict.solutions.map_or(limit, |count| count.min(limit));
                match outcome.halt() {
                    None => assert_eq!(outcome.solutions(), expected, "{context}"),
                    Some(_) => assert!(outcome.solutions() <= expected, "{context}"),
                }
                assert_eq!(outcome.solution().is_some(), outcome.solutions() > 0, "{context}");
                if let Some(solution) = outcome.solution() {
                    assert_eq!(verdict.puzzle.verify(solution), Ok(()), "{context}");
                    assert!(verdict.solution.is_none_or(|known| known == *solution), "{context}");
                }
            }
        }
    }
}

#[test]
fn the_guess_budget_is_exact() {
    for spec in solvers() {
        let mut solver = spec.build();
        for (budget, batch) in [(0, 1), (0, FULL_BATCH), (17, FULL_BATCH + 1), (1000, 1)] {
            let task = endless().with_max_guesses(budget);
            for outcome in solver.solve_all(&vec![Grid::EMPTY; batch], &task) {
                assert_eq!((outcome.halt(), outcome.guesses()), (Some(Halt::Guesses), budget));
            }
        }
        let unlimited = solver.solve(&Grid::EMPTY, &Task::default());
        let just_enough = Task::default().with_max_guesses(unlimited.guesses());
        assert_eq!(solver.solve(&Grid::EMPTY, &just_enough), unlimited, "{spec:?}");
    }
}

#[test]
fn the_time_budget_is_for_each_puzzle() {
    let easy = oracle::verdicts()[2].puzzle;
    for spec in solvers() {
        let ticks = AtomicU64::new(0);
        let clock = || Duration::from_secs(ticks.fetch_add(1, Relaxed));
        let task = endless().with_timeout(Duration::from_secs(5), &clock);
        let outcomes = spec.build().solve_all(&[Grid::EMPTY, easy, Grid::EMPTY], &task);
        let halts: Vec<_> = outcomes.iter().map(|outcome| outcome.halt()).collect();
        assert_eq!(halts, [Some(Halt::Time), None, Some(Halt::Time)], "{spec:?}");
        assert!(outcomes[2].guesses() > 100, "{spec:?} gave the last puzzle no time");
    }
}

#[test]
fn a_full_batch_runs_out_of_time_too() {
    for spec in solvers() {
        let ticks = AtomicU64::new(0);
        let clock = || Duration::from_secs(ticks.fetch_add(1, Relaxed));
        let task = endless().with_timeout(Duration::from_secs(2), &clock);
        let outcomes = spec.build().solve_all(&[Grid::EMPTY; FULL_BATCH], &task);
        assert!(outcomes.iter().all(|outcome| outcome.halt() == Some(Halt::Time)), "{spec:?}");
    }
}

#[test]
fn the_cancel_flag_stops_a_search_and_those_after_it() {
    for spec in solvers() {
        let flag = AtomicBool::new(false);
        let clock_that_cancels = || {
            flag.store(true, Relaxed);
            Duration::ZERO
        };
        let task = endless().with_cancel(&flag).with_timeout(Duration::MAX, &clock_that_cancels);
        let outcomes = spec.build().solve_all(&[Grid::EMPTY; 100], &task);
        assert_eq!(outcomes.len(), 100);
        assert!(outcomes.iter().all(|outcome| outcome.halt() == Some(Halt::Cancelled)), "{spec:?}");
        assert_eq!(outcomes[99].guesses(), 0, "{spec:?}");
    }
}

#[test]
fn an_outcome_depends_on_neither_neighbours_nor_vector_level() {
    let random = &mut Random::new(3, 0);
    let verdicts = oracle::verdicts();
    let puzzles: Vec<_> = (0..200)
        .map(|i| Transform::random(random).apply(&verdicts[i % verdicts.len()].puzzle))
        .collect();
    let task = Task::default().with_limit(7).with_max_guesses(300);
    for spec in solvers() {
        let family: SolverSpec = spec.name().split(':').next().unwrap().parse().unwrap();
        let alone = puzzles.iter().map(|grid| oracle::findings(family.build().solve(grid, &task)));
        let together = spec.build().solve_all(&puzzles, &task).into_iter().map(oracle::findings);
        assert!(together.eq(alone), "{spec:?}");
    }
}

#[test]
fn every_entry_builds_without_a_variant() {
    let names: Vec<_> = SolverSpec::built_in().map(|spec| spec.name().to_owned()).collect();
    let error = "fast".parse::<SolverSpec>().unwrap_err().to_string();
    assert!(error.ends_with(&format!("are {}, anneal, auto", names.join(", "))), "{error}");
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    let error = "fast".parse::<SolverSpec>().unwrap_err().to_string();
    assert!(error.contains("\"fast\"") && error.contains("naive, bitmask, mrv"), "{error}");
    assert!("naive:quick".parse::<SolverSpec>().is_err());
}

#[test]
fn the_portable_level_is_among_those_tested() {
    assert!(solvers().iter().any(|spec| spec.name() == "lanes:portable"));
}

proptest! {
    #![proptest_config(oracle::seeded(150))]

    #[test]
    fn counts_equal_the_oracle(puzzle in oracle::grids(28..50)) {
        let known = oracle::solutions(&puzzle, 6);
        let batch = [puzzle; FULL_BATCH];
        for spec in solvers() {
            let mut solver = spec.build();
            let batch = if solver.is_batched(&batch[0]) { &batch[..] } else { &batch[..1] };
            let outcome = solver.solve_all(batch, &Task::default().with_limit(6))[0];
            prop_assert_eq!(outcome.solutions(), known.len() as u64, "{:?}", spec);
            prop_assert!(outcome.solution().is_none_or(|grid| puzzle.verify(grid).is_ok()));
        }
    }
}
