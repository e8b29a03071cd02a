//! From sums and samples to rankings, speed-ups and changes.

mod breakdown;
mod change;
mod entry;
mod marks;
mod overlap;
mod race;
mod speedup;
mod startup;
mod throughput;
mod verdict;

use itertools::Itertools;
use ninefold_results::StoredRun;

use crate::{label::Label, study::Study};

pub(crate) use breakdown::{Breakdown, Group, GroupResult};
pub(crate) use change::Change;
pub(crate) use entry::Entry;
pub(crate) use marks::Marks;
pub(crate) use overlap::shared;
pub(crate) use race::Race;
pub(crate) use startup::Startup;
pub(crate) use throughput::{Basis, Rate};
pub(crate) use verdict::Verdict;

/// All that the results show.
#[derive(Default)]
pub(crate) struct Analysis {
    pub(crate) runs: Vec<StoredRun>,
    pub(crate) races: Vec<Race>,
    pub(crate) breakdowns: Vec<Breakdown>,
    pub(crate) baseline: Option<Box<Analysis>>,
    /// Each rate that the baseline has too.
    pub(crate) changes: Vec<Change>,
}

impl Analysis {
    pub(crate) fn new(study: Study, baseline: Option<Study>) -> Self {
        let Study { runs, datasets, groupings, .. } = study;
        let breakdowns = groupings.iter().map(|it| Breakdown::new(it, &datasets)).collect();
        let passes = runs.iter().enumerate().flat_map(|(index, run)| {
            let passes = run.comparisons().flat_map(|comparison| &comparison.throughput);
            passes.map(move |pass| ((index, pass.dataset.as_str()), pass))
        });
        let passes = passes.into_group_map();
        let with_rows = datasets.into_iter().filter(|it| !it.series.is_empty());
        let races = Vec::from_iter(with_rows.map(|it| Race::new(it, &runs, &passes)));
        let baseline = baseline.map(|earlier| Box::new(Self::new(earlier, None)));
        let changes = baseline.iter().flat_map(|it| change::changes(&it.races, &races)).collect();
        Self { runs, races, breakdowns, baseline, changes }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.races.iter().flat_map(|race| &race.entries)
    }

    pub(crate) fn has_outside_solvers(&self) -> bool {
        self.entries().any(|entry| entry.series.outside.is_some())
    }

    pub(crate) fn marks(&self) -> Vec<Marks<'_>> {
        self.labels().into_iter().map(|label| Marks::new(label, &self.races)).collect()
    }

    /// Every solver's name once, by its mean place in the rankings.
    pub(crate) fn solvers(&self) -> Vec<&str> {
        let places =
            self.races.iter().flat_map(|race| race.entries.iter().map(Entry::name).zip(0..));
        let places = places.into_group_map();
        let mean = |name| places[name].iter().sum::<u64>() as f64 / places[name].len() as f64;
        places
            .keys()
            .sorted_by(|a, b| mean(*a).total_cmp(&mean(*b)).then(a.cmp(b)))
            .copied()
            .collect()
    }

    /// Every solver in that order, with the mark of its first fault on any dataset.
    pub(crate) fn labels(&self) -> Vec<Label<'_>> {
        let label = |name| {
            let own = self.races.iter().filter_map(|race| race.entry(name));
            let worst = own.min_by_key(|entry| entry.series.fault.is_none());
            Label { name, mark: worst.and_then(|entry| entry.series.mark()) }
        };
        self.solvers().into_iter().map(label).collect()
    }
}
