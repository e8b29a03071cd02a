//! From sums and samples to rankings, speed-ups and changes.

mod change;
mod speedup;
mod throughput;
mod verdict;

use std::{collections::BTreeMap, mem};

use ninefold_batch::results::Status;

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
    /// Fastest first; last come those that finished nothing or answered wrongly. Never empty.
    pub(crate) entries: Vec<Entry>,
    /// By the places of the two entries, the earlier one first.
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
        let speedup = |(a, b): (usize, usize)| {
            Some(((a, b), Speedup::of(&entries[a].series, &entries[b].series)?))
        };
        Self { speedups: pairs.filter_map(speedup).collect(), dataset, entries }
    }

    /// The entries that finished something and gave no wrong answer.
    pub(crate) fn ranked(&self) -> &[Entry] {
        &self.entries[..self.entries.partition_point(Entry::is_ranked)]
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == name)
    }

    /// From 1. An entry shares the rank of those just before it that are no different.
    pub(crate) fn rank(&self, place: usize) -> usize {
        let is_tied = |&earlier: &usize| self.verdict(earlier, place) == Some(Verdict::WithinNoise);
        1 + (0..place).rev().take_while(is_tied).last().unwrap_or(place)
    }

    pub(crate) fn verdict(&self, first: usize, second: usize) -> Option<Verdict> {
        self.speedups.get(&(first, second)).map(|speedup| Verdict::of(&speedup.estimate))
    }

    /// The entries that could not be told from the fastest, and the fastest itself.
    pub(crate) fn leaders(&self) -> Vec<&Entry> {
        let is_behind = |place| self.verdict(0, place).is_none_or(|it| it == Verdict::Faster);
        let ranked = self.ranked().iter().enumerate();
        ranked.filter(|&(place, _)| place == 0 || !is_behind(place)).map(|(_, it)| it).collect()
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
        self.series.solved() > 0 && self.series.count(Status::Wrong) == 0
    }
}
