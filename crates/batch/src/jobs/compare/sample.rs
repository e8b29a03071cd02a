//! Draws each dataset's random sample.

use std::{collections::BTreeMap, env, io::Write};

use ninefold_core::{Grid, Random};
use tempfile::SpooledTempFile;

use super::Options;
use crate::{
    Error, Shard,
    account::Problems,
    input::Record,
    pipeline::{Chunk, Unpacked},
    rows::{Origin, Row},
    runner::Context,
    solving::Verdict,
    sources::{Batch, Source, Sources},
};

const MALFORMED_BYTES_IN_MEMORY: usize = 1 << 20;

pub(super) struct Drawn {
    /// The record's position in its dataset. Unlike its line, no other record shares it.
    pub(super) ordinal: u64,
    pub(super) line: u64,
    pub(super) id: Vec<u8>,
    pub(super) puzzle: Grid,
}

/// Some of a dataset's puzzles in a random order, so that every prefix is a random sample too.
pub(super) struct Sample {
    pub(super) dataset: String,
    pub(super) records: u64,
    pub(super) puzzles: Vec<Drawn>,
}

/// The rows of malformed records. They wait here, because a later input may yet fail.
pub(super) struct Malformed {
    pub(super) rows: SpooledTempFile,
    pub(super) problems: Problems,
}

pub(super) struct Drawing {
    pub(super) samples: Vec<Sample>,
    pub(super) malformed: Malformed,
}

impl Drawing {
    /// Reads every input to its end. Every shard draws the same samples, and keeps its part.
    pub(super) fn from(
        sources: &mut Sources,
        options: &Options,
        context: &Context,
    ) -> Result<Self, Error> {
        let list = sources.list().to_vec();
        let mut lotteries: Vec<_> = list.iter().map(|_| Lottery::new(options)).collect();
        let rows = SpooledTempFile::new(MALFORMED_BYTES_IN_MEMORY);
        let mut malformed = Malformed { rows, problems: Problems::default() };
        let _showing = context.progress.show("record", sources.size());
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let (mut records_dealt, mut puzzles_dealt) = (0.., 0..);
        for chunk in sources {
            let Unpacked { items: Batch { source, records }, count, way } = chunk?.unpack();
            records.iter().for_each(|record| lotteries[source].enter(record));
            malformed.add(deal(records.iter(), &mut records_dealt, shard), &list[source])?;
            context.progress.advance(count as u64, way);
        }
        let samples = lotteries.into_iter().zip(list).map(|(lottery, source)| Sample {
            dataset: source.input.dataset().into(),
            records: lottery.entered,
            puzzles: deal(lottery.winners.into_values(), &mut puzzles_dealt, shard).collect(),
        });
        Ok(Self { samples: samples.collect(), malformed })
    }
}

/// The shard's part of `items`, which take the next of `ordinals`.
fn deal<T>(
    items: impl Iterator<Item = T>,
    ordinals: impl Iterator<Item = u64>,
    shard: Shard,
) -> impl Iterator<Item = T> {
    items.zip(ordinals).filter_map(move |(item, ordinal)| shard.has(ordinal).then_some(item))
}

impl Malformed {
    fn add<'a>(
        &mut self,
        records: impl Iterator<Item = Record<'a>>,
        source: &Source,
    ) -> Result<(), Error> {
        let origin = &Origin::new(source.input.dataset(), "", 1);
        let mut rows = Vec::new();
        for record in records {
            let Err(cause) = record.puzzle() else { continue };
            let (line, id) = (record.line(), record.id());
            self.problems.add(|| source.place(line), cause);
            let verdict = Verdict::malformed(cause);
            Row { origin, line, id, verdict, attempt: None }.csv(&mut rows).end();
        }
        self.rows.write_all(&rows).map_err(|cause| Error::writing(Some(&env::temp_dir()), cause))
    }
}

/// Gives every puzzle a random ticket, and keeps those with the lowest.
struct Lottery {
    seed: u64,
    size: usize,
    entered: u64,
    winners: BTreeMap<(usize, u64), Drawn>,
}

impl Lottery {
    fn new(options: &Options) -> Self {
        Self { seed: options.seed, size: options.sample, entered: 0, winners: BTreeMap::new() }
    }

    fn enter(&mut self, record: Record<'_>) {
        let ordinal = self.entered;
        self.entered += 1;
        let Ok(&puzzle) = record.puzzle() else { return };
        let ticket = (Random::new(self.seed, ordinal).below(usize::MAX), ordinal);
        if self.winners.len() == self.size {
            match self.winners.last_entry() {
                Some(highest) if ticket < *highest.key() => highest.remove(),
                _ => return,
            };
        }
        let drawn = Drawn { ordinal, line: record.line(), id: record.id().into(), puzzle };
        self.winners.insert(ticket, drawn);
    }
}
