use super::{Chunk, Unpacked};
use crate::Error;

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
