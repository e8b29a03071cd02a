//! What has changed since a baseline, in a few sentences.

use super::phrases::on;
use crate::{
    analysis::{Analysis, Baseline, Change, Entry, Race, Verdict},
    words::{factor, list, spelled},
};

pub(super) fn changes(baseline: &Baseline, analysis: &Analysis) -> Vec<String> {
    let headlines: Vec<_> = baseline.changes.iter().filter(|change| change.is_headline).collect();
    let named = |verdict| -> Vec<String> {
        let name = |change: &&Change| {
            format!("{} on {} ({})", change.solver, change.dataset, spelled(&change.ratio, factor))
        };
        headlines.iter().filter(|it| Verdict::of(&it.ratio) == verdict).map(name).collect()
    };
    let mut sentences = Vec::new();
    for verdict in [Verdict::Slower, Verdict::Faster] {
        let cases = named(verdict);
        if !cases.is_empty() {
            sentences.push(format!("Now {} than the baseline: {}.", verdict.words(), list(&cases)));
        }
    }
    if headlines.is_empty() {
        sentences.push("The baseline has no dataset and solver in common with this run.".into());
        return sentences;
    }
    if sentences.is_empty() {
        sentences.push("No solver is clearly faster or slower than in the baseline.".into());
    }
    let (before, after) = (&baseline.races, &analysis.races);
    for (place, alone) in
        [("the baseline", unmatched(before, after)), ("this run", unmatched(after, before))]
    {
        sentences
            .extend((!alone.is_empty()).then(|| format!("Only in {place}: {}.", list(&alone))));
    }
    sentences
}

/// The solvers and datasets of `races` that `others` lack.
fn unmatched(races: &[Race], others: &[Race]) -> Vec<String> {
    let mut cases = Vec::new();
    for race in races {
        let Some(other) = others.iter().find(|it| it.input == race.input) else {
            cases.push(format!("all of {}", race.dataset));
            continue;
        };
        let is_alone =
            |entry: &&Entry| other.entries.iter().all(|it| it.series.solver != entry.series.solver);
        cases.extend(race.entries.iter().filter(is_alone).map(|entry| on(entry.name(), race)));
    }
    cases
}
