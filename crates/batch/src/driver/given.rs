//! Drives a job over records that are in memory.

use std::{
    ops::Range,
    sync::{Arc, atomic::AtomicBool},
};

use ninefold_formats::Records;

use super::{
    job::{Item, Job, Part, Settings},
    source::Source,
    sources::Batch,
    worker::{Driver, WorkerSolver, least_piece},
};
use crate::{
    Error,
    pipeline::{self, Chunk, Claim},
    runner::Context,
    solving::task_of,
};

/// About as many as a chunk of a file has.
const PER_CHUNK: usize = 2048;

/// As a [`Run`](super::Run), with no file to open and no summary to keep.
pub(crate) struct Given<'a, R> {
    pub(crate) source: Arc<Source>,
    pub(crate) count: usize,
    /// Makes some of the records, on any thread.
    pub(crate) records: R,
    pub(crate) settings: Settings,
    pub(crate) cancel: &'a AtomicBool,
    /// Without it the calling thread does all the work, which saves a quick job most of its time.
    pub(crate) context: Option<&'a Context>,
}

impl<R: Fn(Range<usize>) -> Records + Sync> Given<'_, R> {
    /// As [`Run::drive`](super::Run::drive).
    pub(crate) fn drive<J: Job, T: Default + Send>(
        &self,
        job: &J,
        encode: impl for<'r> Fn(Item<'r>, J::Row<'r>, &mut Part<'_, T>) + Sync,
        mut write: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let Self { source, count, records, settings, cancel, context } = self;
        let task = task_of(&settings.task, cancel);
        let driver = &Driver { settings, task, first_new: 0, job, encode };
        let batch = |range: Range<usize>| {
            let first = range.start as u64;
            Arc::new(Batch { source: source.clone(), records: records(range), first })
        };
        let new_worker = || {
            let mut solver = WorkerSolver::BuiltIn(None);
            move |batch: &_, claim: &mut Claim<'_>, bytes: &mut _| {
                driver.work(&mut solver, batch, claim, bytes).gathered
            }
        };
        let Some(context) = context else {
            let (batch, mut worker) = (batch(0..*count), new_worker());
            let work = |claim: &mut Claim<'_>| worker(&batch, claim, &mut Vec::new());
            return write(pipeline::alone(count * settings.copies, cancel, work));
        };
        // A chunk's rows wait in memory, however many copies its records have.
        let step = (PER_CHUNK / settings.copies).max(1);
        let chunks = (0..*count).step_by(step).map(|first| {
            let range = first..(first + step).min(*count);
            let count = range.len() * settings.copies;
            Ok(Chunk { count, way: 0, unpack: || (batch(range), 0) })
        });
        let least_piece = least_piece(settings, [&source.plan.example].into_iter());
        pipeline::run(context, chunks, least_piece, new_worker, |_, gathered| write(gathered))
    }
}
