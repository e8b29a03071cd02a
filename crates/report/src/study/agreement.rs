//! Compares the answers to each puzzle, to find who contradicts whom and who is proved wrong.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use ninefold_results::{Attempt, StoredRow};

use super::{
    claim::{Claim, Fault},
    conflicts::Conflicts,
    series::SeriesId,
};

/// Every conflict can refute a row, but only so many have their answers kept.
const MOST_KEPT: usize = 10_000;

/// Collects the answers to the puzzles that have conflicts, during the last scan.
pub(super) struct CrossCheck {
    conflicts: Conflicts,
    /// By the puzzles' text.
    disputes: BTreeMap<Vec<u8>, Dispute>,
    refuted: BTreeSet<SeriesId>,
}

/// The puzzles that got contradictory answers.
#[derive(Default)]
pub(crate) struct Disagreements {
    /// A puzzle counts once, in however many rounds it was met.
    pub(crate) count: u64,
    /// Whether there were too many to count them all.
    pub(crate) has_more: bool,
    /// The first few.
    pub(crate) examples: Vec<Dispute>,
    /// The series that are refuted or disputed.
    pub(crate) faults: BTreeMap<SeriesId, Fault>,
}

/// One puzzle, and what was said about it.
pub(crate) struct Dispute {
    pub(crate) dataset: String,
    pub(crate) line: u64,
    pub(crate) puzzle: String,
    /// Each distinct claim of each series.
    pub(crate) claims: Vec<(Claim, SeriesId)>,
    /// The dataset's index and the puzzle's key, which all its equivalents share.
    original: (usize, u64),
}

impl CrossCheck {
    pub(super) fn new(conflicts: Conflicts) -> Self {
        Self { conflicts, disputes: BTreeMap::new(), refuted: BTreeSet::new() }
    }

    /// Notes the row's answer, and returns whether checked solutions refute it.
    pub(super) fn add(
        &mut self,
        row: &StoredRow,
        attempt: &Attempt,
        limit: Option<u64>,
        (series, key): (SeriesId, u64),
    ) -> bool {
        let Some(index) = self.conflicts.index_of(attempt) else { return false };
        let Some(claim) = Claim::of(attempt, limit) else { return false };
        if index < MOST_KEPT {
            let dispute = self.disputes.entry(attempt.puzzle.into()).or_insert_with(|| Dispute {
                dataset: row.dataset(),
                line: attempt.line,
                puzzle: String::from_utf8_lossy(attempt.puzzle).into(),
                claims: Vec::new(),
                original: (series.0, key),
            });
            if !dispute.claims.contains(&(claim, series)) {
                dispute.claims.push((claim, series));
            }
        }
        let is_refuted = self.conflicts.refutes(index, attempt, claim);
        self.refuted.extend(is_refuted.then_some(series));
        is_refuted
    }

    pub(super) fn finish(self) -> Disagreements {
        let mut found = Vec::from_iter(self.disputes.into_values());
        found.retain(|dispute| contradicted(dispute.claims.iter()).next().is_some());
        let mut faults = BTreeMap::from_iter(self.refuted.iter().map(|&it| (it, Fault::Wrong)));
        for dispute in &found {
            // A solver that a solution proves wrong casts no doubt on those that it contradicts.
            let credible = dispute.claims.iter().filter(|(_, it)| !self.refuted.contains(it));
            faults.extend(contradicted(credible).map(|series| (series, Fault::Disputed)));
        }
        found.sort_by_cached_key(|it| (it.dataset.clone(), it.line, it.original));
        found.dedup_by_key(|dispute| dispute.original);
        Disagreements {
            count: found.len() as u64,
            has_more: self.conflicts.count() > MOST_KEPT,
            examples: found.into_iter().take(3).collect(),
            faults,
        }
    }
}

/// The series whose claims another of these claims contradicts.
fn contradicted<'a>(
    claims: impl Iterator<Item = &'a (Claim, SeriesId)> + Clone,
) -> impl Iterator<Item = SeriesId> {
    let pairs = claims.clone().cartesian_product(claims);
    pairs.filter(|(ours, theirs)| ours.0.contradicts(theirs.0)).map(|(ours, _)| ours.1)
}
