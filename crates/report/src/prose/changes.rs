//! What has changed since a baseline, in a few sentences.

use itertools::Itertools;
use ninefold_text::list;

use super::phrases::on;
use crate::{
    analysis::{Analysis, Baseline, Change, Entry, Race, Verdict},
    words::{factor, remark, spelled},
};

pub(super) fn changes(baseline: &Baseline, analysis: &Analysis) -> Vec<String> {
    let headlines: Vec<_> = baseline.changes.iter().filter(|change| change.is_headline).collect();
    if headlines.is_empty() {
        return vec!["The baseline has no dataset and solver in common with this run.".into()];
    }
    let with = |verdict| headlines.iter().filter(move |change| change.verdict == verdict);
    let case = |change: &&Change| format!("{} on {}", change.label(), change.dataset);
    let mut sentences = Vec::new();
    for verdict in [Verdict::Slower, Verdict::Faster] {
        let with_ratio = |it: &&Change| format!("{} ({})", case(it), spelled(&it.ratio, factor));
        let cases: Vec<_> = with(Some(verdict)).map(with_ratio).collect();
        if !cases.is_empty() {
            sentences.push(format!("Now {} than the baseline: {}.", verdict.words(), list(&cases)));
        }
    }
    let unjudged: Vec<_> = with(None).map(case).collect();
    let are_all_judged = unjudged.is_empty();
    let has_no_news = sentences.is_empty() && unjudged.len() < headlines.len();
    if !are_all_judged {
        sentences.push(format!("Not judged against the baseline: {}.", list(&unjudged)));
    }
    if has_no_news {
        let other = remark(!are_all_judged, " other");
        sentences
            .push(format!("No{other} solver is clearly faster or slower than in the baseline."));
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
