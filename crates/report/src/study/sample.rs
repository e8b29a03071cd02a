//! A bounded, uniform sample of puzzles, for pairs and scatter plots.
//!
//! Each puzzle has a key that looks random and is the same for every solver and round. Each
//! series picks its smallest keys, and the rows of all series are kept for every picked key. So a
//! solver that reached few puzzles can still be paired with one that reached millions.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

pub(super) const MOST_PUZZLES: usize = 20_000;

/// Gives the rows of one round their keys.
#[derive(Default)]
pub(super) struct PuzzleKeys {
    shard: usize,
    line: u64,
    /// Some layouts hold many puzzles on one line.
    index_on_line: u64,
}

impl PuzzleKeys {
    pub(super) fn next(&mut self, shard: usize, line: u64) -> u64 {
        // A row's key must not depend on how far its solver came in another file.
        if shard != self.shard {
            *self = Self { shard, ..Self::default() };
        }
        self.index_on_line = if line == self.line { self.index_on_line + 1 } else { 0 };
        self.line = line;
        xxh3_64(&(u128::from(line) << 64 | u128::from(self.index_on_line)).to_le_bytes())
    }
}

/// The smallest keys of a series. The upper half of a key is enough to choose by.
#[derive(Default)]
pub(super) struct SmallestKeys {
    smallest: Vec<u32>,
    /// The smallest key that was dropped.
    ceiling: Option<u32>,
}

fn upper_half(key: u64) -> u32 {
    (key >> 32) as u32
}

impl SmallestKeys {
    pub(super) fn offer(&mut self, key: u64) {
        if self.admits(key) {
            self.smallest.push(upper_half(key));
        }
        if self.smallest.len() > MOST_PUZZLES * 3 / 2 {
            self.keep(MOST_PUZZLES);
        }
    }

    pub(super) fn admits(&self, key: u64) -> bool {
        self.ceiling.is_none_or(|ceiling| upper_half(key) < ceiling)
    }

    /// Drops all but the `count` smallest, and returns those.
    pub(super) fn keep(&mut self, count: usize) -> &[u32] {
        self.smallest.sort_unstable();
        self.smallest.dedup();
        self.ceiling = self.smallest.get(count).copied().or(self.ceiling);
        self.smallest.truncate(count);
        &self.smallest
    }
}

/// The keys that any series of a dataset has picked, as sorted upper halves.
pub(super) struct SampledKeys(pub(super) Vec<u32>);

impl SampledKeys {
    /// Joins the `count` smallest keys of each series.
    pub(super) fn new<'a>(all: impl Iterator<Item = &'a mut SmallestKeys>, count: usize) -> Self {
        Self(all.flat_map(|keys| keys.keep(count)).copied().sorted_unstable().dedup().collect())
    }

    pub(super) fn contains(&self, key: u64) -> bool {
        // In a large file, the first test rejects nearly every key.
        Some(&upper_half(key)) <= self.0.last() && self.0.binary_search(&upper_half(key)).is_ok()
    }
}
