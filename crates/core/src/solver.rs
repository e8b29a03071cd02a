use crate::{Grid, Outcome, Task};

/// A way to solve puzzles. A solver may keep memory between puzzles, but its outcome for a
/// puzzle depends on that puzzle and the task alone.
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
pub trait Solver: Send {
    /// Solves one puzzle. A puzzle whose clues clash has no solution.
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome;

    /// Solves puzzles until the iterator ends, and appends their outcomes in the same order.
    ///
    /// A solver takes a puzzle only when it is ready for one, so the caller is free to hand the
    /// rest to another thread.
    fn solve_each(
        &mut self,
        puzzles: &mut dyn Iterator<Item = &Grid>,
        task: &Task<'_>,
        outcomes: &mut Vec<Outcome>,
    ) {
        outcomes.extend(puzzles.map(|puzzle| self.solve(puzzle, task)));
    }

    /// Solves a slice of puzzles.
    fn solve_all(&mut self, puzzles: &[Grid], task: &Task<'_>) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(puzzles.len());
        self.solve_each(&mut puzzles.iter(), task, &mut outcomes);
        outcomes
    }

    /// Whether the solver works on several puzzles at once, so that no clock can time one alone.
    fn is_batched(&self) -> bool {
        false
    }
}
