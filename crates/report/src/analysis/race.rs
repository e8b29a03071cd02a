//! The solvers on one dataset.

use std::{collections::BTreeMap, mem, slice};

use itertools::Itertools;
use ninefold_results::StoredRun;

use super::{
    overlap::Overlap,
    standing::Speedup,
    standings::Standings,
    steps::{Steps, add_shared_steps},
    throughput::{Passes, Rate, Throughput},
};
use crate::{
    label::Label,
    runs::was_busy,
    study::{Dataset, Series},
};

pub(crate) struct Race {
    /// The dataset's name in the report.
    pub(crate) dataset: String,
    /// Its name in the result files.
    pub(crate) input: String,
    /// The records of the input that are puzzles, if a manifest counts them.
    pub(crate) puzzles_in_file: Option<u64>,
    /// In the order of their standings. Never empty.
    pub(crate) entries: Vec<Entry>,
    /// By the places of the two entries, the earlier one first. Entries with a fault are left out.
    pub(crate) speedups: BTreeMap<(usize, usize), (Speedup, Overlap)>,
}

/// One solver on one dataset.
pub(crate) struct Entry {
    pub(crate) series: Series,
    pub(crate) throughput: Throughput,
    /// On the grids that all solvers with steps finished.
    pub(crate) steps: Option<Steps>,
    /// Whether its times may include waits for a processor.
    pub(super) was_busy: bool,
    mark: Option<&'static str>,
}

impl Race {
    pub(super) fn new(mut dataset: Dataset, runs: &[StoredRun], passes: &Passes) -> Self {
        let entries = mem::take(&mut dataset.series).into_iter().map(|series| Entry {
            throughput: Throughput::of(&series, &dataset, runs, passes),
            was_busy: series.runs().iter().any(|&run| was_busy(&runs[run])),
            steps: None,
            mark: None,
            series,
        });
        let (entries, puzzles_in_file, speedups) =
            (entries.collect(), dataset.puzzles(), [].into());
        let mut race = Self {
            dataset: dataset.name,
            input: dataset.input,
            puzzles_in_file,
            entries,
            speedups,
        };
        let standings = Standings::new(slice::from_ref(&race));
        let order =
            Vec::from_iter(standings.all().map(|it| (it.label.name.to_owned(), it.label.mark)));
        let trusted =
            standings.all().enumerate().filter(|(_, it)| it.entries[0].series.fault.is_none());
        let speedups = trusted.tuple_combinations().map(|((a, ours), (b, theirs))| {
            let overlap = Overlap::of(&ours.entries[0].series, &theirs.entries[0].series);
            ((a, b), (ours.over(theirs), overlap))
        });
        race.speedups = speedups.collect();
        race.entries.sort_by_key(|entry| order.iter().position(|(name, _)| name == entry.name()));
        race.entries.iter_mut().zip(order).for_each(|(entry, (_, mark))| entry.mark = mark);
        add_shared_steps(&mut race.entries);
        race
    }

    /// The entries that finished something and have no fault.
    pub(crate) fn ranked(&self) -> &[Entry] {
        &self.entries[..self.entries.partition_point(Entry::is_ranked)]
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == name)
    }

    /// Each pair of entries without a fault, the first one's speed-up, and the grids that they share.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = ([&Entry; 2], &Speedup, &Overlap)> {
        self.speedups.iter().map(|(&(a, b), it)| ([a, b].map(|it| &self.entries[it]), &it.0, &it.1))
    }

    /// The puzzles of the solver that reached most.
    pub(crate) fn most_puzzles(&self) -> u64 {
        self.entries.iter().map(|entry| entry.series.puzzles()).max().unwrap_or(0)
    }

    /// Whether all solvers tried the same puzzles, apart from any with a fault.
    pub(crate) fn is_even(&self) -> bool {
        let trusted = self.entries.iter().filter(|entry| entry.series.fault.is_none());
        trusted.map(|entry| entry.series.records()).all_equal()
    }
}

impl Entry {
    pub(crate) fn name(&self) -> &str {
        &self.series.name
    }

    pub(crate) fn label(&self) -> Label<'_> {
        Label { name: self.name(), mark: self.mark }
    }

    pub(crate) fn rate(&self) -> &Rate {
        self.throughput.headline()
    }

    pub(crate) fn is_ranked(&self) -> bool {
        self.series.finished() > 0 && self.series.fault.is_none()
    }
}
