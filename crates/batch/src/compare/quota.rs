//! Spreads a pass evenly over the turns of its round.

use std::{ops::Range, time::Duration};

/// This bounds the memory that a time slice's grids and answers take.
pub(super) const MOST_IN_A_SLICE: usize = 1 << 17;

/// A pass ends when it has dealt its puzzles or spent its time.
pub(super) struct Quota {
    puzzles: usize,
    time: Duration,
    dealt: usize,
    pub(super) spent: Duration,
}

/// What a solver does at one go.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TimeSlice {
    pub(super) positions: Range<usize>,
    pub(super) allowance: Duration,
}

/// How quickly a solver is expected to work, and the fewest puzzles worth timing at one go.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub(super) seconds_a_puzzle: f64,
    pub(super) least: usize,
}

impl Pace {
    pub(super) fn puzzles_in(&self, time: Duration) -> usize {
        (time.as_secs_f64() / self.seconds_a_puzzle) as usize
    }
}

impl Quota {
    pub(super) fn new(puzzles: usize, time: Duration) -> Self {
        Self { puzzles, time, dealt: 0, spent: Duration::ZERO }
    }

    /// The next time slice, unless the pass has come as far as `due`, a fraction of the whole, in
    /// either puzzles or time.
    pub(super) fn next(&self, due: f64, pace: Pace) -> Option<TimeSlice> {
        let puzzles_due = ((self.puzzles as f64 * due).ceil() as usize).saturating_sub(self.dealt);
        let time_due = self.time.mul_f64(due).saturating_sub(self.spent);
        if puzzles_due == 0 || (time_due.is_zero() && self.dealt > 0) {
            return None;
        }
        let count = puzzles_due.min(pace.puzzles_in(time_due)).max(pace.least);
        let left = self.puzzles - self.dealt;
        // A few puzzles left over would make a time slice that is too short to time.
        let count = if left < count + pace.least / 2 { left } else { count }.min(MOST_IN_A_SLICE);
        let ample = Duration::from_secs_f64(2.0 * count as f64 * pace.seconds_a_puzzle);
        let allowance = ample.max(time_due).min(self.time.saturating_sub(self.spent));
        Some(TimeSlice { positions: self.dealt..self.dealt + count, allowance })
    }

    pub(super) fn charge(&mut self, puzzles: usize, time: Duration) {
        self.dealt += puzzles;
        self.spent += time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The puzzles done in each of four turns, by a solver that takes a second for each.
    fn turns(puzzles: usize, seconds: u64, least: usize) -> [usize; 4] {
        let mut quota = Quota::new(puzzles, Duration::from_secs(seconds));
        [0.25, 0.5, 0.75, 1.0].map(|due| {
            let before = quota.dealt;
            while let Some(slice) = quota.next(due, Pace { seconds_a_puzzle: 1.0, least }) {
                let done = slice.positions.len();
                quota.charge(done, Duration::from_secs(done as u64));
            }
            quota.dealt - before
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
