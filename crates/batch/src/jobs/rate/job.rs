//! The work on one run of records: find each status, rate the unique puzzles, format.

use ninefold_core::{Difficulty, Grid, Rating, Task, Technique};

use super::summary::Tally;
use crate::{
    input::Record,
    output::CsvRow,
    pipeline::{Claim, Job},
    results::Status,
    runner::Context,
    solving::{Answer, Failure, TaskRecord, TimedSolver, Verdict},
    sources::{Batch, KeptColumns, Source},
};

/// Records whose statuses are found together: enough for the vector lanes, and few enough that
/// other threads can still take over slow puzzles.
const HANDFUL: usize = 32;

pub(super) struct RateJob<'a> {
    record: TaskRecord,
    task: Task<'a>,
    sources: Vec<Source>,
    kept: KeptColumns,
}

impl<'a> RateJob<'a> {
    pub(super) fn new(
        record: TaskRecord,
        sources: &[Source],
        kept: KeptColumns,
        context: &'a Context,
    ) -> Self {
        Self { task: record.to_task(&context.cancel), record, sources: sources.into(), kept }
    }

    /// `None` if the job was cancelled.
    fn rate(&self, puzzle: &Grid, answer: &Answer) -> Option<(Verdict, Option<Rating>)> {
        let verdict = answer.judge(puzzle, &self.record);
        if verdict.status != Status::Unique {
            return Some((verdict, None));
        }
        match Rating::of(puzzle, &self.task) {
            Ok(rating) => Some((verdict, Some(rating))),
            Err(halt) => Some((Failure::of(halt)?.verdict(&self.record), None)),
        }
    }
}

impl Job<Batch> for RateJob<'_> {
    type Worker = TimedSolver;
    type Note = Tally;

    fn worker(&self) -> TimedSolver {
        TimedSolver::fastest()
    }

    fn work(
        &self,
        solver: &mut TimedSolver,
        batch: &Batch,
        claim: &mut Claim<'_>,
        output: &mut Vec<u8>,
    ) -> Tally {
        let source = &self.sources[batch.source];
        let (mut tally, mut handful, mut kept) = (Tally::default(), Vec::new(), Vec::new());
        loop {
            handful.clear();
            handful.extend(claim.by_ref().take(HANDFUL).map(|index| batch.records.get(index)));
            let puzzles = handful.iter().filter_map(|record| record.puzzle().ok());
            let mut answers = solver.solve(puzzles, &self.task).iter();
            for &record in &handful {
                let rated = match record.puzzle() {
                    Ok(puzzle) => answers.next().and_then(|answer| self.rate(puzzle, answer)),
                    Err(cause) => Some((Verdict::malformed(cause), None)),
                };
                let Some((verdict, rating)) = rated else { return tally };
                self.kept.fill(&mut kept, batch.source, record);
                kept.iter().fold(row(source, record, &verdict, rating, output), CsvRow::text).end();
                tally.add(&verdict, rating, || source.place(record.line()));
                claim.vouch(tally.rows() as usize);
            }
            if handful.len() < HANDFUL {
                return tally;
            }
        }
    }
}

/// Writes our columns, and leaves the row open for more.
fn row<'a>(
    source: &Source,
    record: Record<'_>,
    verdict: &Verdict,
    rating: Option<Rating>,
    output: &'a mut Vec<u8>,
) -> CsvRow<'a> {
    let puzzle = record.puzzle().ok();
    CsvRow(output)
        .text(source.input.dataset())
        .number(record.line())
        .text(record.id())
        .plain(verdict.status.name())
        .number(puzzle.map(|puzzle| puzzle.clue_count() as u64))
        .grid(puzzle)
        .plain(rating.map_or("", |rating| rating.grade().difficulty().name()))
        .plain(rating.map_or("", hardest_technique))
        .plain(rating.map_or(String::new(), |rating| rating.effort().to_string()))
        .text(&verdict.error)
}

fn hardest_technique(rating: Rating) -> &'static str {
    let grade = rating.grade();
    let otherwise = if grade.difficulty() == Difficulty::Easy { "none" } else { "guess" };
    grade.hardest_technique().map_or(otherwise, Technique::name)
}
