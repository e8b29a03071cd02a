//! A worker's loop: it solves a handful of records, checks the answers, and encodes their rows.

use std::{mem, slice, sync::Arc};

use ninefold_core::{AnyGrid, SolverSpec, Task};
use ninefold_results::{Name, Verdict};

use super::{
    engines::WorkerEngines,
    job::{Checked, Item, Job, LEAST_BATCH, Part, Settings},
    problems::Problems,
    sources::{Batch, Unparsed},
};
use crate::{
    clock::Elapsed,
    pipeline::{Chunk, Claim},
    solving::{Answer, TimedSolver},
};

/// A piece ends at this many bytes, so that memory does not grow with a record's copies.
const PIECE_BYTES: usize = 4 << 20;

/// The fewest records that are worth a piece of their own, for inputs like these.
pub(super) fn least_piece<'a>(
    settings: &Settings,
    mut examples: impl Iterator<Item = &'a AnyGrid>,
) -> usize {
    let is_batched = examples.all(|example| {
        let spec = settings.solver.for_puzzles_like(example);
        spec.is_some_and(|spec| TimedSolver::new(&spec).batches(example))
    });
    if is_batched { LEAST_BATCH.min(settings.handful) } else { 1 }
}

/// A chunk of records, each with this many items.
pub(super) fn copied(chunk: Unparsed, copies: usize) -> Chunk<impl FnOnce() -> (Arc<Batch>, u64)> {
    // Text without a record reaches the sink too, which may have to write it again.
    let (count, way) = ((chunk.chunk.len() * copies).max(1), chunk.way);
    let unpack = || {
        let batch = Arc::new(chunk.parse());
        let bytes = batch.records.size() as u64;
        (batch, bytes)
    };
    Chunk { count, way, unpack }
}

pub(super) struct Driver<'a, J, E> {
    pub(super) settings: &'a Settings,
    pub(super) task: Task<'a>,
    /// The rows before this ordinal are an earlier run's.
    pub(super) first_new: u64,
    pub(super) job: &'a J,
    pub(super) encode: E,
}

/// What a worker solves with. A single built-in solver follows the shape of the input in hand.
pub(super) enum WorkerSolver<'a> {
    BuiltIn(Option<(Name, Box<TimedSolver>)>),
    Engines(WorkerEngines<'a>),
}

impl WorkerSolver<'_> {
    /// The solvers' names, and for each puzzle an answer from each.
    fn solve<'p>(
        &mut self,
        (asked, batch): (&SolverSpec, &Batch),
        puzzles: impl Iterator<Item = &'p AnyGrid>,
        task: &Task<'_>,
    ) -> (&[Name], &[Answer]) {
        let held = match self {
            Self::Engines(engines) => return engines.solve(puzzles),
            Self::BuiltIn(held) => held,
        };
        let spec = asked.for_puzzles_like(&batch.source.plan.example).expect("the run has checked");
        held.take_if(|(name, _)| name.as_str() != spec.name());
        let (name, solver) =
            held.get_or_insert_with(|| (Name::new(spec.name()), TimedSolver::new(&spec).into()));
        (slice::from_ref(name), solver.solve(puzzles, task))
    }

    fn take_elapsed(&mut self) -> Elapsed {
        match self {
            Self::BuiltIn(held) => held.as_mut().map(|it| it.1.take_elapsed()).unwrap_or_default(),
            Self::Engines(engines) => mem::take(&mut engines.elapsed),
        }
    }
}

pub(super) struct Done<T> {
    pub(super) batch: Arc<Batch>,
    pub(super) first: usize,
    /// Whether it is its batch's first piece.
    pub(super) is_first: bool,
    pub(super) rows: u64,
    pub(super) gathered: T,
    pub(super) problems: Problems,
    pub(super) elapsed: Elapsed,
}

impl<J: Job, E> Driver<'_, J, E> {
    /// `None` if another shard or an earlier run has the row.
    #[inline]
    fn item<'a>(&self, batch: &'a Batch, index: usize) -> Option<Item<'a>> {
        let Settings { copies, shard, .. } = *self.settings;
        let ordinal = batch.first * copies as u64 + index as u64;
        let is_ours = ordinal >= self.first_new && shard.is_none_or(|shard| shard.has(ordinal));
        let record = || batch.records.get(if copies == 1 { index } else { index / copies });
        (is_ours && !batch.records.is_empty()).then(|| Item { batch, record: record(), ordinal })
    }

    pub(super) fn work<T: Default>(
        &self,
        solver: &mut WorkerSolver<'_>,
        batch: &Arc<Batch>,
        claim: &mut Claim<'_>,
        bytes: &mut Vec<u8>,
    ) -> Done<T>
    where
        E: for<'a> Fn(Item<'a>, J::Row<'a>, &mut Part<'_, T>),
    {
        let mut part = Part { bytes, gathered: T::default(), problems: Problems::default() };
        let (first, mut rows, mut looks) = (claim.taken().start, 0, Vec::new());
        'piece: while part.bytes.len() < PIECE_BYTES {
            let start = claim.taken().end;
            // The solver pulls the records one by one, so that others can take over the rest.
            let items =
                claim.by_ref().take(self.settings.handful).filter_map(|at| self.item(batch, at));
            let puzzles = items.filter_map(|item| {
                let (look, needs_solving) = self.job.look(item);
                looks.push((look, needs_solving));
                item.record.puzzle().ok().filter(|_| needs_solving)
            });
            let (names, answers) =
                solver.solve((&self.settings.solver, batch), puzzles, &self.task);
            let mut answers = answers.iter();
            let mut looks = looks.drain(..);
            for index in start..claim.taken().end {
                if let Some(item) = self.item(batch, index) {
                    let Some((mut look, was_solved)) = looks.next() else { break 'piece };
                    for named in names.iter().enumerate() {
                        let look = (mem::take(&mut look), was_solved);
                        let Some(row) = self.row(item, look, named, &mut answers) else {
                            break 'piece;
                        };
                        (self.encode)(item, row, &mut part);
                        rows += 1;
                    }
                }
                claim.mark_done(index + 1 - first);
            }
            if claim.taken().end - start < self.settings.handful {
                break;
            }
        }
        let Part { gathered, problems, .. } = part;
        Done {
            batch: Arc::clone(batch),
            first: first / self.settings.copies,
            is_first: first == 0,
            rows,
            gathered,
            problems,
            elapsed: solver.take_elapsed(),
        }
    }

    /// `None` if the job was cancelled before the row could be made.
    #[inline]
    fn row<'a>(
        &'a self,
        item: Item<'a>,
        (look, was_solved): (J::Look, bool),
        (place, solver): (usize, &'a Name),
        answers: &mut impl Iterator<Item = &'a Answer>,
    ) -> Option<J::Row<'a>> {
        let (verdict, measurement) = match item.record.puzzle() {
            Err(cause) => (Verdict::malformed(cause), None),
            Ok(_) if !was_solved => return self.job.row(item, look, None),
            Ok(puzzle) => {
                let answer = answers.next()?;
                (answer.judge(puzzle, &self.settings.task), Some(answer.to(puzzle)))
            }
        };
        self.job.row(item, look, Some(Checked { solver, place, verdict, measurement }))
    }
}
