//! The reasoning solver is sound, its steps tell the whole story, and its ratings are stable.

use std::{collections::BTreeSet, convert::Infallible, sync::LazyLock};

use ninefold_core::{
    AnyGrid, Difficulty, Grade, Grid, Halt, Lanes, Outcome, Random, Rating, Solver, SolverSpec,
    Step, StepKind, Task, Technique, Techniques, Transform,
};
use proptest::prelude::*;

use crate::oracle;

fn logic(techniques: Techniques) -> SolverSpec {
    format!("logic:{techniques}").parse().unwrap()
}

fn steps(techniques: Techniques, puzzle: &Grid) -> (Vec<Step>, Outcome) {
    let (mut steps, explainer) = (Vec::new(), logic(techniques).explainer().unwrap());
    let Ok(outcome) = explainer.explain(&AnyGrid::Classic(*puzzle), &Task::default(), |step| {
        steps.push(step.clone());
        Ok::<_, Infallible>(())
    });
    (steps, outcome.convert())
}

fn without(puzzle: &Grid, cell: usize) -> Grid {
    let mut digits = *puzzle.digits();
    digits[cell] = 0;
    Grid::from_digits(digits).unwrap()
}

/// Random puzzles from which no clue can be taken: about half need more than singles.
static MINIMAL: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let random = &mut Random::new(5, 0);
    let full: Vec<_> = oracle::verdicts().iter().filter_map(|verdict| verdict.solution).collect();
    let solver = &mut logic(Techniques::SINGLES).build();
    let mut minimal = |solution: &Grid| {
        let mut cells: Vec<_> = (0..81).collect();
        random.shuffle(&mut cells);
        cells.into_iter().fold(*solution, |puzzle, cell| {
            let fewer = without(&puzzle, cell);
            if solver.solve(&fewer, &Task::default()).solutions() == 1 { fewer } else { puzzle }
        })
    };
    full.iter().cycle().take(600).map(&mut minimal).collect()
});

fn any_techniques() -> impl Strategy<Value = Techniques> {
    prop::sample::subsequence(Technique::ALL, 0..=Technique::ALL.len())
        .prop_map(Techniques::from_iter)
}

/// Checks the steps before the first guess, and returns their kinds. The oracle is
/// asked for a solution that uses each removed candidate, so it covers any number of solutions.
fn assert_sound(techniques: Techniques, puzzle: &Grid) -> BTreeSet<StepKind> {
    let (mut steps, _) = steps(techniques, puzzle);
    steps.truncate(
        steps.iter().position(|step| step.kind == StepKind::Guess).unwrap_or(steps.len()),
    );
    let mut ruled_out: Vec<_> = steps.iter().flat_map(|step| step.eliminations.clone()).collect();
    for (cell, digit) in steps.iter().filter_map(|step| step.placement) {
        ruled_out.extend((1..10).filter(|&other| other != digit).map(|other| (cell, other)));
    }
    assert_eq!(oracle::solution_with_any(puzzle, &ruled_out), None, "{techniques} on {puzzle}");
    steps.iter().map(|step| step.kind).collect()
}

#[test]
fn every_technique_is_sound_with_one_solution_and_with_several() {
    for &technique in Technique::ALL {
        let techniques = Techniques::SINGLES.with(technique);
        let loosened = MINIMAL.iter().map(|grid| without(grid, grid.clues().next().unwrap().0));
        for puzzles in [MINIMAL.clone(), loosened.collect()] {
            let uses_it = |puzzle: &&Grid| {
                let (steps, _) = steps(techniques, puzzle);
                let mut certain = steps.iter().take_while(|step| step.depth == 0);
                certain.any(|step| step.kind == StepKind::Deduction(technique))
            };
            let cases: Vec<_> = puzzles.iter().filter(uses_it).take(4).collect();
            assert_eq!(cases.len(), 4, "too few puzzles use {technique}");
            for puzzle in cases {
                assert!(assert_sound(techniques, puzzle).contains(&StepKind::Deduction(technique)));
            }
        }
    }
}

#[test]
fn equivalent_puzzles_have_the_same_grade() {
    let random = &mut Random::new(6, 0);
    let mut classes = BTreeSet::new();
    for puzzle in MINIMAL.iter() {
        let grade = Grade::of(puzzle);
        classes.insert(grade.difficulty());
        for _ in 0..5 {
            assert_eq!(Grade::of(&Transform::random(random).apply(puzzle)), grade, "{puzzle}");
        }
    }
    assert!(classes.iter().eq(Difficulty::ALL), "{classes:?}");
}

#[test]
fn the_hardest_technique_is_the_first_that_spares_all_guessing() {
    for puzzle in MINIMAL.iter() {
        let enough = Technique::ALL.iter().copied().find(|&last| {
            let on: Techniques = Techniques::ALL.iter().filter(|&other| other <= last).collect();
            logic(on).build().solve(puzzle, &Task::default().with_max_guesses(0)).halt().is_none()
        });
        assert_eq!(Grade::of(puzzle).hardest_technique(), enough, "{puzzle}");
        assert_eq!(Grade::of(puzzle).difficulty() == Difficulty::Extreme, enough.is_none());
    }
}

#[test]
fn reasoning_finishes_only_puzzles_with_one_solution() {
    for verdict in oracle::verdicts().iter().filter(|verdict| verdict.solutions != Some(1)) {
        assert_eq!(Grade::of(&verdict.puzzle).difficulty(), Difficulty::Extreme);
    }
}

#[test]
fn effort_is_the_mean_of_guesses_over_eight_equivalents() {
    let (task, solver) = (Task::default(), &mut logic(Techniques::SINGLES).build());
    for puzzle in &MINIMAL[..100] {
        let equivalents = (0..8).map(|i| Transform::random(&mut Random::new(0, i)).apply(puzzle));
        let guesses: u64 = equivalents.map(|grid| solver.solve(&grid, &task).guesses()).sum();
        assert_eq!(Rating::of(puzzle, &task).unwrap().effort(), guesses as f64 / 8.0);
    }
}

#[test]
fn effort_is_pinned_and_obeys_the_budget() {
    let puzzle: Grid =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
            .parse()
            .unwrap();
    assert_eq!(Rating::of(&puzzle, &Task::default()).unwrap().effort(), 252.25);
    assert_eq!(Rating::of(&puzzle, &Task::default().with_max_guesses(50)), Err(Halt::Guesses));
}

#[test]
fn a_solver_name_chooses_the_techniques() {
    let guesses = |name: &str| {
        let outcomes =
            name.parse::<SolverSpec>().unwrap().build().solve_all(&MINIMAL, &Task::default());
        outcomes.iter().map(Outcome::guesses).sum::<u64>()
    };
    let names = ["logic", "logic:classic", "logic:naked-single+hidden-single", "logic:none"];
    assert!(names.map(guesses).is_sorted_by(|fewer, more| fewer < more));
    assert!("logic:magic".parse::<SolverSpec>().unwrap_err().to_string().contains("x-wing"));
}

#[test]
fn an_error_from_the_reader_ends_the_explanation() {
    let mut seen = 0;
    let explainer = logic(Techniques::ALL).explainer().unwrap();
    let result = explainer.explain(&AnyGrid::Classic(Grid::EMPTY), &Task::default(), |step| {
        seen += 1;
        if step.number == 3 { Err("closed") } else { Ok(()) }
    });
    assert_eq!((result.err(), seen), (Some("closed"), 3));
}

#[test]
fn each_step_starts_from_what_the_steps_before_it_left() {
    type Marks = BTreeSet<(usize, u8)>;
    let marks = |step: &Step| -> Marks {
        let all = (0..81).flat_map(|cell| (1..10).map(move |digit| (cell, digit)));
        all.filter(|&(cell, digit)| step.candidates[cell] >> (digit - 1) & 1 == 1).collect()
    };
    let mut backtracks = 0;
    for puzzle in &MINIMAL[..40] {
        let (steps, outcome) = steps(Techniques::ALL, puzzle);
        assert_eq!(outcome.solution(), Lanes::default().solve(puzzle, &Task::default()).solution());
        let mut left = marks(&steps[0]);
        for step in &steps {
            if let Some(guess) = step.undoes.map(|number| &steps[number as usize - 1]) {
                assert!(
                    guess.kind == StepKind::Guess
                        && guess.placement.as_slice() == step.eliminations
                );
                (left, backtracks) = (marks(guess), backtracks + 1);
            }
            assert_eq!(marks(step), left);
            assert!(step.placement.iter().chain(&step.eliminations).all(|mark| left.remove(mark)));
            left.retain(|mark| step.placement.is_none_or(|(cell, _)| cell != mark.0));
        }
        assert!(left.is_empty());
    }
    assert!(backtracks > 0);
}

proptest! {
    #![proptest_config(oracle::seeded(150))]

    #[test]
    fn no_deduction_removes_a_digit_that_a_solution_uses(
        puzzle in oracle::grids(24..45),
        techniques in any_techniques(),
    ) {
        assert_sound(techniques, &puzzle);
    }

    #[test]
    fn explaining_walks_the_tree_of_solving(
        puzzle in oracle::grids(24..34),
        techniques in any_techniques(),
    ) {
        let solved = logic(techniques).build().solve(&puzzle, &Task::default().with_limit(1));
        prop_assert_eq!(oracle::findings(steps(techniques, &puzzle).1), oracle::findings(solved));
    }

    #[test]
    fn any_set_of_techniques_counts_as_the_oracle_does(
        puzzle in oracle::grids(28..50),
        techniques in any_techniques(),
    ) {
        let outcome = logic(techniques).build().solve(&puzzle, &Task::default().with_limit(6));
        prop_assert_eq!(outcome.solutions(), oracle::solutions(&puzzle, 6).len() as u64);
        prop_assert!(outcome.solution().is_none_or(|grid| puzzle.verify(grid).is_ok()));
    }
}
