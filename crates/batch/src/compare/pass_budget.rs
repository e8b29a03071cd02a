//! Cuts a pass into time slices, so that its work is spread evenly over the turns of a round.

use std::{ops::Range, time::Duration};

/// This bounds the memory that a time slice's grids and answers take.
pub(super) const MAX_SLICE_PUZZLES: usize = 1 << 17;

/// The puzzles and the time that a pass may use. The pass ends when either runs out.
pub(super) struct PassBudget {
    puzzles: usize,
    time: Duration,
    done: usize,
    pub(super) spent: Duration,
}

/// The work that a solver does without interruption: some positions of a puzzle sequence, and the
/// time after which it starts no more of them.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TimeSlice {
    pub(super) positions: Range<usize>,
    pub(super) allowance: Duration,
}

/// A solver's expected speed, and the fewest puzzles that make a time slice worth timing.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) seconds_per_puzzle: f64,
    pub(super) min_puzzles: usize,
}

impl Pace {
    pub(super) fn puzzles_in(&self, time: Duration) -> usize {
        (time.as_secs_f64() / self.seconds_per_puzzle) as usize
    }
}

impl PassBudget {
    pub(super) fn new(puzzles: usize, time: Duration) -> Self {
        Self { puzzles, time, done: 0, spent: Duration::ZERO }
    }

    /// The next time slice, or `None` once the pass has used the fraction `due` of its puzzles or of
    /// its time.
    pub(super) fn next(&self, due: f64, pace: Pace) -> Option<TimeSlice> {
        let puzzles_due = ((self.puzzles as f64 * due).ceil() as usize).saturating_sub(self.done);
        let time_due = self.time.mul_f64(due).saturating_sub(self.spent);
        if puzzles_due == 0 || (time_due.is_zero() && self.done > 0) {
            return None;
        }
        let count = puzzles_due.min(pace.puzzles_in(time_due)).max(pace.min_puzzles);
        let left = self.puzzles - self.done;
        // A few puzzles left over would make a time slice that is too short to time.
        let count =
            if left < count + pace.min_puzzles / 2 { left } else { count }.min(MAX_SLICE_PUZZLES);
        let ample = Duration::from_secs_f64(2.0 * count as f64 * pace.seconds_per_puzzle);
        let allowance = ample.max(time_due).min(self.time.saturating_sub(self.spent));
        Some(TimeSlice { positions: self.done..self.done + count, allowance })
    }

    pub(super) fn charge(&mut self, puzzles: usize, time: Duration) {
        self.done += puzzles;
        self.spent += time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The puzzles done in each of four turns, by a solver that takes a second for each.
    fn turns(puzzles: usize, seconds: u64, min_puzzles: usize) -> [usize; 4] {
        let mut budget = PassBudget::new(puzzles, Duration::from_secs(seconds));
        [0.25, 0.5, 0.75, 1.0].map(|due| {
            let before = budget.done;
            while let Some(slice) = budget.next(due, Pace { seconds_per_puzzle: 1.0, min_puzzles })
            {
                let done = slice.positions.len();
                budget.charge(done, Duration::from_secs(done as u64));
            }
            budget.done - before
        })
    }

    #[test]
    fn quick_and_slow_solvers_both_work_through_the_whole_round() {
        assert_eq!(turns(100, 1_000_000, 1), [25; 4]);
        assert_eq!(turns(100, 40, 1), [10; 4]);
    }

    #[test]
    fn a_solver_that_needs_long_slices_skips_turns() {
        assert_eq!(turns(100, 1_000_000, 50), [50, 0, 50, 0]);
        assert_eq!(turns(100, 1_000_000, 45), [45, 55, 0, 0]);
    }

    #[test]
    fn every_pass_has_a_puzzle() {
        assert_eq!(turns(100, 0, 1), [1, 0, 0, 0]);
    }
}
