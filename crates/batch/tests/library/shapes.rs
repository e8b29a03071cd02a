//! A user's own solver for other shapes.

use std::{fs, ops::ControlFlow, time::Duration};

use ninefold_batch::{Runner, compare, input::Input, results::Status, solve};
use ninefold_core::{Outcome, Puzzle, Search, Shape, Solver, SolverSpec, Task};

const X: &str = "x@12..............\n";

struct Mine;

impl Solver<Puzzle> for Mine {
    fn solve(&mut self, puzzle: &Puzzle, task: &Task<'_>) -> Outcome<Puzzle> {
        Search::run(task, |search| fill(puzzle.shape(), puzzle.digits().collect(), search))
    }
}

fn fill(shape: &Shape, digits: Vec<u8>, search: &mut Search<'_, Puzzle>) -> ControlFlow<()> {
    if Puzzle::from_digits(shape, &digits).unwrap().clash().is_some() {
        return ControlFlow::Continue(());
    }
    let Some(blank) = digits.iter().position(|&digit| digit == 0) else {
        return search.found(|| digits);
    };
    (1..=shape.side() as u8).try_for_each(|digit| {
        search.guess()?;
        let mut digits = digits.clone();
        digits[blank] = digit;
        fill(shape, digits, search)
    })
}

/// Reports these digits as the solution, or panics if there are none.
struct Faulty(&'static [u8]);

impl Solver<Puzzle> for Faulty {
    fn solve(&mut self, _: &Puzzle, task: &Task<'_>) -> Outcome<Puzzle> {
        assert!(!self.0.is_empty());
        Search::run(task, |search| search.found(|| self.0.to_vec()))
    }

    fn is_batched(&self, _: &Puzzle) -> bool {
        true
    }
}

fn input(text: &str) -> [Input; 1] {
    [Input::from_bytes("puzzles", text.into())]
}

fn solve_with(solver: SolverSpec, text: &str) -> Result<solve::Summary, ninefold_batch::Error> {
    let folder = tempfile::tempdir().unwrap();
    let mut options = solve::Options::new(solver);
    options.output = Some(folder.path().join("rows.csv"));
    solve::solve(&input(text), &options, &Runner::new(None).unwrap())
}

#[test]
fn it_is_raced() {
    let folder = tempfile::tempdir().unwrap();
    let solvers = [SolverSpec::for_shapes("mine", |_| true, || Mine), "dlx".parse().unwrap()];
    let mut options = compare::Options::new(solvers, folder.path());
    options.budget = Some(Duration::from_millis(100));
    let summary = compare::compare(&input(X), &options, &Runner::new(None).unwrap()).unwrap();
    let rows = fs::read_to_string(folder.path().join("results.csv")).unwrap();
    assert!(summary.is_clean() && rows.contains(",mine,1,multiple,"), "{rows}");
}

#[test]
fn it_gets_only_the_shapes_that_it_takes() {
    let only = |takes| SolverSpec::for_shapes("mine", takes, || Mine);
    let classic = format!("{:.<81}\n", "1");
    assert!(solve_with(only(|it| it.side() == 4), X).unwrap().is_clean());
    assert!(solve_with(only(|it| it.side() == 4), &classic).is_err());
    assert!(solve_with(only(|it| it.side() == 9), X).is_err());
    assert!(solve_with(only(|it| it.side() == 9), &classic).unwrap().is_clean());
}

#[test]
fn a_panic_or_digits_that_are_no_grid_give_a_wrong_row() {
    for digits in [&[][..], &[1; 3], &[99; 16], &[99; 81]] {
        for text in [X, &format!("{:.<81}\n", "1")] {
            let solver = SolverSpec::for_shapes("faulty", |_| true, move || Faulty(digits));
            assert_eq!(solve_with(solver, text).unwrap().count(Status::Wrong), 1, "{digits:?}");
        }
    }
}
