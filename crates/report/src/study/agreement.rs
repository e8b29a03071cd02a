//! Finds puzzles that got contradictory answers, among all rows, at eight bytes a row.
//!
//! The first reading notes a hash of each puzzle beside a digest of its answer. Hashes with
//! clashing digests are suspects, which the second reading examines in full.

use std::collections::{BTreeMap, BTreeSet};

use ninefold_batch::{results::Status, text::counted};
use xxhash_rust::xxh3::xxh3_64;

use super::Fault;
use crate::read::{Attempt, Row};

const DIGEST_BITS: u32 = 16;
const MOST_EXAMINED: usize = 10_000;

/// What a row says about its puzzle.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    AtLeast(u64),
    Exactly(u64),
    /// One solution, which has this hash.
    Only(u64),
}

impl Claim {
    fn of(attempt: &Attempt, limit: Option<u64>) -> Option<Self> {
        let found = attempt.solutions.unwrap_or(0).max(2);
        Some(match (attempt.status, attempt.solution) {
            (Status::Conflict | Status::Unsolvable, _) => Self::Exactly(0),
            (Status::Solved, _) => Self::AtLeast(1),
            (Status::Unique, Some(solution)) => Self::Only(xxh3_64(solution)),
            (Status::Unique, None) => Self::Exactly(1),
            (Status::Multiple, _) if limit.is_some_and(|limit| found < limit) => {
                Self::Exactly(found)
            }
            (Status::Multiple, _) => Self::AtLeast(found),
            _ => return None,
        })
    }

    fn contradicts(self, other: Self) -> bool {
        let range = |claim| match claim {
            Self::AtLeast(count) => (count, u64::MAX),
            Self::Exactly(count) => (count, count),
            Self::Only(_) => (1, 1),
        };
        let ((low, high), (other_low, other_high)) = (range(self), range(other));
        let solutions_differ = matches!((self, other), (Self::Only(a), Self::Only(b)) if a != b);
        low > other_high || other_low > high || solutions_differ
    }

    /// Whether solutions with these hashes show the claim to be false.
    fn is_refuted_by(self, solutions: &BTreeSet<u64>) -> bool {
        match self {
            Self::AtLeast(_) => false,
            Self::Exactly(count) => count < solutions.len() as u64,
            Self::Only(hash) => solutions.iter().any(|&other| other != hash),
        }
    }

    /// Large counts are folded so that claims which agree still do.
    fn digest(self) -> u64 {
        const LARGE: u64 = 0x2000;
        match self {
            Self::AtLeast(count) => count.min(LARGE),
            Self::Exactly(count) => 0x4000 | count.min(LARGE + count % LARGE),
            Self::Only(hash) => 0x8000 | hash & 0x7fff,
        }
    }

    fn from_digest(entry: u64) -> Self {
        match entry & 0xffff {
            count @ ..0x4000 => Self::AtLeast(count),
            count @ ..0x8000 => Self::Exactly(count - 0x4000),
            hash => Self::Only(hash),
        }
    }

    fn words(self) -> String {
        match self {
            Self::Exactly(0) => "no solution".into(),
            Self::AtLeast(count) => format!("at least {}", counted(count, "solution")),
            Self::Exactly(count) => format!("exactly {}", counted(count, "solution")),
            Self::Only(_) => Self::Exactly(1).words(),
        }
    }
}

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
    dataset: String,
    line: u64,
    /// The dataset's place and the puzzle's key, which all its equivalents share.
    original: (usize, u64),
    /// Each distinct claim of each solver.
    claims: Vec<(Claim, String)>,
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
    /// A sentence for each of the first few.
    pub(crate) examples: Vec<String>,
    pub(super) faults: BTreeMap<Place, Fault>,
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
            dataset: row.dataset(),
            line: attempt.line,
            original: (source.place.0, source.key),
            claims: Vec::new(),
            claimants: Vec::new(),
            solutions: BTreeSet::new(),
        });
        if !answers.claims.iter().any(|(known, name)| *known == claim && name == source.name) {
            answers.claims.push((claim, source.name.into()));
        }
        if !answers.claimants.contains(&(claim, source.place)) {
            answers.claimants.push((claim, source.place));
        }
        let solution = attempt.solution.filter(|_| claim != Claim::Exactly(0));
        answers.solutions.extend(solution.map(|solution| xxh3_64(solution)));
    }

    pub(super) fn conclude(self) -> Disagreements {
        let mut found: Vec<_> = self.answers.iter().filter(|(_, it)| it.contradict()).collect();
        let faults = faults(&found.iter().map(|&(_, answers)| answers).collect::<Vec<_>>());
        found.sort_by_key(|(_, answers)| (&answers.dataset, answers.line, answers.original));
        found.dedup_by_key(|(_, answers)| answers.original);
        let examples = found.iter().take(3).map(|(puzzle, answers)| answers.sentence(puzzle));
        Disagreements {
            count: found.len() as u64,
            has_more: self.unexamined > 0,
            examples: examples.collect(),
            faults,
        }
    }
}

/// A solver that a solution proves wrong casts no doubt on those that it contradicts.
fn faults(found: &[&Answers]) -> BTreeMap<Place, Fault> {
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
        self.claims.iter().any(|(a, _)| self.claims.iter().any(|(b, _)| a.contradicts(*b)))
    }

    fn sentence(&self, puzzle: &[u8; 81]) -> String {
        let mut camps: Vec<(Claim, Vec<&str>)> = Vec::new();
        for (claim, solver) in &self.claims {
            match camps.iter_mut().find(|(known, _)| known == claim) {
                Some((_, solvers)) => solvers.push(solver),
                None => camps.push((*claim, vec![solver])),
            }
        }
        let is_only = |claim: &Claim| matches!(claim, Claim::Only(_));
        let first_only = camps.iter().map(|(claim, _)| *claim).find(is_only);
        let camps = camps.iter().map(|(claim, solvers)| {
            let is_other = is_only(claim) && Some(*claim) != first_only;
            let remark = if is_other { ", but another one" } else { "" };
            format!("{} found {}{remark}", crate::words::list(solvers), claim.words())
        });
        let (camps, puzzle) = (camps.collect::<Vec<_>>(), String::from_utf8_lossy(puzzle));
        format!("{}, line {}: {}. The puzzle: {puzzle}", self.dataset, self.line, camps.join("; "))
    }
}
