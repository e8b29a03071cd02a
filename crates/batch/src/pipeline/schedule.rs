//! Who reads, works and writes next.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::claim::{Span, Unpacked};
use crate::Error;

/// While this much output waits for an earlier piece, no new chunk is read. At twice as much,
/// only the earliest piece goes on.
const BACKLOG_BYTES: usize = 12 << 20;

/// What a piece's note and bookkeeping are taken to weigh for each item, so that a job with
/// little output of its own is bounded too.
const BYTES_PER_ITEM: usize = 64;

pub(super) enum Step<T> {
    Read,
    /// Work through a span, writing into an empty buffer.
    Work(Arc<Span<T>>, Vec<u8>),
    Wait,
    Leave,
}

/// The output of consecutive items.
pub(super) struct Piece<N> {
    pub(super) ordinals: Range<u64>,
    pub(super) output: Vec<u8>,
    pub(super) note: N,
    /// The bytes of input that the note may keep in memory.
    pub(super) held: u64,
}

impl<N> Piece<N> {
    fn weight(&self) -> usize {
        self.output.capacity()
            + self.held as usize
            + (self.ordinals.end - self.ordinals.start) as usize * BYTES_PER_ITEM
    }
}

pub(super) struct Schedule<T, N> {
    reading: bool,
    exhausted: bool,
    items_read: u64,
    /// The first item of the earliest chunk that could not be unpacked. The job ends before it.
    failed_at: Option<u64>,
    /// Spans with no owner, by their first ordinal.
    free: BTreeMap<u64, Span<T>>,
    owned: Vec<Arc<Span<T>>>,
    /// Pieces that wait for their turn, by their first ordinal.
    backlog: BTreeMap<u64, Piece<N>>,
    backlog_bytes: usize,
    items_written: u64,
    spare_buffers: Vec<Vec<u8>>,
    pub(super) error: Option<Error>,
}

impl<T, N> Schedule<T, N> {
    pub(super) fn new() -> Self {
        Self {
            reading: false,
            exhausted: false,
            items_read: 0,
            failed_at: None,
            free: BTreeMap::new(),
            owned: Vec::new(),
            backlog: BTreeMap::new(),
            backlog_bytes: 0,
            items_written: 0,
            spare_buffers: Vec::new(),
            error: None,
        }
    }

    /// What an idle worker should do.
    pub(super) fn next_step(&mut self, appetite: usize, has_waited: bool) -> Step<T> {
        if self.failed_at == Some(self.items_written) {
            return Step::Leave;
        }
        let has_room = self.backlog_bytes < 2 * BACKLOG_BYTES;
        if let Some(earliest) = self.free.first_entry() {
            let span =
                (has_room || *earliest.key() == self.items_written).then(|| earliest.remove());
            return span.map_or(Step::Wait, |span| self.assign(span, appetite));
        }
        if !self.reading
            && !self.exhausted
            && self.failed_at.is_none()
            && self.backlog_bytes < BACKLOG_BYTES
        {
            self.reading = true;
            return Step::Read;
        }
        let spans = self.owned.iter().map(|span| (span.left(), span));
        let earliest =
            spans.filter(|(left, _)| !left.is_empty()).min_by_key(|(left, _)| left.start);
        // Another's read takes microseconds and then there is a whole chunk to be had, unless a
        // pipe has run dry.
        if has_room
            && (!self.reading || has_waited)
            && let Some(half) = earliest.and_then(|(_, span)| span.split(|left| left / 2))
        {
            return self.assign(half, appetite);
        }
        if self.exhausted && self.items_written == self.items_read {
            Step::Leave
        } else {
            Step::Wait
        }
    }

    fn assign(&mut self, span: Span<T>, appetite: usize) -> Step<T> {
        self.release(span.split(|_| appetite as u64));
        let span = Arc::new(span);
        self.owned.push(Arc::clone(&span));
        Step::Work(span, self.spare_buffers.pop().unwrap_or_default())
    }

    fn release(&mut self, span: Option<Span<T>>) {
        self.free.extend(span.map(|span| (span.left().start, span)));
    }

    /// Numbers the items of a chunk, unless there was none to read.
    pub(super) fn end_read(&mut self, count: Option<usize>) -> Range<u64> {
        let first = self.items_read;
        (self.reading, self.exhausted) = (false, count.is_none());
        self.items_read += count.unwrap_or(0) as u64;
        first..self.items_read
    }

    pub(super) fn fail_at(&mut self, ordinal: u64, error: Error) {
        if self.failed_at.is_none_or(|other| ordinal < other) {
            (self.failed_at, self.error) = (Some(ordinal), Some(error));
        }
    }

    /// Adds a chunk's items as so many equal spans.
    pub(super) fn add(&mut self, chunk: Unpacked<T>, parts: usize) {
        let count = chunk.ordinals.end - chunk.ordinals.start;
        let mut rest = (count > 0).then(|| Span::whole(chunk));
        while let Some(span) = rest {
            rest = span.split(|_| count.div_ceil(parts as u64));
            self.release(Some(span));
        }
    }

    pub(super) fn finish(&mut self, span: &Arc<Span<T>>, piece: Piece<N>) {
        self.owned.retain(|owned| !Arc::ptr_eq(owned, span));
        self.release(span.split(|_| 0));
        if !piece.ordinals.is_empty() {
            self.backlog_bytes += piece.weight();
            self.backlog.insert(piece.ordinals.start, piece);
        }
    }

    /// The next piece in order, unless it is unfinished or another worker has taken it.
    pub(super) fn begin_write(&mut self) -> Option<Piece<N>> {
        let piece = self.backlog.remove(&self.items_written)?;
        self.backlog_bytes -= piece.weight();
        Some(piece)
    }

    /// A failed write leaves a gap, so nothing is written after it.
    pub(super) fn end_write(&mut self, items_written: Result<u64, Error>, mut buffer: Vec<u8>) {
        match items_written {
            Ok(count) => self.items_written = count,
            Err(error) => self.error = Some(error),
        }
        buffer.clear();
        self.spare_buffers.push(buffer);
    }
}
