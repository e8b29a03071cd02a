//! A worker's hold on a run of items. Items are numbered through the whole stream by ordinals.

use std::{
    ops::Range,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::{clock::Allowance, lock::lock};

/// A piece of work ends after about this long, so that its rows reach the output.
const TIME_SLICE: Duration = Duration::from_millis(200);

pub(super) struct Unpacked<T> {
    pub(super) items: T,
    pub(super) ordinals: Range<u64>,
    /// How far it moves the progress bar.
    pub(super) way: u64,
    pub(super) bytes: u64,
}

/// Items of one chunk that nobody has started. The owner takes them from the front, and others
/// may split off the back.
pub(super) struct Span<T> {
    pub(super) chunk: Arc<Unpacked<T>>,
    left: Mutex<Range<u64>>,
}

impl<T> Span<T> {
    pub(super) fn whole(chunk: Unpacked<T>) -> Self {
        Self { left: Mutex::new(chunk.ordinals.clone()), chunk: Arc::new(chunk) }
    }

    pub(super) fn left(&self) -> Range<u64> {
        lock(&self.left).clone()
    }

    /// Keeps `keep(items left)` items, and returns the others if there are any.
    pub(super) fn split(&self, keep: impl FnOnce(u64) -> u64) -> Option<Self> {
        let mut left = lock(&self.left);
        let rest = left.start.saturating_add(keep(left.end - left.start))..left.end;
        left.end = left.end.min(rest.start);
        (!rest.is_empty()).then(|| Self { chunk: Arc::clone(&self.chunk), left: Mutex::new(rest) })
    }

    /// These items' shares of the chunk's way and of its bytes.
    pub(super) fn shares(&self, ordinals: &Range<u64>) -> [u64; 2] {
        let Range { start, end } = self.chunk.ordinals;
        [self.chunk.way, self.chunk.bytes].map(|whole| {
            let up_to = |at| u128::from(at - start) * u128::from(whole) / u128::from(end - start);
            (up_to(ordinals.end) - up_to(ordinals.start)) as u64
        })
    }
}

/// Yields consecutive indices into a chunk, until the items, the time slice or the job end.
pub(crate) struct Claim<'a> {
    left: &'a Mutex<Range<u64>>,
    cancel: &'a AtomicBool,
    /// The ordinals of the chunk's first item, and of this claim's.
    base: u64,
    first: u64,
    taken: usize,
    /// Items that nobody else can split off: those taken, and a few more.
    reserved: usize,
    /// How many are reserved at a time.
    step: u64,
    done: usize,
    slice: Allowance,
    out_of_time: bool,
}

impl<'a> Claim<'a> {
    pub(super) fn new<T>(span: &'a Span<T>, least: usize, cancel: &'a AtomicBool) -> Self {
        Self {
            left: &span.left,
            cancel,
            base: span.chunk.ordinals.start,
            first: span.left().start,
            taken: 0,
            reserved: 0,
            // A lock for each would show beside the quickest puzzles, which come in batches.
            step: least.div_ceil(8) as u64,
            done: 0,
            slice: Allowance::new(TIME_SLICE).at_least(least),
            out_of_time: false,
        }
    }

    /// The indices yielded so far.
    pub(crate) fn taken(&self) -> Range<usize> {
        let first = (self.first - self.base) as usize;
        first..first + self.taken
    }

    /// Says that the output holds just the first `count` items taken, each complete. A piece that
    /// ends after a cancellation is dropped unless its job has marked it as done.
    pub(crate) fn mark_done(&mut self, count: usize) {
        self.done = count;
    }

    pub(super) fn next_appetite(&self, appetite: usize) -> usize {
        if self.out_of_time {
            self.taken
        } else if self.slice.elapsed() < TIME_SLICE / 2 {
            appetite.saturating_mul(2)
        } else {
            appetite
        }
    }

    /// Gives back what it has not taken, and returns the ordinals of the items in the output.
    pub(super) fn finish(self) -> Range<u64> {
        lock(self.left).start = self.first + self.taken as u64;
        let count = if self.cancel.load(Ordering::Relaxed) { self.done } else { self.taken };
        self.first..self.first + count as u64
    }
}

impl Iterator for Claim<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.out_of_time = !self.slice.permits_another();
        if self.out_of_time || self.cancel.load(Ordering::Relaxed) {
            return None;
        }
        if self.taken == self.reserved {
            let mut left = lock(self.left);
            left.start = left.end.min(left.start + self.step);
            self.reserved = (left.start - self.first) as usize;
        }
        (self.taken < self.reserved).then(|| {
            self.taken += 1;
            self.taken().end - 1
        })
    }
}
