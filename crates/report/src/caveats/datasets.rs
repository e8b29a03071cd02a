//! Caveats about what the rows hold: their datasets, solvers and groups.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use ninefold_results::{KEPT_MARK, StoredRun};
use ninefold_text::counted;

use super::Caveat;
use crate::{runs, study::Study, words::if_any};

pub(super) fn about_datasets(study: &Study) -> impl Iterator<Item = Caveat> {
    let mut texts = Vec::new();
    for name in study.groupings.iter().filter(|it| it.hides_a_column).map(|it| &it.name) {
        texts.push(format!(
            "The groups by {name} are Ninefold's own. {KEPT_MARK}{name} stands for the kept column."
        ));
    }
    let expected = expected_solvers(&study.runs);
    for dataset in &study.datasets {
        let (name, input) = (&dataset.name, &dataset.input);
        if name != input {
            texts.push(format!("Different files were named {input}; one appears as {name}."));
        }
        if let Some(malformed) = dataset.most_malformed() {
            texts.push(format!(
                "{name} has {}, which no figure includes. The first is on line {}: {}.",
                counted(malformed.count, "malformed record"),
                malformed.first_line,
                malformed.first_cause,
            ));
        }
        let solvers = expected.get(input.as_str()).into_iter().flatten();
        let absent = solvers.filter(|&&it| dataset.series.iter().all(|own| own.solver != *it));
        texts.extend(if_any(absent, |absent| format!("{name} has no rows from {absent}.")));
    }
    let builds =
        BTreeSet::from_iter(study.series().filter_map(|it| Some((&it.solver, it.hash()?))));
    for solver in builds.into_iter().map(|(solver, _)| solver).duplicates() {
        texts.push(format!(
            "Different programs or libraries were named {solver}. Their times are not pooled."
        ));
    }
    for name in BTreeSet::from_iter(study.series().filter(|it| it.counts_only()).map(|it| &it.name))
    {
        texts.push(format!(
            "{name} gives no solutions. Only its counts are checked, against other solvers'."
        ));
    }
    if study.series().any(|series| series.runs().len() > 1) {
        texts.push(
            "Where several runs have the same dataset and solver and no known difference in \
             machine or task, they are pooled as further rounds."
                .into(),
        );
    }
    texts.into_iter().map(Caveat::new)
}

/// For each classic input, the solvers that comparisons ran on it. Other shapes are left out,
/// because not every solver takes them.
fn expected_solvers(runs: &[StoredRun]) -> HashMap<&str, BTreeSet<&String>> {
    let mut expected = HashMap::<_, BTreeSet<_>>::new();
    for run in runs.iter().filter(|run| runs::is_comparison(run)) {
        for (input, _) in runs::inputs(run).into_iter().filter(|(_, it)| it.shape.is_none()) {
            expected.entry(input).or_default().extend(run.manifests().flat_map(|it| &it.solvers));
        }
    }
    expected
}

/// Warns of each dataset of the baseline whose name now stands for other contents.
pub(super) fn altered(study: &Study, baseline: &Study) -> Vec<Caveat> {
    let now = study.datasets.iter().into_group_map_by(|dataset| &dataset.input);
    let altered = baseline.datasets.iter().filter(|earlier| {
        now.get(&earlier.input).is_some_and(|now| now[0].differs_from(&earlier.hash))
    });
    let texts = altered.map(|it| format!("{} is not the file that the baseline solved.", it.name));
    let summary = "the baseline had other input files";
    texts.map(|text| Caveat::new(text).with_summary(summary)).collect()
}
