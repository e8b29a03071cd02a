//! The steps of the backtracking solvers.

use ninefold_core::{AnyGrid, Outcome, Puzzle, SolverSpec, Step, StepKind, Task};

use crate::{
    search::{combinations, minimal},
    shape_oracle::Case,
};

fn solvers() -> impl Iterator<Item = SolverSpec> {
    // Seven has no factor in common with the number of switches of any kind.
    let some = combinations().into_iter().step_by(7);
    SolverSpec::built_in().filter(|spec| spec.explainer().is_some()).chain(some)
}

fn puzzles() -> Vec<AnyGrid> {
    let shaped = (0..30).map(|seed| AnyGrid::Shaped(Case::random(seed).puzzle()));
    shaped.chain(minimal(4).into_iter().map(AnyGrid::Classic)).collect()
}

fn task() -> Task<'static> {
    Task::default().with_limit(1).with_max_guesses(200)
}

fn explain(spec: &SolverSpec, puzzle: &AnyGrid) -> (Vec<Step>, Outcome<Puzzle>) {
    let mut steps = Vec::new();
    let outcome = spec.explainer().unwrap().explain(puzzle, &task(), |step| {
        steps.push(step.clone());
        Ok::<(), ()>(())
    });
    (steps, outcome.unwrap())
}

#[test]
fn the_explained_guesses_are_the_solvers() {
    let puzzles = puzzles();
    for spec in solvers() {
        for puzzle in &puzzles {
            let (steps, explained) = explain(&spec, puzzle);
            let timed = match puzzle {
                AnyGrid::Classic(grid) => spec.build().solve(grid, &task()).convert(),
                AnyGrid::Shaped(it) => spec.build_for_shapes().unwrap().solve(it, &task()),
            };
            let guesses = steps.iter().filter(|step| step.kind == StepKind::Guess).count() as u64;
            assert_eq!(
                (guesses, explained.solution(), explained.halt()),
                (timed.guesses(), timed.solution(), timed.halt()),
                "{spec:?} on {puzzle}"
            );
        }
    }
}

#[test]
fn a_solvers_steps_are_the_digits_that_its_explanation_places() {
    let puzzles = puzzles();
    for spec in solvers() {
        for puzzle in &puzzles {
            let (steps, _) = explain(&spec, puzzle);
            let timed = match puzzle {
                AnyGrid::Classic(grid) => spec.build().solve(grid, &task()).convert(),
                AnyGrid::Shaped(it) => spec.build_for_shapes().unwrap().solve(it, &task()),
            };
            // Unwatched, `logic` places singles in bulk, and so may see a dead end sooner or later.
            if spec.name() != "logic" || timed.guesses() == 0 && timed.solutions() == 1 {
                let placed = steps.iter().filter(|step| step.placement.is_some()).count() as u64;
                assert_eq!(timed.steps(), Some(placed), "{spec:?} on {puzzle}");
            }
        }
    }
}

#[test]
fn a_search_takes_a_step_for_each_blank_and_more_only_by_guessing() {
    for name in ["logic", "dlx", "mrv"] {
        let mut solver = name.parse::<SolverSpec>().unwrap().build();
        for grid in minimal(40) {
            let outcome = solver.solve(&grid, &Task::default());
            let (blanks, steps) = (81 - grid.clue_count() as u64, outcome.steps().unwrap());
            assert!(steps <= blanks * (outcome.guesses() + 1), "{name} on {grid}");
            assert!(steps >= blanks, "{name} on {grid}");
        }
    }
    for name in ["band", "lanes", "sat", "learn"] {
        let mut solver = name.parse::<SolverSpec>().unwrap().build();
        assert_eq!(solver.solve(&minimal(1)[0], &Task::default()).steps(), None);
    }
}

#[test]
fn the_steps_replay_and_each_is_true_of_its_board() {
    let (puzzles, mut restarts) = (puzzles(), 0);
    for spec in solvers() {
        for puzzle in puzzles.iter().filter(|puzzle| puzzle.clash().is_none()) {
            let (steps, outcome) = explain(&spec, puzzle);
            let Some(first) = steps.first() else { continue };
            let (mut digits, mut candidates) = (puzzle.digits().to_vec(), first.candidates.clone());
            for step in &steps {
                let context = format!("{spec:?} on {puzzle}, step {}: {}", step.number, step.text);
                if let Some(undone) = step.undoes.map(|number| &steps[number as usize - 1]) {
                    (digits, candidates) = (undone.digits.clone(), undone.candidates.clone());
                    assert!(
                        step.kind == StepKind::Restart
                            || undone.placement.as_slice() == step.eliminations
                    );
                }
                assert!((&digits, &candidates) == (&step.digits, &step.candidates), "{context}");
                if step.text.contains("has no candidate left") {
                    let mut cells = digits.iter().zip(&candidates);
                    assert!(cells.any(|cell| cell == (&0, &0)), "{context}");
                }
                if let Some((cell, digit)) = step.placement {
                    let others = std::mem::take(&mut candidates[cell]) ^ 1 << (digit - 1);
                    assert!(others == 0 || !step.text.contains("only candidate"), "{context}");
                    digits[cell] = digit;
                }
                for &(cell, digit) in &step.eliminations {
                    candidates[cell] &= !(1 << (digit - 1));
                }
                restarts += usize::from(step.kind == StepKind::Restart);
            }
            let last = &steps[steps.len() - 1].text;
            match (outcome.solution(), outcome.halt()) {
                (Some(solution), _) => assert_eq!(&digits, solution),
                (None, None) => assert!(last.ends_with("has no solution"), "{spec:?}: {last}"),
                (None, Some(_)) => {}
            }
        }
    }
    assert!(restarts > 0);
}

#[test]
fn an_error_from_the_reader_ends_the_search() {
    let empty = AnyGrid::Classic(ninefold_core::Grid::EMPTY);
    for spec in solvers() {
        let mut calls = 0;
        let result = spec.explainer().unwrap().explain(&empty, &Task::default(), |_| {
            calls += 1;
            Err("closed")
        });
        assert_eq!((result, calls), (Err("closed"), 1), "{spec:?}");
    }
}
