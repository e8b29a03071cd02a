//! Each solver's record over all datasets, as for marking a class.

use ninefold_results::Status;

use super::{race::Race, startup::Startup, whole::Analysis};
use crate::{
    label::Label,
    stats::{Bound, Bounded},
    study::{Case, Fault, Series},
};

pub(crate) struct Marks<'a> {
    pub(crate) label: Label<'a>,
    /// Its results on each dataset that it met.
    all: Vec<(&'a Race, &'a Series)>,
}

impl Analysis {
    /// None unless some solver is not Ninefold's.
    pub(crate) fn marks(&self) -> Vec<Marks<'_>> {
        let has_outsiders = self.entries().any(|entry| entry.series.outside.is_some());
        let marks = self.labels().into_iter().filter(|_| has_outsiders).map(|label| {
            let all =
                self.races.iter().filter_map(|race| Some((race, &race.entry(label.name)?.series)));
            Marks { label, all: all.collect() }
        });
        marks.collect()
    }
}

impl Marks<'_> {
    fn sum(&self, count: impl Fn(&Series) -> u64) -> u64 {
        self.all.iter().map(|(_, series)| count(series)).sum()
    }

    /// The puzzles, the attempts, and of those the correct, the wrong and the timed out.
    pub(crate) fn counts(&self) -> [u64; 5] {
        let with = |status| self.sum(|series| series.count(status));
        let [puzzles, attempts, correct] =
            [Series::puzzles, Series::attempts, Series::finished].map(|it| self.sum(it));
        [puzzles, attempts, correct, with(Status::Wrong), with(Status::Timeout)]
    }

    pub(crate) fn mean_time(&self) -> Bounded {
        let [_, attempts, correct, ..] = self.counts();
        let time: f64 = self.all.iter().map(|(_, series)| series.time_ns()).sum();
        Bounded { value: time / attempts as f64, bound: Bound::of_time(correct < attempts) }
    }

    pub(crate) fn startup(&self) -> Option<Startup> {
        self.all.iter().find_map(|(_, series)| Startup::of(series))
    }

    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        self.all.iter().filter_map(|(_, series)| series.outside.as_ref()?.peak_bytes).max()
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.all.iter().find_map(|(_, series)| series.fault)
    }

    /// With its dataset's name.
    pub(crate) fn first_failure(&self) -> Option<(&str, &Case)> {
        self.all
            .iter()
            .find_map(|(race, it)| Some((race.dataset.as_str(), it.first_failed.as_ref()?)))
    }
}
