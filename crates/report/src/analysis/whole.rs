//! Every dataset's race, and the baseline's.

use std::collections::BTreeMap;

use itertools::Itertools;
use ninefold_results::StoredRun;

use super::{
    breakdown::Breakdown,
    change::{Change, changes},
    entry::Entry,
    marks::Marks,
    race::Race,
};
use crate::{
    label::Label,
    study::{Dataset, Study},
};

/// All that the results show.
#[derive(Default)]
pub(crate) struct Analysis {
    pub(crate) runs: Vec<StoredRun>,
    pub(crate) races: Vec<Race>,
    pub(crate) breakdowns: Vec<Breakdown>,
    pub(crate) baseline: Option<Baseline>,
}

pub(crate) struct Baseline {
    pub(crate) runs: Vec<StoredRun>,
    pub(crate) races: Vec<Race>,
    pub(crate) changes: Vec<Change>,
}

impl Analysis {
    pub(crate) fn new(study: Study, baseline: Option<Study>) -> Self {
        let breakdowns = study.groupings.iter().map(|it| Breakdown::new(it, &study.datasets));
        let breakdowns = breakdowns.collect();
        let now = races(study.datasets, &study.runs);
        let baseline = baseline.map(|earlier| {
            let before = races(earlier.datasets, &earlier.runs);
            Baseline { changes: changes(&before, &now), runs: earlier.runs, races: before }
        });
        Self { runs: study.runs, races: now, breakdowns, baseline }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.races.iter().flat_map(|race| &race.entries)
    }

    /// Empty without a baseline.
    pub(crate) fn changes(&self) -> &[Change] {
        self.baseline.as_ref().map_or(&[], |baseline| &baseline.changes)
    }

    pub(crate) fn has_outside_solvers(&self) -> bool {
        self.entries().any(|entry| entry.series.outside.is_some())
    }

    pub(crate) fn marks(&self) -> Vec<Marks<'_>> {
        self.labels().into_iter().map(|label| Marks::new(label, &self.races)).collect()
    }

    /// Every solver's name once, by its mean place in the rankings.
    pub(crate) fn solvers(&self) -> Vec<&str> {
        let mut places = BTreeMap::<&str, Vec<usize>>::new();
        for (place, entry) in self.races.iter().flat_map(|race| race.entries.iter().enumerate()) {
            places.entry(entry.name()).or_default().push(place);
        }
        let mean =
            |name: &str| places[name].iter().sum::<usize>() as f64 / places[name].len() as f64;
        let mut names: Vec<_> = places.keys().copied().collect();
        names.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
        names
    }

    /// The same, each with the mark of its first fault on any dataset.
    pub(crate) fn labels(&self) -> Vec<Label<'_>> {
        let label = |name| {
            let own = self.races.iter().filter_map(|race| race.entry(name));
            let worst = own.min_by_key(|entry| entry.series.fault.is_none());
            Label { name, mark: worst.and_then(|entry| entry.series.mark()) }
        };
        self.solvers().into_iter().map(label).collect()
    }
}

fn races(datasets: Vec<Dataset>, runs: &[StoredRun]) -> Vec<Race> {
    let passes = runs.iter().enumerate().flat_map(|(index, run)| {
        let passes = run.comparisons().flat_map(|comparison| &comparison.throughput);
        passes.map(move |pass| ((index, pass.dataset.as_str()), pass))
    });
    let passes = passes.into_group_map();
    let contested = datasets.into_iter().filter(|it| !it.series.is_empty());
    contested.map(|it| Race::new(it, runs, &passes)).collect()
}
