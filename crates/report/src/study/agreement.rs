//! Finds puzzles that got contradictory answers, among all rows, at eight bytes a row.
//!
//! The first reading notes a hash of each puzzle beside a digest of its answer. Hashes with
//! clashing digests are suspects, which the second reading examines in full.

use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    claim::{Claim, DIGEST_BITS},
    series::Fault,
};
use crate::read::{Attempt, Row};

const MOST_EXAMINED: usize = 10_000;

fn puzzle_hash(attempt: &Attempt) -> u64 {
    xxh3_64(attempt.puzzle) >> DIGEST_BITS
}

/// The first reading's notes.
#[derive(Default)]
pub(super) struct Ledger(Vec<u64>);

impl Ledger {
    pub(super) fn note(&mut self, attempt: &Attempt, limit: Option<u64>) {
        let claim = Claim::of(attempt, limit);
        self.0.extend(claim.map(|claim| puzzle_hash(attempt) << DIGEST_BITS | claim.digest()));
    }

    pub(super) fn into_inquiry(mut self) -> Inquiry {
        self.0.sort_unstable();
        self.0.dedup();
        let clash = |a, b| Claim::from_digest(a).contradicts(Claim::from_digest(b));
        let mut suspects = (self.0.chunk_by(|a, b| a >> DIGEST_BITS == b >> DIGEST_BITS))
            .filter(|group| group.iter().any(|&a| group.iter().any(|&b| clash(a, b))))
            .map(|group| group[0] >> DIGEST_BITS);
        Inquiry {
            suspects: suspects.by_ref().take(MOST_EXAMINED).collect(),
            unexamined: suspects.count() as u64,
            answers: BTreeMap::new(),
        }
    }
}

/// The second reading's look at the suspects.
pub(super) struct Inquiry {
    suspects: Vec<u64>,
    unexamined: u64,
    answers: BTreeMap<[u8; 81], Answers>,
}

/// The places of a dataset and of one of its series.
type Place = (usize, usize);

struct Answers {
    dispute: Dispute,
    /// The dataset's place and the puzzle's key, which all its equivalents share.
    original: (usize, u64),
    claimants: Vec<(Claim, Place)>,
    /// The hashes of the solutions, each of which was checked before its row was written.
    solutions: BTreeSet<u64>,
}

/// The puzzles that got contradictory answers.
#[derive(Default)]
pub(crate) struct Disagreements {
    /// A puzzle counts once, in however many rounds it was met.
    pub(crate) count: u64,
    /// Whether there were too many to examine them all.
    pub(crate) has_more: bool,
    /// The first few.
    pub(crate) examples: Vec<Dispute>,
    pub(super) faults: BTreeMap<Place, Fault>,
}

/// One puzzle, and what was said about it.
pub(crate) struct Dispute {
    pub(crate) dataset: String,
    pub(crate) line: u64,
    pub(crate) puzzle: String,
    /// Each distinct claim of each solver.
    pub(crate) claims: Vec<(Claim, String)>,
}

/// Where a row belongs.
pub(super) struct Source<'a> {
    pub(super) place: Place,
    pub(super) name: &'a str,
    pub(super) key: u64,
}

impl Inquiry {
    pub(super) fn examine(
        &mut self,
        row: &Row,
        attempt: &Attempt,
        limit: Option<u64>,
        source: Source,
    ) {
        if self.suspects.is_empty() || self.suspects.binary_search(&puzzle_hash(attempt)).is_err() {
            return;
        }
        let Some(claim) = Claim::of(attempt, limit) else { return };
        let answers = self.answers.entry(*attempt.puzzle).or_insert_with(|| Answers {
            dispute: Dispute {
                dataset: row.dataset(),
                line: attempt.line,
                puzzle: String::from_utf8_lossy(attempt.puzzle).into(),
                claims: Vec::new(),
            },
            original: (source.place.0, source.key),
            claimants: Vec::new(),
            solutions: BTreeSet::new(),
        });
        let claims = &mut answers.dispute.claims;
        if !claims.iter().any(|(known, name)| *known == claim && name == source.name) {
            claims.push((claim, source.name.into()));
        }
        if !answers.claimants.contains(&(claim, source.place)) {
            answers.claimants.push((claim, source.place));
        }
        let solution = attempt.solution.filter(|_| claim != Claim::Exactly(0));
        answers.solutions.extend(solution.map(|solution| xxh3_64(solution)));
    }

    pub(super) fn conclude(self) -> Disagreements {
        let mut found: Vec<_> = self.answers.into_values().filter(Answers::contradict).collect();
        let faults = faults(&found);
        found.sort_by_cached_key(|it| (it.dispute.dataset.clone(), it.dispute.line, it.original));
        found.dedup_by_key(|answers| answers.original);
        Disagreements {
            count: found.len() as u64,
            has_more: self.unexamined > 0,
            examples: found.into_iter().take(3).map(|answers| answers.dispute).collect(),
            faults,
        }
    }
}

/// A solver that a solution proves wrong casts no doubt on those that it contradicts.
fn faults(found: &[Answers]) -> BTreeMap<Place, Fault> {
    let refuted = found.iter().flat_map(|answers| {
        answers.claimants.iter().filter(|(claim, _)| claim.is_refuted_by(&answers.solutions))
    });
    let mut faults: BTreeMap<_, _> = refuted.map(|&(_, place)| (place, Fault::Wrong)).collect();
    for answers in found {
        let mut credible = answers.claimants.clone();
        credible.retain(|(_, place)| faults.get(place) != Some(&Fault::Wrong));
        for &(claim, place) in &credible {
            if credible.iter().any(|&(other, _)| claim.contradicts(other)) {
                faults.insert(place, Fault::Disputed);
            }
        }
    }
    faults
}

impl Answers {
    fn contradict(&self) -> bool {
        let claims = &self.dispute.claims;
        claims.iter().any(|(a, _)| claims.iter().any(|(b, _)| a.contradicts(*b)))
    }
}
