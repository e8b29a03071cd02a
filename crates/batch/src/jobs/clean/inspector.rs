//! Finds the records whose puzzle is not proper, or whose solution is not right.

use ninefold_core::{Grid, Task};

use super::solutions::Solutions;
use crate::{
    input::Record,
    results::Status,
    runner::Context,
    sieve::{Inspector, Rejection},
    solving::{Answer, TaskRecord, TimedSolver},
    text::printable,
};

pub(super) struct Referee<'a> {
    task: Task<'a>,
    /// For each source.
    solutions: Vec<Solutions>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(solutions: Vec<Solutions>, context: &'a Context) -> Self {
        Self { task: TaskRecord::AMPLE.to_task(&context.cancel), solutions }
    }

    fn judge(
        &self,
        source: usize,
        record: Record<'_>,
        puzzle: &Grid,
        answer: &Answer,
    ) -> Option<Rejection> {
        let verdict = answer.judge(puzzle, &TaskRecord::AMPLE);
        if verdict.status != Status::Unique {
            return Some(Rejection::of(verdict.status, verdict.error));
        }
        let cause = self.solutions[source].flaw(record, puzzle)?;
        Some(Rejection { reason: "bad_solution", cause, is_problem: false })
    }
}

impl Inspector for Referee<'_> {
    type Tools = TimedSolver;

    fn tools(&self) -> TimedSolver {
        TimedSolver::fastest()
    }

    fn inspect(
        &self,
        solver: &mut TimedSolver,
        source: usize,
        records: &[Record<'_>],
    ) -> Option<Vec<Option<Rejection>>> {
        let puzzles = records.iter().filter_map(|record| record.puzzle().ok());
        let mut answers = solver.solve(puzzles, &self.task).iter();
        let judge = |&record: &Record<'_>| match record.puzzle() {
            Ok(puzzle) => answers.next().map(|answer| self.judge(source, record, puzzle, answer)),
            Err(_) => Some(None),
        };
        records.iter().map(judge).collect()
    }

    fn description(&self) -> String {
        let mut places: Vec<_> = self.solutions.iter().map(|it| &*it.description).collect();
        places.dedup();
        match places.is_empty() {
            true => String::new(),
            false => format!("Answers  {}\n", printable(&places.join("; "))),
        }
    }
}
