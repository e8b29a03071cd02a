//! This run against a baseline.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    overlap::Overlap,
    race::{Entry, Race},
    throughput::Rate,
    verdict::Verdict,
};
use crate::{
    label::Label,
    stats::{Bound, Estimate},
    study::Fault,
};

/// One rate, before and after.
pub(crate) struct Change {
    pub(crate) dataset: String,
    solver: String,
    mark: Option<&'static str>,
    pub(crate) before: Rate,
    pub(crate) after: Rate,
    /// The rate after over the rate before.
    pub(crate) ratio: Estimate,
    /// Whether this is the rate by which the solver is judged on this dataset.
    pub(crate) is_headline: bool,
    /// Whether either side rests on few puzzles.
    pub(crate) is_rough: bool,
    /// `None` if the solver has a fault on either side.
    pub(crate) verdict: Option<Verdict>,
    /// The mean guesses, before and after.
    pub(crate) mean_guesses: [Option<Estimate>; 2],
    /// The guesses before over those after, on the grids that both sides have.
    pub(crate) guesses: Option<(Estimate, Verdict)>,
}

impl Change {
    pub(crate) fn label(&self) -> Label<'_> {
        Label { name: &self.solver, mark: self.mark }
    }

    /// Whether the whole interval shows that a puzzle now takes over `factor` times as long.
    pub(crate) fn is_slower_by(&self, factor: f64) -> bool {
        let Estimate { value, bound, interval } = self.ratio;
        // Without an interval, only time-outs and a very wide gap give the verdict `Slower`.
        let high =
            interval.map(|it| it.1).or((self.verdict == Some(Verdict::Slower)).then_some(value));
        // If only the baseline left puzzles unfinished, its true rate may be any lower one.
        bound != Bound::AtLeast && high.is_some_and(|high| high * factor < 1.0)
    }
}

/// Every rate that both sides have.
pub(super) fn changes(before: &[Race], after: &[Race]) -> Vec<Change> {
    let mut changes = Vec::new();
    let before = before.iter().into_group_map_by(|race| &race.input);
    for race in after {
        for old in
            before.get(&race.input).into_iter().flatten().flat_map(|earlier| &earlier.entries)
        {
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
    // The variance between puzzles cancels on the same grids, but with one round it is the only
    // variance that is known.
    let grids = |it: &Entry| BTreeSet::from_iter(it.series.rounds.iter().map(|it| it.fingerprint));
    let same_grids = grids(old) == grids(new);
    let has_fault = old.series.fault.or(new.series.fault).is_some();
    let guesses = Overlap::of(&new.series, &old.series).guesses.filter(|_| !has_fault);
    let is_rough = old.series.is_rough() || new.series.is_rough();
    let is_firm = !is_rough && !old.was_busy && !new.was_busy;
    let change = |(index, (before, after)): (usize, (Rate, Rate))| {
        let ratio = after.over(&before, !same_grids || before.rounds.min(after.rounds) == 1);
        Change {
            dataset: dataset.into(),
            solver: new.series.name.clone(),
            mark: match (new.series.fault, old.series.fault) {
                (None, Some(Fault::Wrong)) => Some("wrong answers in the baseline"),
                (None, Some(Fault::Disputed)) => Some("disputed answers in the baseline"),
                _ => new.series.mark(),
            },
            before,
            after,
            ratio,
            is_headline: index == 0,
            is_rough,
            verdict: (!has_fault).then(|| Verdict::of(&ratio, is_firm)),
            mean_guesses: [old, new].map(|entry| entry.series.mean_guesses()),
            guesses,
        }
    };
    pairs.into_iter().enumerate().map(change).collect()
}
