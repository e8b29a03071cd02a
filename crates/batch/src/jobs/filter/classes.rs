//! The classes of equivalent puzzles seen so far, in at most 42 bytes each.

use hashbrown::HashTable;
use ninefold_core::{AnyGrid, InputError};
use xxhash_rust::xxh3::xxh3_128;

use crate::Error;

/// Entries stay in blocks of this many, so that growing never holds two copies of them.
const BLOCK: usize = 1 << 14;
const LINE_BITS: u32 = 44;

/// Hashes that stand for a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    /// 96 bits of the canonical form's hash. Among a billion classes, the chance that any two
    /// share one is below 10⁻¹¹.
    class: [u32; 3],
    /// Tells an exact copy from a disguised one.
    cells: u32,
}

impl Fingerprint {
    pub(super) fn of(grid: &AnyGrid) -> Result<Self, InputError> {
        let mut line = Vec::with_capacity(128);
        let mut hash = |grid: &AnyGrid| {
            line.clear();
            grid.write_line(&mut line);
            xxh3_128(&line)
        };
        let (form, cells) = (hash(&grid.canonical()?), hash(grid) as u32);
        Ok(Self { class: [0, 32, 64].map(|shift| (form >> shift) as u32), cells })
    }

    fn hash(&self) -> u64 {
        u64::from(self.class[0]) << 32 | u64::from(self.class[1])
    }
}

/// A record: the position of its input, and its line.
#[derive(Clone, Copy)]
pub(super) struct Place(u64);

impl Place {
    pub(super) fn new(source: usize, line: u64) -> Self {
        Self((source as u64) << LINE_BITS | line)
    }

    pub(super) fn source(self) -> usize {
        (self.0 >> LINE_BITS) as usize
    }

    pub(super) fn line(self) -> u64 {
        self.0 & ((1 << LINE_BITS) - 1)
    }
}

/// The first record of a class that another belongs to.
pub(super) struct Match {
    pub(super) place: Place,
    pub(super) is_exact: bool,
}

type Entry = (Fingerprint, Place);
const _: () = assert!(size_of::<Entry>() == 24);

/// An entry has 24 bytes. The index has 5 a slot, and is at least 7/16 full; while it doubles,
/// the old one is there too, which makes 17.2 bytes an entry.
#[derive(Default)]
pub(super) struct Classes {
    blocks: Vec<Vec<Entry>>,
    index: HashTable<u32>,
}

impl Classes {
    /// The first record of the puzzle's class, if one has been entered.
    pub(super) fn find(&self, puzzle: Fingerprint) -> Option<Match> {
        let is_its_class = |&at: &u32| entry(&self.blocks, at).0.class == puzzle.class;
        let &(first, place) = entry(&self.blocks, *self.index.find(puzzle.hash(), is_its_class)?);
        Some(Match { place, is_exact: first.cells == puzzle.cells })
    }

    /// Enters a puzzle as the first of its class, or finds the one that was.
    pub(super) fn enter(
        &mut self,
        puzzle: Fingerprint,
        place: Place,
    ) -> Result<Option<Match>, Error> {
        if let Some(first) = self.find(puzzle) {
            return Ok(Some(first));
        }
        let Self { blocks, index } = self;
        let too_many = |_| Error::refused("there are more classes than the limit of 2³²");
        let next = u32::try_from(index.len()).map_err(too_many)?;
        index.insert_unique(puzzle.hash(), next, |&at| entry(blocks, at).0.hash());
        if (next as usize).is_multiple_of(BLOCK) {
            blocks.push(Vec::with_capacity(BLOCK));
        }
        blocks[next as usize / BLOCK].push((puzzle, place));
        Ok(None)
    }
}

fn entry(blocks: &[Vec<Entry>], at: u32) -> &Entry {
    &blocks[at as usize / BLOCK][at as usize % BLOCK]
}
