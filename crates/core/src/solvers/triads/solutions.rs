use super::{band, grids::Given, houses::Houses, lanes, trail::Trail};
use crate::{Grid, Outcome, Search, Task, VectorLevel};

/// The guesses in one stretch of search.
const STRETCH: u64 = 2048;

/// Every solution of a puzzle, once each, in constant memory.
///
/// ```
/// use ninefold_core::{Grid, Solutions};
///
/// let puzzle: Grid =
///     "..231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...14..6.2..".parse()?;
/// assert_eq!(Solutions::new(&puzzle).count(), 5);
/// # Ok::<(), ninefold_core::ParseGridError>(())
/// ```
#[derive(Clone)]
pub struct Solutions {
    level: VectorLevel,
    trail: Trail,
}

impl Solutions {
    /// A search that has not begun.
    pub fn new(puzzle: &Grid) -> Self {
        let (level, mut trail) = (VectorLevel::best(), Trail::default());
        band::start(level, &mut trail, Given::Clues(puzzle));
        Self { level, trail }
    }

    /// Searches for a millisecond or so, and passes each solution that it finds to `visit`, in
    /// the iterator's order. Unlike `next`, it leaves the caller free to stop in good time.
    pub fn visit_some(&mut self, mut visit: impl FnMut(Grid)) {
        let mut guesses = 0;
        while guesses < STRETCH && !self.is_exhausted() {
            let outcome = self.find_next();
            outcome.first.into_iter().for_each(&mut visit);
            guesses += outcome.guesses + 1;
        }
    }

    /// Searches for a millisecond or so, and returns the number of solutions that it passed.
    /// This is faster than producing them, and leaves the rest in no particular order.
    pub fn count_some(&mut self) -> u64 {
        match self.find_next().solutions {
            0 => 0,
            _ => 1 + lanes::count_some(self.level, &mut self.trail),
        }
    }

    fn find_next(&mut self) -> Outcome {
        let task = Task::default().with_limit(1).with_max_guesses(STRETCH);
        Search::run(&task, |search| {
            band::explore(self.level, &Houses::NONE, &mut self.trail, search)
        })
    }

    /// Whether there is nothing left to search.
    pub fn is_exhausted(&self) -> bool {
        self.trail.is_empty()
    }

    /// Gives up a part of what is left, for another thread to search. `None` if the search has no
    /// second branch open.
    pub fn split(&mut self) -> Option<Self> {
        self.trail.split().map(|trail| Self { level: self.level, trail })
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        while !self.is_exhausted() {
            if let Some(solution) = self.find_next().first {
                return Some(solution);
            }
        }
        None
    }
}
