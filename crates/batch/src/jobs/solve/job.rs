//! The work on one run of records: solve, check, format.

use ninefold_core::{SolverSpec, Task};

use super::{Format, Options, summary::Tally};
use crate::{
    Shard,
    output::CsvRow,
    pipeline::{Claim, Job},
    rows::{Origin, Row},
    runner::Context,
    solving::{TaskRecord, TimedSolver, Verdict},
    sources::{Batch, KeptColumns, Source},
};

/// Lanes idle at the end of every piece, so a batched solver needs many puzzles for each lane.
const LEAST_BATCH: usize = 256;

pub(super) struct SolveJob<'a> {
    solver: SolverSpec,
    record: TaskRecord,
    task: Task<'a>,
    format: Format,
    kept: KeptColumns,
    sources: Vec<(Source, Origin)>,
    shard: Shard,
    /// The shard's records before this ordinal have a row from an earlier run.
    first_new: u64,
    least_piece: usize,
}

impl<'a> SolveJob<'a> {
    pub(super) fn new(
        options: &Options,
        record: TaskRecord,
        format: Format,
        kept: KeptColumns,
        sources: &[Source],
        rows_written: u64,
        context: &'a Context,
    ) -> Self {
        let (solver, shard) = (&options.solver, options.shard.unwrap_or(Shard::WHOLE));
        let origin = |source: &Source| Origin::new(source.input.dataset(), solver.name(), 1);
        Self {
            solver: solver.clone(),
            task: record.to_task(&context.cancel),
            record,
            format,
            kept,
            sources: sources.iter().map(|source| (source.clone(), origin(source))).collect(),
            shard,
            first_new: shard.ordinal_after(rows_written),
            least_piece: if solver.build().is_batched() { LEAST_BATCH } else { 1 },
        }
    }
}

impl Job<Batch> for SolveJob<'_> {
    type Worker = TimedSolver;
    type Note = Tally;

    fn worker(&self) -> TimedSolver {
        TimedSolver::new(&self.solver)
    }

    fn least_piece(&self) -> usize {
        self.least_piece
    }

    fn work(
        &self,
        solver: &mut TimedSolver,
        batch: &Batch,
        claim: &mut Claim<'_>,
        output: &mut Vec<u8>,
    ) -> Tally {
        let (source, origin) = &self.sources[batch.source];
        let base = claim.base();
        let needs_row = |index: usize| {
            let ordinal = base + index as u64;
            ordinal >= self.first_new && self.shard.has(ordinal)
        };
        let new = claim.by_ref().filter(|&index| needs_row(index));
        let puzzles = new.filter_map(|index| batch.records.get(index).puzzle().ok());
        let mut answers = solver.solve(puzzles, &self.task).iter();

        let mut tally = Tally::new(batch.source, claim.taken().len());
        let mut kept = Vec::new();
        let with_place = self.sources.len() > 1 || claim.base() > 0 || batch.records.len() > 1;
        for index in claim.taken() {
            if !needs_row(index) {
                tally.skip();
                continue;
            }
            let record = batch.records.get(index);
            let (verdict, attempt) = match record.puzzle() {
                Ok(puzzle) => {
                    let Some(answer) = answers.next() else { break };
                    (answer.judge(puzzle, &self.record), Some((puzzle, answer)))
                }
                Err(cause) => (Verdict::malformed(cause), None),
            };
            let row = Row { origin, line: record.line(), id: record.id(), verdict, attempt };
            tally.add(&row, source);
            self.kept.fill(&mut kept, batch.source, record);
            match self.format {
                Format::Csv => kept.iter().fold(row.csv(output), CsvRow::text).end(),
                Format::Jsonl => row.json(self.kept.names().zip(kept.iter().copied()), output),
                Format::Lines => row.line(output),
                Format::Grid => row.grid(with_place, output),
            }
        }
        claim.vouch(tally.records());
        tally
    }
}
