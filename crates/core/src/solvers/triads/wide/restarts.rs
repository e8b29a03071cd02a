//! When to start again. A bad early guess can hide many solutions behind a huge dead tree. But a
//! search that backs up to near its root is on its way to a proof, and is left alone.

const FIRST_RUN: u32 = 50;
/// A dead end with at most so many guesses standing is near the root.
const NEAR_THE_ROOT: usize = 4;

pub(super) struct GrowingRestarts {
    pub(super) dead_ends: u32,
    run: u32,
    end_of_run: u32,
    /// The fewest guesses that stood at a dead end of this run.
    least_height: usize,
}

impl Default for GrowingRestarts {
    fn default() -> Self {
        Self { dead_ends: 0, run: FIRST_RUN, end_of_run: FIRST_RUN, least_height: usize::MAX }
    }
}

impl GrowingRestarts {
    /// Whether to start again after a dead end with so many guesses standing.
    #[inline(always)]
    pub(super) fn note_dead_end(&mut self, height: usize) -> bool {
        self.dead_ends += 1;
        self.least_height = self.least_height.min(height);
        if self.dead_ends < self.end_of_run {
            return false;
        }
        self.run += self.run / 2;
        self.end_of_run += self.run;
        std::mem::replace(&mut self.least_height, usize::MAX) > NEAR_THE_ROOT
    }
}
