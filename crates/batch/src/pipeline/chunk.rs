//! What the pipeline is fed.

use crate::Error;

/// A part of the input as it was read. Reading is serial; unpacking is not.
pub(crate) trait Chunk: Send {
    type Items: Send + Sync;

    fn unpack(self) -> Unpacked<Self::Items>;
}

pub(crate) struct Unpacked<T> {
    pub(crate) items: T,
    pub(crate) count: usize,
    /// How far the whole chunk moves the progress bar.
    pub(crate) way: u64,
}

/// So many items with nothing to read: each is known by its ordinal alone.
pub(crate) struct Numbers(usize);

impl Chunk for Numbers {
    type Items = ();

    fn unpack(self) -> Unpacked<()> {
        Unpacked { items: (), count: self.0, way: self.0 as u64 }
    }
}

/// A stream of `count` items, numbered by [`Claim::base`](super::Claim::base) plus their index.
pub(crate) fn numbers(
    count: u64,
    per_chunk: usize,
) -> impl Iterator<Item = Result<Numbers, Error>> {
    let size = move |start: u64| (count - start).min(per_chunk as u64) as usize;
    (0..count).step_by(per_chunk).map(move |start| Ok(Numbers(size(start))))
}

/// A chunk that has more items than it has records.
pub(crate) struct Recounted<C, F>(C, F);

/// Gives each chunk `count(its records)` items.
pub(crate) fn recount<C, F: Fn(usize) -> usize + Copy>(
    chunks: impl Iterator<Item = Result<C, Error>>,
    count: F,
) -> impl Iterator<Item = Result<Recounted<C, F>, Error>> {
    chunks.map(move |chunk| Ok(Recounted(chunk?, count)))
}

impl<C: Chunk, F: Fn(usize) -> usize + Send> Chunk for Recounted<C, F> {
    type Items = C::Items;

    fn unpack(self) -> Unpacked<C::Items> {
        let unpacked = self.0.unpack();
        Unpacked { count: self.1(unpacked.count), ..unpacked }
    }
}
