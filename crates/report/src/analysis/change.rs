//! This run against a baseline.

use std::collections::BTreeSet;

use super::{
    race::{Entry, Race},
    throughput::Rate,
};
use crate::stats::Estimate;

/// One rate, before and after.
pub(crate) struct Change {
    pub(crate) dataset: String,
    pub(crate) solver: String,
    pub(crate) before: Rate,
    pub(crate) after: Rate,
    /// After over before.
    pub(crate) ratio: Estimate,
    pub(crate) is_headline: bool,
}

/// Every rate that both sides have.
pub(super) fn changes(before: &[Race], after: &[Race]) -> Vec<Change> {
    let mut changes = Vec::new();
    for race in after {
        let earlier = before.iter().filter(|earlier| earlier.input == race.input);
        for old in earlier.flat_map(|earlier| &earlier.entries) {
            let new = race.entries.iter().filter(|new| new.series.solver == old.series.solver);
            changes.extend(new.flat_map(|new| changes_of(&race.dataset, old, new)));
        }
    }
    changes
}

fn changes_of(dataset: &str, old: &Entry, new: &Entry) -> Vec<Change> {
    let mut pairs = Vec::new();
    for after in new.throughput.all() {
        let is_like = |rate: &&Rate| (rate.basis, rate.threads) == (after.basis, after.threads);
        pairs.extend(old.throughput.all().find(is_like).map(|before| (*before, *after)));
    }
    if pairs.is_empty() {
        pairs.push((old.throughput.from_rows, new.throughput.from_rows));
    }
    // With one round, the spread between puzzles is all that there is to go by.
    let same_grids = met_same_grids(old, new);
    let change = |(place, (before, after)): (usize, (Rate, Rate))| Change {
        dataset: dataset.into(),
        solver: new.series.name.clone(),
        ratio: after.over(&before, !same_grids || before.rounds.min(after.rounds) == 1),
        before,
        after,
        is_headline: place == 0,
    };
    pairs.into_iter().enumerate().map(change).collect()
}

fn met_same_grids(old: &Entry, new: &Entry) -> bool {
    let grids = |entry: &Entry| -> BTreeSet<u64> {
        entry.series.rounds.iter().map(|round| round.fingerprint).collect()
    };
    grids(old) == grids(new)
}
