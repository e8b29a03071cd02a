use super::{Chunk, Unpacked};
use crate::Error;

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
