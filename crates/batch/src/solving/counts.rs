//! Checks what a solution cannot prove: that there is none, or how many there are.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use ninefold_core::AnyGrid;
use ninefold_results::TaskRecord;
use ninefold_text::{counted, grouped};

use super::{
    answer::{Answer, Failure},
    engine::Terms,
    timed::{TimedSolver, fastest, task_of},
};

/// The check may take so many times the solver's time-out, and at least so long.
const TIMEOUTS: u32 = 10;
const LEAST_TIME: Duration = Duration::from_secs(10);

/// Has the fastest built-in solver count again what another solver has counted.
pub(crate) struct CountCheck {
    terms: Terms,
    /// How the solver says that there is no solution, to follow "it".
    denial: &'static str,
    unsettled: AtomicU64,
}

impl CountCheck {
    pub(crate) fn new(terms: &Terms, denial: &'static str) -> Self {
        Self { terms: terms.clone(), denial, unsettled: AtomicU64::new(0) }
    }

    /// Marks the false counts as wrong. If it is cancelled, it drops the answers that it has not
    /// reached. No clock may be running.
    pub(crate) fn check(&self, puzzles: &[AnyGrid], answers: &mut Vec<Answer>) {
        let limit = self.terms.task.limit;
        let is_unproved = |&index: &usize| {
            let Answer { failure, solution, .. } = &answers[index];
            failure.is_none() && (solution.is_none() || limit > 1)
        };
        let unproved = Vec::from_iter((0..answers.len()).filter(is_unproved));
        let Some(most) = unproved.iter().map(|&index| answers[index].solutions).max() else {
            return;
        };

        // One more solution than was claimed settles the matter.
        let enough = limit.min(most.saturating_add(1));
        let timeout = self.terms.timeout().saturating_mul(TIMEOUTS).max(LEAST_TIME);
        let task = task_of(&TaskRecord::new(enough, Some(timeout), None), &self.terms.cancel);
        let mut solver = TimedSolver::new(&fastest());
        let truths = solver.solve_together(unproved.iter().map(|&index| &puzzles[index]), &task);
        answers.truncate(unproved.get(truths.len()).copied().unwrap_or(usize::MAX));
        for (&index, truth) in unproved.iter().zip(truths) {
            let (said, found) = (answers[index].solutions, truth.solutions);
            let is_settled = truth.failure.is_none();
            if found > said || (found < said && is_settled) {
                let is_exact = is_settled && found < enough;
                answers[index].failure = Some(Failure::Wrong(self.cause(said, found, is_exact)));
            } else if !is_settled {
                self.unsettled.fetch_add(1, Relaxed);
            }
        }
    }

    fn cause(&self, said: u64, found: u64, is_exact: bool) -> String {
        let truth = match found {
            _ if said == 0 => return format!("it {}, but there is a solution", self.denial),
            0 => "is none".into(),
            1 => "is only one".into(),
            _ if is_exact => format!("are {}", grouped(found)),
            _ => format!("are at least {}", grouped(found)),
        };
        format!("it said {}, but there {truth}", counted(said, "solution"))
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let count = Some(self.unsettled.load(Relaxed)).filter(|&count| count > 0)?;
        let puzzles = counted(count, "puzzle");
        Some(format!(
            "its counts are unchecked on {puzzles}, which no built-in solver finished in time"
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ninefold_results::Timing;

    use super::*;

    const ONE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    const FIVE: &str =
        "..231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...14..6.2..";
    const NONE: &str =
        "5.231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...145.6.2..";

    #[test]
    fn every_false_count_is_wrong_and_no_true_one() {
        for (puzzle, limit, said, cause) in [
            (NONE, 1, 0, ""),
            (ONE, 2, 1, ""),
            (FIVE, 3, 3, ""),
            (FIVE, 9, 5, ""),
            (ONE, 1, 0, "it said none, but there is a solution"),
            (NONE, 1, 1, "it said 1 solution, but there is none"),
            (ONE, 2, 2, "it said 2 solutions, but there is only one"),
            (FIVE, 2, 1, "it said 1 solution, but there are at least 2"),
            (FIVE, 9, 6, "it said 6 solutions, but there are 5"),
        ] {
            let task = TaskRecord::new(limit, None, None);
            let terms = Terms {
                task,
                startup: Duration::ZERO,
                limits: Default::default(),
                cancel: Arc::default(),
            };
            let blank = Answer::failed(Failure::GaveUp, 0, Timing::Measured);
            let mut answers = vec![Answer { solutions: said, failure: None, ..blank }];
            CountCheck::new(&terms, "said none")
                .check(&[AnyGrid::Classic(puzzle.parse().unwrap())], &mut answers);
            let expected = (!cause.is_empty()).then(|| Failure::Wrong(cause.into()));
            assert_eq!(answers[0].failure, expected);
        }
    }
}
