//! Finds puzzles that only look slow, because of an interrupt or a cold cache, and times them again.
//! The system's counters do not show such delays.

use std::cmp::Reverse;

use super::answer::Answer;

/// Among fewer puzzles, timing one again would add much to the work.
const MIN_PUZZLES: usize = 64;
/// A puzzle that took longer than this, with more guesses than the mean, is really hard. It is not
/// solved twice.
const MAX_RETIMED_NS: u64 = 500_000;
/// A group of puzzles seldom meets more interrupts than this.
const MAX_OUTLIERS: usize = 8;

/// The slowest of a group of puzzles. The solver's work must depend on the puzzle alone.
pub(super) struct Outliers<P> {
    /// A time, its answer's index and its puzzle, slowest first.
    slowest: Vec<(u64, usize, P)>,
    /// The time that a puzzle must exceed to enter `slowest`.
    threshold_ns: u64,
    guesses: u64,
}

impl<P> Outliers<P> {
    pub(super) fn new() -> Self {
        Self { slowest: Vec::new(), threshold_ns: 0, guesses: 0 }
    }

    /// Considers the last of `answers`, which must be the answer to `puzzle`.
    #[inline]
    pub(super) fn note(&mut self, answers: &[Answer], puzzle: P) {
        let Some(&Answer { time_ns, guesses: Some(guesses), failure: None, .. }) = answers.last()
        else {
            return;
        };
        self.guesses += guesses;
        if time_ns > self.threshold_ns
            && (time_ns < MAX_RETIMED_NS || guesses <= self.guesses / answers.len() as u64)
        {
            self.slowest.push((time_ns, answers.len() - 1, puzzle));
            self.slowest.sort_by_key(|slow| Reverse(slow.0));
            self.slowest.truncate(MAX_OUTLIERS);
            self.threshold_ns = self.slowest.get(MAX_OUTLIERS - 1).map_or(0, |last| last.0);
        }
    }

    /// Times the puzzles again, slowest first, until a new time is not under half of the old one. A
    /// smaller gain may be due to the caches and the branch predictor, so it is not kept.
    pub(super) fn retime(
        self,
        answers: &mut [Answer],
        mut time_again: impl FnMut(P) -> Option<u64>,
    ) {
        if answers.len() < MIN_PUZZLES {
            return;
        }
        for (first_ns, index, puzzle) in self.slowest {
            match time_again(puzzle) {
                Some(time_ns) if time_ns < first_ns / 2 => answers[index].time_ns = time_ns,
                _ => return,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_results::Timing;

    use super::*;
    use crate::solving::Failure;

    /// The last of a hundred puzzles have these guesses, first times and true times, and the others
    /// are quick. Returns their times afterwards, and the true times of those that were timed again.
    fn retimed<const N: usize>(last: [(u64, u64, u64); N]) -> (Vec<u64>, Vec<u64>) {
        let (mut outliers, mut answers, mut again) = (Outliers::new(), Vec::new(), Vec::new());
        for (guesses, first_ns, true_ns) in [(0, 100, 100); 100].into_iter().skip(N).chain(last) {
            let blank = Answer::failed(Failure::GaveUp, first_ns, Timing::Measured);
            answers.push(Answer { guesses: Some(guesses), failure: None, ..blank });
            outliers.note(&answers, true_ns);
        }
        outliers.retime(&mut answers, |true_ns| Some(true_ns).inspect(|&it| again.push(it)));
        (answers[100 - N..].iter().map(|answer| answer.time_ns).collect(), again)
    }

    #[test]
    fn easy_puzzles_that_met_a_pause_are_not_the_slowest() {
        let puzzles = [(0, 9000, 120), (40, 5000, 3500), (0, 3_000_000, 90)];
        assert_eq!(retimed(puzzles), (vec![120, 5000, 90], vec![90, 120, 3500]));
    }

    #[test]
    fn a_hard_puzzle_is_not_solved_twice() {
        let puzzles = [(90_000, 8_000_000, 8_000_000), (3, 400, 400)];
        assert_eq!(retimed(puzzles), (vec![8_000_000, 400], vec![400]));
    }
}
