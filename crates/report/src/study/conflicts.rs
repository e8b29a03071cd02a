//! Finds the puzzles whose answers conflict, among all rows, at eight bytes a row.
//!
//! The first scan keeps a hash of each puzzle beside a digest of its answer. If any hash has
//! contradictory digests, a further scan counts that puzzle's solutions, each of which was checked
//! before its row was written.

use ninefold_results::Attempt;
use xxhash_rust::xxh3::xxh3_64;

use super::claim::{Claim, DIGEST_BITS};

/// The part of a puzzle's hash that fits beside a digest, and the rest.
fn puzzle_hash(attempt: &Attempt) -> (u64, u16) {
    let hash = xxh3_64(attempt.puzzle);
    (hash >> DIGEST_BITS, hash as u16)
}

/// For each row, its puzzle's hash in the upper bits and its answer's digest in the lower.
#[derive(Default)]
pub(super) struct AnswerDigests(Vec<u64>);

impl AnswerDigests {
    pub(super) fn add(&mut self, attempt: &Attempt, limit: Option<u64>) {
        let claim = Claim::of(attempt, limit);
        self.0.extend(claim.map(|claim| puzzle_hash(attempt).0 << DIGEST_BITS | claim.digest()));
    }

    pub(super) fn into_conflicts(self) -> Conflicts {
        let Self(mut entries) = self;
        entries.sort_unstable();
        entries.dedup();
        let conflict = |a, b| Claim::from_digest(a).contradicts(Claim::from_digest(b));
        // Every puzzle may have a conflict, so the hashes overwrite the entries to save memory.
        let (mut read, mut kept) = (0, 0);
        while let Some(group) = entries[read..].chunk_by(|a, b| (a ^ b) >> DIGEST_BITS == 0).next()
        {
            read += group.len();
            if group.iter().any(|&a| group.iter().any(|&b| conflict(a, b))) {
                entries[kept] = group[0] >> DIGEST_BITS;
                kept += 1;
            }
        }
        entries.truncate(kept);
        entries.shrink_to_fit();
        Conflicts { hashes: entries, solutions: vec![Solutions::default(); kept] }
    }
}

/// The puzzles with contradictory answers.
pub(super) struct Conflicts {
    /// Sorted.
    hashes: Vec<u64>,
    solutions: Vec<Solutions>,
}

/// The different solutions that the rows give for one puzzle.
#[derive(Clone, Copy, Default)]
struct Solutions {
    /// It stops at 2.
    count: u8,
    hash_of_first: u32,
    /// Among millions of puzzles, two may share the upper bits of their hashes.
    rest_of_hash: u16,
}

impl Conflicts {
    pub(super) fn count(&self) -> usize {
        self.hashes.len()
    }

    /// `None` unless the row's puzzle is one of these.
    pub(super) fn index_of(&self, attempt: &Attempt) -> Option<usize> {
        self.hashes.first()?;
        self.hashes.binary_search(&puzzle_hash(attempt).0).ok()
    }

    pub(super) fn add_solution(&mut self, attempt: &Attempt) {
        let has_one = Claim::of(attempt, None).is_some_and(|claim| claim != Claim::Exactly(0));
        let Some(solution) = attempt.solution.filter(|_| has_one) else { return };
        let Some(index) = self.index_of(attempt) else { return };
        let (hash, rest_of_hash) = (xxh3_64(solution) as u32, puzzle_hash(attempt).1);
        let known = &mut self.solutions[index];
        if known.count == 0 {
            *known = Solutions { count: 1, hash_of_first: hash, rest_of_hash };
        } else if known.rest_of_hash == rest_of_hash && known.hash_of_first != hash {
            known.count = 2;
        }
    }

    /// Whether the rows hold more solutions of the puzzle at `index` than the claim allows.
    pub(super) fn refutes(&self, index: usize, attempt: &Attempt, claim: Claim) -> bool {
        let known = self.solutions[index];
        known.rest_of_hash == puzzle_hash(attempt).1
            && claim.contradicts(Claim::AtLeast(known.count.into()))
    }
}
