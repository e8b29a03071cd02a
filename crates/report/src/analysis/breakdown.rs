//! Time and guesses for each group of puzzles, across datasets.

use std::collections::{BTreeMap, BTreeSet};

use ninefold_core::Difficulty;
use ninefold_results::Timing;

use crate::{
    stats::{Bound, Bounded, Distribution, Estimate, FEW_PUZZLES, Spread, Terms},
    study::{Dataset, Fault, Grouping, Measure, Tally, Total},
};

/// More numbers than this are joined into ranges, of which there are at most half as many.
const MOST_NUMBERS: usize = 40;

pub(crate) struct Breakdown {
    /// What the puzzles are grouped by.
    pub(crate) by: String,
    pub(crate) groups: Vec<Group>,
}

pub(crate) struct Group {
    /// Empty for the puzzles that have no value.
    pub(crate) name: String,
    /// Its place on an axis, if all values are numbers.
    pub(crate) position: Option<f64>,
    /// By the solvers' names.
    pub(crate) results: BTreeMap<String, GroupResult>,
}

/// One solver in one group.
pub(crate) struct GroupResult {
    pub(crate) fault: Option<Fault>,
    pub(crate) puzzles: u64,
    pub(crate) attempts: u64,
    pub(crate) finished: u64,
    /// `None` if its times are of both kinds.
    pub(crate) timing: Option<Timing>,
    time: Averages,
    guesses: Option<Averages>,
    records: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Averages {
    pub(crate) mean: Estimate,
    /// Times of both kinds have none.
    pub(crate) median: Option<Bounded>,
}

/// A value, and the rows that have it by their dataset and series.
type Value<'a> = (&'a String, &'a BTreeMap<(usize, usize), Tally>);

impl Breakdown {
    pub(super) fn new(grouping: &Grouping, datasets: &[Dataset]) -> Self {
        let (blank, mut values): (Vec<_>, Vec<_>) =
            grouping.values.iter().partition(|(text, _)| text.is_empty());
        let mut groups = Vec::new();
        if values.iter().all(|(text, _)| number(text).is_some()) {
            let position = |value: &Value| number(value.0).unwrap_or_default();
            values.sort_by(|a, b| position(a).total_cmp(&position(b)));
            for range in ranges(&values) {
                let (first, last) = (&range[0], &range[range.len() - 1]);
                let mut name = first.0.clone();
                if position(first) != position(last) {
                    name += &format!(" to {}", last.0);
                }
                let weighted: f64 = range.iter().map(|it| position(it) * rows(it) as f64).sum();
                let middle = weighted / range.iter().map(rows).sum::<u64>() as f64;
                groups.push(Group::new(name, Some(middle), range, datasets));
            }
        } else {
            // Classes of difficulty stand in their own order, and other words in the alphabet's.
            values.sort_by_key(|(text, _)| Difficulty::from_name(&text.to_lowercase()).ok_or(()));
            groups.extend(values.iter().map(|it| Group::new(it.0.clone(), None, &[*it], datasets)));
        }
        groups.extend(blank.iter().map(|&it| Group::new(String::new(), None, &[it], datasets)));
        Self { by: grouping.name.clone(), groups }
    }
}

/// A decimal comma is taken for a point, unless it could stand between thousands.
fn number(text: &str) -> Option<f64> {
    let is_decimal = text.rsplit_once(',').is_some_and(|(_, decimals)| decimals.len() != 3);
    let text = if is_decimal { text.replace(',', ".") } else { text.into() };
    text.parse().ok().filter(|number: &f64| number.abs() < 1e18)
}

fn rows((_, tallies): &Value) -> u64 {
    tallies.values().map(|tally| tally.times.total()).sum()
}

/// Sorted numbers: each alone, or if there are many, in ranges with about as many rows.
fn ranges<'a, 'b>(values: &'b [Value<'a>]) -> Vec<&'b [Value<'a>]> {
    let all: u64 = values.iter().map(rows).sum();
    let least = if values.len() > MOST_NUMBERS { all.div_ceil(MOST_NUMBERS as u64 / 2) } else { 0 };
    let (mut ranges, mut start, mut count) = (Vec::new(), 0, 0);
    for (end, value) in (1..).zip(values) {
        count += rows(value);
        if values.get(end).is_none_or(|next| count >= least && number(next.0) != number(value.0)) {
            ranges.push(&values[start..end]);
            (start, count) = (end, 0);
        }
    }
    ranges
}

impl Group {
    fn new(name: String, position: Option<f64>, values: &[Value], datasets: &[Dataset]) -> Self {
        let mut parts = BTreeMap::<&str, (Option<Fault>, BTreeMap<usize, Tally>)>::new();
        for (&(dataset, series), tally) in values.iter().flat_map(|(_, tallies)| *tallies) {
            let series = &datasets[dataset].series[series];
            let (fault, tallies) = parts.entry(&series.name).or_default();
            *fault = fault.or(series.fault);
            tallies.entry(dataset).or_default().absorb(tally);
        }
        let mut sizes = BTreeMap::<usize, u64>::new();
        for (&dataset, tally) in parts.values().flat_map(|(_, tallies)| tallies) {
            let size = sizes.entry(dataset).or_default();
            *size = longest_round(tally).attempts.max(*size);
        }
        let results = parts.into_iter().map(|(solver, (fault, tallies))| {
            let (tallies, sizes): (Vec<_>, Vec<_>) =
                tallies.iter().map(|(dataset, tally)| (tally, sizes[dataset])).unzip();
            (solver.into(), GroupResult::new(fault, &tallies, &sizes))
        });
        Self { name, position, results: results.collect() }
    }

    /// Whether all solvers in it met the same puzzles, apart from any with a fault.
    pub(crate) fn is_even(&self) -> bool {
        let trusted = self.results.values().filter(|it| it.fault.is_none());
        BTreeSet::from_iter(trusted.map(|it| it.records)).len() <= 1
    }
}

impl GroupResult {
    /// For each dataset there is a tally, and the most puzzles of the group that any solver met.
    fn new(fault: Option<Fault>, tallies: &[&Tally], sizes: &[u64]) -> Self {
        let timings = BTreeSet::from_iter(tallies.iter().flat_map(|it| &it.timings));
        let timing = timings.first().filter(|_| timings.len() == 1).map(|&&it| it);
        let attempts = tallies.iter().map(|it| it.times.total()).sum();
        let time = Averages::new(tallies, sizes, Measure::Time);
        let has_guesses = tallies.iter().any(|it| it.guesses.total() > 0);
        Self {
            fault,
            puzzles: tallies.iter().map(|it| longest_round(it).attempts).sum(),
            attempts,
            finished: attempts - tallies.iter().map(|it| it.times.unfinished()).sum::<u64>(),
            timing,
            time: Averages { median: time.median.filter(|_| timing.is_some()), ..time },
            guesses: has_guesses.then(|| Averages::new(tallies, sizes, Measure::Guesses)),
            records: tallies.iter().fold(0, |sum, it| sum.wrapping_add(longest_round(it).records)),
        }
    }

    pub(crate) fn of(&self, measure: Measure) -> Option<Averages> {
        match measure {
            Measure::Time => Some(self.time),
            Measure::Guesses => self.guesses,
        }
    }

    pub(crate) fn is_rough(&self) -> bool {
        self.puzzles < FEW_PUZZLES
    }
}

fn longest_round(tally: &Tally) -> Total {
    tally.rounds.values().copied().max_by_key(|it| (it.attempts, it.records)).unwrap_or_default()
}

impl Averages {
    /// A solver may have met more puzzles or rounds of one dataset than of another. Each dataset is
    /// weighted by its size instead, so that all solvers are judged on the same mix.
    fn new(tallies: &[&Tally], sizes: &[u64], measure: Measure) -> Self {
        /// Whole weights for the median. Any number of rounds up to 16 divides this.
        const COPIES: f64 = 720_720.0;
        let (mut lots, mut pooled) = (BTreeMap::<u64, Terms>::new(), Distribution::default());
        let mut parts = Vec::new();
        for (tally, &size) in tallies.iter().zip(sizes) {
            let weight = size as f64 / tally.times.total() as f64;
            let terms =
                |it: &Total| Terms::new(weight * it.of(measure), weight * it.attempts as f64);
            tally.lots.iter().for_each(|(&lot, it)| *lots.entry(lot).or_default() += terms(it));
            let values = if measure == Measure::Time { &tally.times } else { &tally.guesses };
            pooled.absorb(values, (weight * COPIES).round() as u64);
            parts.push(Vec::from_iter(tally.rounds.values().map(terms)));
        }
        let lots = Vec::from_iter(lots.into_values());
        let all: Terms = lots.iter().sum();
        let mut spreads = vec![Spread::between(&lots)];
        // The machine's noise is in no count of guesses.
        for rounds in parts.iter().filter(|_| measure == Measure::Time) {
            let share = Terms::new(rounds.iter().sum::<Terms>().numerator, all.numerator).ratio();
            spreads.push(Spread::between(rounds).map(|spread| spread.of_share(share)));
        }
        let bound = Bound::of_time(tallies.iter().any(|it| it.times.unfinished() > 0));
        let mean = Estimate::new(all.numerator / all.denominator, bound, &spreads);
        Self { mean, median: Some(pooled.percentile(50)) }
    }
}
