//! Maps a job over a stream on all threads, and hands on its output in input order.
//!
//! There is no reading or writing thread. Each worker reads a chunk, unpacks it, works through it
//! and, if its output is next in order, writes. A worker with nothing to read takes over half of
//! what another has left, so a chunk of slow puzzles keeps every core busy.
//!
//! Only one worker writes at a time: ext4 locks a file for each write, so several were slower.

mod claim;
mod schedule;
#[cfg(test)]
mod tests;

use std::{
    mem,
    sync::{Condvar, Mutex, PoisonError, atomic::AtomicBool},
    time::Duration,
};

use self::{
    claim::{Span, Unpacked},
    schedule::{Piece, Schedule, Step},
};
use crate::{Error, lock::lock, runner::Context};

pub(crate) use claim::Claim;

/// How long an idle worker sleeps before it looks again at the cancel flag and at others' work.
const PATIENCE: Duration = Duration::from_millis(20);

/// A part of the input as it was read. Reading is serial; unpacking is not.
pub(crate) struct Chunk<U> {
    pub(crate) count: usize,
    /// How far it moves the progress bar.
    pub(crate) way: u64,
    pub(crate) unpack: U,
}

/// The items of a chunk, and the bytes that they take for as long as a piece of their work waits.
pub(crate) type Unpacking<T> = Result<(T, u64), Error>;

/// A stream of `count` items with nothing to read. A chunk is the number of its first item.
pub(crate) fn numbers(
    count: u64,
    per_chunk: usize,
) -> impl Iterator<Item = Result<Chunk<impl FnOnce() -> Unpacking<u64>>, Error>> {
    (0..count).step_by(per_chunk).map(move |first| {
        let way = (count - first).min(per_chunk as u64);
        Ok(Chunk { count: way as usize, way, unpack: move || Ok((first, 0)) })
    })
}

/// Works through `chunks`, and calls `sink` with each piece's output in input order.
///
/// Each thread has a worker of its own. That handles the items whose indices its claim yields,
/// appends their output, and returns a note for the sink. `least_piece` items are worth a piece of
/// their own, however slow they are.
///
/// After an error in reading or unpacking, everything before it still reaches the sink. After a cancellation, the
/// sink has had a prefix of the output, and the result is `Ok`.
pub(crate) fn run<T: Send + Sync, N: Send, W: FnMut(&T, &mut Claim<'_>, &mut Vec<u8>) -> N>(
    context: &Context,
    chunks: impl Iterator<Item = Result<Chunk<impl FnOnce() -> Unpacking<T>>, Error>> + Send,
    least_piece: usize,
    new_worker: impl Fn() -> W + Sync,
    sink: impl FnMut(&mut Vec<u8>, N) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let (chunks, sink) = (Mutex::new(chunks), Mutex::new(sink));
    let (shared, changed) = (Mutex::new(Schedule::new()), Condvar::new());
    // Whoever is woken sees the change, since it cannot go on until the lock is released.
    let change = || {
        let schedule = lock(&shared);
        changed.notify_all();
        schedule
    };
    // It keeps the lock, so that the thread that has unpacked a chunk is the first to choose.
    let read = || {
        let next = lock(&chunks).next().transpose().unwrap_or_else(|error| {
            change().error.get_or_insert(error);
            None
        });
        let ordinals = change().end_read(next.as_ref().map(|chunk| chunk.count));
        let Some(Chunk { count, way, unpack }) = next else { return lock(&shared) };
        // A batched job would swallow a small input before others could take their share.
        let is_small = ordinals.start == 0 && count < least_piece;
        let parts = if is_small { context.threads() } else { 1 };
        let unpacked = unpack();
        let mut schedule = change();
        match unpacked {
            Ok((items, bytes)) => schedule.add(Unpacked { items, ordinals, way, bytes }, parts),
            Err(error) => schedule.fail_at(ordinals.start, error),
        }
        schedule
    };
    let next_in_order = || change().begin_write();
    let write_ready_pieces = || {
        while let Some(Piece { ordinals, mut output, note, .. }) = next_in_order() {
            let written = lock(&sink)(&mut output, note).inspect_err(|_| context.abandon());
            change().end_write(written.map(|()| ordinals.end), output);
            // Other workers can write meanwhile.
            context.backlog.get().inspect(|backlog| backlog.encode());
        }
    };
    context.pool.broadcast(|_| {
        let _guard = CancelOnPanic(context);
        let mut worker = new_worker();
        // As many items as fill a time slice. Slow items are thus dealt out in input order, and
        // an interruption loses little.
        let mut appetite = usize::MAX;
        let (mut schedule, mut has_waited) = (lock(&shared), false);
        while !context.is_cancelled() {
            match schedule.next_step(appetite, mem::take(&mut has_waited)) {
                Step::Read => {
                    drop(schedule);
                    schedule = read();
                }
                Step::Work(span, mut output) => {
                    drop(schedule);
                    let mut claim = Claim::new(&span, least_piece, &context.cancel);
                    let note = worker(&span.chunk.items, &mut claim, &mut output);
                    appetite = claim.next_appetite(appetite);
                    let ordinals = claim.finish();
                    let [way, held] = span.shares(&ordinals);
                    context.progress.advance(ordinals.end - ordinals.start, way);
                    change().finish(&span, Piece { ordinals, output, note, held });
                    write_ready_pieces();
                    // Freeing a chunk is too slow to do under the lock.
                    drop(span);
                    schedule = lock(&shared);
                }
                Step::Wait => {
                    let wait = changed.wait_timeout(schedule, PATIENCE);
                    let (guard, wait) = wait.unwrap_or_else(PoisonError::into_inner);
                    (schedule, has_waited) = (guard, wait.timed_out());
                }
                Step::Leave => return,
            }
        }
    });
    lock(&shared).error.take().map_or(Ok(()), Err)
}

/// As [`run`], on the calling thread and with each chunk as one piece. It cannot be cancelled.
pub(crate) fn run_alone<T, N>(
    mut chunks: impl Iterator<Item = Result<Chunk<impl FnOnce() -> Unpacking<T>>, Error>>,
    mut worker: impl FnMut(&T, &mut Claim<'_>, &mut Vec<u8>) -> N,
    mut sink: impl FnMut(&mut Vec<u8>, N) -> Result<(), Error>,
) -> Result<(), Error> {
    let never = AtomicBool::new(false);
    chunks.try_for_each(|chunk| {
        let Chunk { count, way, unpack } = chunk?;
        let ((items, bytes), mut output) = (unpack()?, Vec::new());
        let span = Span::whole(Unpacked { items, ordinals: 0..count as u64, way, bytes });
        // One more, since the time slice is looked at before the end of the items is.
        let note =
            worker(&span.chunk.items, &mut Claim::new(&span, count + 1, &never), &mut output);
        sink(&mut output, note)
    })
}

/// Releases the other workers, which would wait for this one's piece for ever.
struct CancelOnPanic<'a>(&'a Context);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abandon();
        }
    }
}
