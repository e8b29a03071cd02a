//! What has changed since a baseline, in a few sentences.

use itertools::Itertools;

use super::phrases::on;
use crate::{
    analysis::{Analysis, Change, Entry, Race, Verdict},
    words::{factor, if_any, remark, spelled},
};

pub(super) fn changes(baseline: &Analysis, analysis: &Analysis) -> Vec<String> {
    let headlines: Vec<_> = analysis.changes.iter().filter(|change| change.is_headline).collect();
    if headlines.is_empty() {
        return vec!["The baseline has no dataset and solver in common with this run.".into()];
    }
    let with = |verdict| headlines.iter().filter(move |change| change.verdict == verdict);
    let case = |change: &&Change| format!("{} on {}", change.label(), change.dataset);
    let mut sentences = Vec::new();
    for verdict in [Verdict::Slower, Verdict::Faster] {
        let with_ratio = |it: &&Change| format!("{} ({})", case(it), spelled(&it.ratio, factor));
        let cases = with(Some(verdict)).map(with_ratio);
        sentences.extend(if_any(cases, |it| {
            format!("Now {} than the baseline: {it}.", verdict.words())
        }));
    }
    let unjudged = with(None).count();
    let is_unchanged = sentences.is_empty() && unjudged < headlines.len();
    sentences.extend(if_any(with(None).map(case), |it| {
        format!("Not judged against the baseline: {it}.")
    }));
    if is_unchanged {
        let other = remark(unjudged > 0, " other");
        sentences
            .push(format!("No{other} solver is clearly faster or slower than in the baseline."));
    }
    for (side, ours, theirs) in
        [("the baseline", baseline, analysis), ("this run", analysis, baseline)]
    {
        let alone = unmatched(&ours.races, &theirs.races);
        sentences.extend(if_any(alone, |it| format!("Only in {side}: {it}.")));
    }
    sentences
}

/// The solvers and datasets of `races` that `others` lack.
fn unmatched(races: &[Race], others: &[Race]) -> Vec<String> {
    let mut cases = Vec::new();
    let others = others.iter().into_group_map_by(|race| &race.input);
    for race in races {
        let Some(other) = others.get(&race.input).map(|same_input| same_input[0]) else {
            cases.push(format!("all of {}", race.dataset));
            continue;
        };
        let is_alone =
            |entry: &&Entry| other.entries.iter().all(|it| it.series.solver != entry.series.solver);
        cases.extend(race.entries.iter().filter(is_alone).map(|entry| on(entry.name(), race)));
    }
    cases
}
