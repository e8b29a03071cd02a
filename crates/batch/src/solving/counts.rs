//! Checks the claims that a solution cannot prove: that a puzzle has none, or how many it has.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use ninefold_core::AnyGrid;
use ninefold_results::TaskRecord;
use ninefold_text::{counted, grouped};

use super::{
    answer::{Answer, Failure},
    engine::EngineConfig,
    timed::{TimedSolver, fastest, task_of},
};

/// The check's time-out for a puzzle is this multiple of the solver's, but at least `MIN_TIMEOUT`.
const TIMEOUT_FACTOR: u32 = 10;
const MIN_TIMEOUT: Duration = Duration::from_secs(10);

/// Checks a solver's counts of solutions against those of the fastest built-in solver.
pub(crate) struct CountCheck {
    config: EngineConfig,
    /// How this solver reports that there is no solution, such as "said no solution".
    no_solution_phrase: &'static str,
    /// The number of puzzles on which the check itself timed out.
    unsettled: AtomicU64,
}

impl CountCheck {
    pub(crate) fn new(config: &EngineConfig, no_solution_phrase: &'static str) -> Self {
        Self { config: config.clone(), no_solution_phrase, unsettled: AtomicU64::new(0) }
    }

    /// Marks the answers with a false count as wrong. If the job is cancelled, the answers that were
    /// not yet checked are removed. Do not call it while a solver is being timed.
    pub(crate) fn check(&self, puzzles: &[AnyGrid], answers: &mut Vec<Answer>) {
        let limit = self.config.task.limit;
        let is_unproved = |&index: &usize| {
            let Answer { failure, solution, .. } = &answers[index];
            failure.is_none() && (solution.is_none() || limit > 1)
        };
        let unproved = Vec::from_iter((0..answers.len()).filter(is_unproved));
        let Some(most) = unproved.iter().map(|&index| answers[index].solutions).max() else {
            return;
        };

        // Finding one more solution than was claimed is enough to refute a count.
        let enough = limit.min(most.saturating_add(1));
        let timeout = self.config.timeout().saturating_mul(TIMEOUT_FACTOR).max(MIN_TIMEOUT);
        let task = task_of(&TaskRecord::new(enough, Some(timeout), None), &self.config.cancel);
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
            _ if said == 0 => {
                return format!("it {}, but there is a solution", self.no_solution_phrase);
            }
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
            let config = EngineConfig {
                task,
                startup: Duration::ZERO,
                limits: Default::default(),
                cancel: Arc::default(),
            };
            let blank = Answer::failed(Failure::GaveUp, 0, Timing::Measured);
            let mut answers = vec![Answer { solutions: said, failure: None, ..blank }];
            CountCheck::new(&config, "said none")
                .check(&[AnyGrid::Classic(puzzle.parse().unwrap())], &mut answers);
            let expected = (!cause.is_empty()).then(|| Failure::Wrong(cause.into()));
            assert_eq!(answers[0].failure, expected);
        }
    }
}
