use crate::{Grid, Outcome, Puzzle, Sudoku, Task};

/// A way to solve puzzles: classic ones, or as `Solver<Puzzle>` those of any shape. A solver may keep
/// memory between puzzles, but its outcome for a puzzle depends on that puzzle and the task alone.
///
/// A solver of your own gets its [`Outcome`] from [`Search`](crate::Search). This one tries every
/// digit in the first blank cell:
///
/// ```
/// use std::ops::ControlFlow;
/// use ninefold_core::{Grid, Outcome, Search, Solver, Task};
///
/// struct Mine;
///
/// impl Solver for Mine {
///     fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
///         Search::run(task, |search| fill(*puzzle, search))
///     }
/// }
///
/// fn fill(grid: Grid, search: &mut Search<'_>) -> ControlFlow<()> {
///     if grid.clash().is_some() {
///         return ControlFlow::Continue(());
///     }
///     let Some(blank) = grid.digits().iter().position(|&digit| digit == 0) else {
///         return search.found(|| grid);
///     };
///     (1..=9).try_for_each(|digit| {
///         search.guess()?;
///         let mut digits = *grid.digits();
///         digits[blank] = digit;
///         fill(Grid::from_digits(digits).unwrap(), search)
///     })
/// }
///
/// assert_eq!(Mine.solve(&Grid::EMPTY, &Task::default()).solutions(), 2);
/// ```
pub trait Solver<P: Sudoku = Grid>: Send {
    /// Solves one puzzle. A puzzle whose clues clash has no solution.
    fn solve(&mut self, puzzle: &P, task: &Task<'_>) -> Outcome<P>;

    /// Solves puzzles until the iterator ends, and appends their outcomes in the same order.
    ///
    /// A solver takes a puzzle only when it is ready for one, so the caller is free to hand the
    /// rest to another thread.
    fn solve_each(
        &mut self,
        puzzles: &mut dyn Iterator<Item = &P>,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome<P>>,
    ) {
        outcomes.extend(puzzles.map(|puzzle| self.solve(puzzle, task)));
    }

    /// Solves a slice of puzzles.
    fn solve_all(&mut self, puzzles: &[P], task: &Task<'_>) -> Vec<Outcome<P>> {
        let mut outcomes = Vec::with_capacity(puzzles.len());
        self.solve_each(&mut puzzles.iter(), task, &mut outcomes);
        outcomes
    }

    /// Whether the solver works on several puzzles like this one at once, so that no clock can time one alone.
    fn is_batched(&self, _puzzle: &P) -> bool {
        false
    }
}

/// Gives classic grids to a solver that has code only for the general type.
pub(crate) struct General<S>(pub(crate) S);

impl<S: Solver<Puzzle>> Solver for General<S> {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        self.0.solve(&puzzle.into(), task).convert()
    }
}
