//! From sums and samples to rankings, speed-ups and changes.

mod breakdown;
mod change;
mod marks;
mod order;
mod overlap;
mod race;
mod standing;
mod standings;
mod startup;
mod steps;
mod throughput;
mod verdict;

use itertools::Itertools;
use ninefold_results::{Comparison, StoredRun};
use ninefold_text::guard_formula;

use crate::{label::Label, study::Study};

pub(crate) use breakdown::{Breakdown, Group, Panel};
pub(crate) use change::Change;
pub(crate) use marks::Marks;
pub(crate) use overlap::shared;
pub(crate) use race::{Entry, Race};
pub(crate) use standing::{Speedup, Standing};
pub(crate) use standings::Standings;
pub(crate) use startup::Startup;
pub(crate) use steps::Steps;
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

    pub(crate) fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.runs.iter().flat_map(StoredRun::comparisons)
    }

    /// Whether the results are those of a class, whose marks matter more than its winner.
    pub(crate) fn is_marking(&self) -> bool {
        self.comparisons().any(|comparison| comparison.not_run.is_some())
    }

    /// In the order of the names, with the submissions that could not be run. There are none if all
    /// solvers are Ninefold's.
    pub(crate) fn marks(&self) -> Vec<Marks<'_>> {
        let not_run = self.comparisons().flat_map(|it| &it.not_run).flatten();
        let labels = self.labels().into_iter().chain(not_run.map(|it| Label::plain(it)));
        let labels = labels.unique_by(|it| it.name).sorted_by_key(|it| guard_formula(it.name));
        let is_needed = self.entries().any(|entry| entry.series.outside.is_some());
        labels.filter(|_| is_needed).map(|label| Marks::new(label, &self.races)).collect()
    }

    /// Every solver once, in the order of the first dataset that has it.
    pub(crate) fn labels(&self) -> Vec<Label<'_>> {
        let names = self.entries().map(Entry::name).unique();
        names.map(|name| standings::label_in(&self.races, name)).collect()
    }
}
