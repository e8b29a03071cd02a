//! From sums and samples to rankings, speed-ups and changes.

mod change;
mod speedup;
mod throughput;
mod verdict;

use std::{collections::BTreeMap, mem};

pub(crate) use self::{
    change::Change,
    speedup::{Speedup, shared},
    throughput::{Basis, Rate, Throughput},
    verdict::Verdict,
};
use crate::{
    prose::{self, Alarm},
    read::Run,
    study::{Dataset, Series, Study},
};

/// All that a report says.
pub(crate) struct Analysis {
    pub(crate) runs: Vec<Run>,
    pub(crate) races: Vec<Race>,
    pub(crate) baseline: Option<Baseline>,
    pub(crate) alarms: Vec<Alarm>,
    pub(crate) cautions: Vec<String>,
}

pub(crate) struct Baseline {
    pub(crate) runs: Vec<Run>,
    pub(crate) races: Vec<Race>,
    pub(crate) changes: Vec<Change>,
}

/// The solvers on one dataset.
pub(crate) struct Race {
    /// Its series have moved to `entries`.
    pub(crate) dataset: Dataset,
    /// Fastest first; last come those that finished nothing or have a fault. Never empty.
    pub(crate) entries: Vec<Entry>,
    /// By the places of the two entries, the earlier one first. None has a fault.
    pub(crate) speedups: BTreeMap<(usize, usize), Speedup>,
}

pub(crate) struct Entry {
    pub(crate) series: Series,
    pub(crate) throughput: Throughput,
}

impl Analysis {
    pub(crate) fn new(mut study: Study, baseline: Option<Study>) -> Self {
        let alarms = prose::alarms(&study);
        let mut cautions = prose::cautions(&study);
        let races = races(&mut study);
        let baseline = baseline.map(|mut earlier| {
            cautions.extend(prose::baseline_cautions(&earlier, &study.runs, &races));
            let before = self::races(&mut earlier);
            Baseline {
                changes: change::changes(&before, &races),
                runs: earlier.runs,
                races: before,
            }
        });
        Self { runs: study.runs, races, baseline, alarms, cautions }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.races.iter().flat_map(|race| &race.entries)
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
}

fn races(study: &mut Study) -> Vec<Race> {
    let datasets = mem::take(&mut study.datasets).into_iter();
    datasets.filter(|it| !it.series.is_empty()).map(|it| Race::new(it, &study.runs)).collect()
}

impl Race {
    fn new(mut dataset: Dataset, runs: &[Run]) -> Self {
        let all_series = mem::take(&mut dataset.series).into_iter();
        let mut entries: Vec<_> = all_series
            .map(|series| Entry { throughput: Throughput::of(&series, &dataset, runs), series })
            .collect();
        entries.sort_by(|a, b| {
            let speed = |entry: &Entry| entry.rate().estimate.value;
            b.is_ranked().cmp(&a.is_ranked()).then(speed(b).total_cmp(&speed(a)))
        });
        let pairs = (0..entries.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let pairs =
            pairs.filter(|&(a, b)| [a, b].iter().all(|&it| entries[it].series.fault.is_none()));
        let speedup = |(a, b): (usize, usize)| {
            Some(((a, b), Speedup::of(&entries[a].series, &entries[b].series)?))
        };
        Self { speedups: pairs.filter_map(speedup).collect(), dataset, entries }
    }

    /// The entries that finished something and have no fault.
    pub(crate) fn ranked(&self) -> &[Entry] {
        &self.entries[..self.entries.partition_point(Entry::is_ranked)]
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == name)
    }

    /// From 1. An entry shares the rank before it unless it is behind any holder of that rank, so
    /// a solver never ranks with one that beat it.
    pub(crate) fn rank(&self, place: usize) -> usize {
        let first_of_rank = (1..=place).fold(0, |first, next| {
            if (first..next).any(|it| self.is_ahead(it, next)) { next } else { first }
        });
        first_of_rank + 1
    }

    fn is_ahead(&self, first: usize, second: usize) -> bool {
        match self.verdict(first, second) {
            None | Some(Verdict::Faster) => true,
            Some(Verdict::Reversed) => {
                let [ours, theirs] = [first, second].map(|it| self.entries[it].rate());
                ours.basis == Basis::Passes
                    && Verdict::of(&ours.over(theirs, true)) == Verdict::Faster
            }
            Some(_) => false,
        }
    }

    /// Every ranking, sentence and table takes its verdict from here.
    pub(crate) fn verdict(&self, first: usize, second: usize) -> Option<Verdict> {
        Some(match Verdict::of(&self.speedups.get(&(first, second))?.estimate) {
            Verdict::Slower if self.entries[second].is_ranked() => Verdict::Reversed,
            verdict => verdict,
        })
    }

    /// The entries of rank 1.
    pub(crate) fn leaders(&self) -> &[Entry] {
        let count = (0..self.ranked().len()).take_while(|&it| self.rank(it) == 1).count();
        &self.entries[..count]
    }
}

impl Entry {
    pub(crate) fn name(&self) -> &str {
        &self.series.name
    }

    pub(crate) fn rate(&self) -> &Rate {
        self.throughput.headline()
    }

    pub(crate) fn is_ranked(&self) -> bool {
        self.series.solved() > 0 && self.series.fault.is_none()
    }
}
