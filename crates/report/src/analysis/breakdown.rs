//! Time and guesses for each group of puzzles, across datasets.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use ninefold_results::Timing;

use super::order::{number, place_on_scale, sort_key};
use crate::{
    stats::{Bound, Distribution, Estimate, FEW_PUZZLES, Spread, Terms, rank_correlation},
    study::{Dataset, Fault, GroupSums, Grouping, Measure, SeriesId, Total},
};

/// With more distinct numbers than this, they are joined into at most half as many ranges.
const MOST_NUMBERS: usize = 40;

pub(crate) struct Breakdown {
    /// What the puzzles are grouped by.
    pub(crate) by: String,
    pub(crate) panels: Vec<Panel>,
}

/// The groups of one size of grid, or of all sizes.
pub(crate) struct Panel {
    pub(crate) side: Option<usize>,
    pub(crate) groups: Vec<Group>,
    /// By the solvers' names. Groups that have no order have none.
    pub(crate) correlations: BTreeMap<String, f64>,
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
    /// `None` if measured and amortised times are mixed.
    pub(crate) timing: Option<Timing>,
    time: Averages,
    guesses: Option<Averages>,
    records: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Averages {
    pub(crate) mean: Estimate,
    /// `None` if measured and amortised times are mixed.
    pub(crate) median: Option<Estimate>,
}

/// A value, and the rows that have it by their dataset and series.
type Value<'a> = (&'a String, &'a BTreeMap<SeriesId, GroupSums>);

impl Breakdown {
    pub(super) fn new(grouping: &Grouping, datasets: &[Dataset]) -> Self {
        let by_side = grouping.values.iter().chunk_by(|((side, _), _)| *side);
        let panels = by_side.into_iter().map(|(side, values)| {
            let values = values.map(|((_, text), sums)| (text, sums)).collect();
            Panel::new(side, &grouping.name, values, datasets)
        });
        Self { by: grouping.name.clone(), panels: panels.collect() }
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = (&Panel, &Group)> + Clone {
        self.panels.iter().flat_map(|panel| panel.groups.iter().map(move |group| (panel, group)))
    }
}

impl Panel {
    fn new(side: Option<usize>, by: &str, values: Vec<Value>, datasets: &[Dataset]) -> Self {
        let (blank, mut values): (Vec<_>, Vec<_>) =
            values.into_iter().partition(|it| it.0.is_empty());
        let mut groups = Vec::new();
        let are_numbers = values.iter().all(|(text, _)| number(text).is_some());
        if are_numbers {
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
            // Datasets stand in the order in which the user gave them.
            let place = |it: &Value| it.1.keys().next().filter(|_| by == "dataset").map(|id| id.0);
            values.sort_by_cached_key(|it| (place(it), sort_key(it.0)));
            groups.extend(values.iter().map(|it| Group::new(it.0.clone(), None, &[*it], datasets)));
        }
        groups.extend(blank.iter().map(|&it| Group::new(String::new(), None, &[it], datasets)));
        let is_on_scale = by != "dataset" && values.iter().all(|it| place_on_scale(it.0).is_some());
        values.retain(|_| are_numbers || is_on_scale);
        Self { side, groups, correlations: correlations(&values, datasets) }
    }
}

/// For each solver, the rank correlation of its rows' times with these values, which are in order.
fn correlations(values: &[Value], datasets: &[Dataset]) -> BTreeMap<String, f64> {
    let is_tie = |a: &Value, b: &Value| {
        (number(a.0), place_on_scale(a.0)) == (number(b.0), place_on_scale(b.0))
    };
    let mut times = BTreeMap::<&String, BTreeMap<usize, Distribution>>::new();
    for (place, ties) in values.chunk_by(is_tie).enumerate() {
        for (&(dataset, series), sums) in ties.iter().flat_map(|value| value.1) {
            let own = times.entry(&datasets[dataset].series[series].name).or_default();
            own.entry(place).or_default().absorb(&sums.times, 1);
        }
    }
    let groups = times.into_iter().map(|(solver, it)| (solver, Vec::from_iter(it.into_values())));
    groups.filter_map(|(solver, it)| Some((solver.clone(), rank_correlation(&it)?))).collect()
}

fn rows((_, all_sums): &Value) -> u64 {
    all_sums.values().map(|sums| sums.times.total()).sum()
}

/// Splits sorted numbers into groups: one for each, or if there are many, ranges of about equal size.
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
        let mut parts = BTreeMap::<&str, (Option<Fault>, BTreeMap<usize, GroupSums>)>::new();
        for (&(dataset, series), sums) in values.iter().flat_map(|(_, all_sums)| *all_sums) {
            let series = &datasets[dataset].series[series];
            let (fault, all_sums) = parts.entry(&series.name).or_default();
            *fault = fault.or(series.fault);
            all_sums.entry(dataset).or_default().absorb(sums);
        }
        let mut sizes = BTreeMap::<usize, u64>::new();
        for (&dataset, sums) in parts.values().flat_map(|(_, all_sums)| all_sums) {
            let size = sizes.entry(dataset).or_default();
            *size = longest_round(sums).attempts.max(*size);
        }
        let results = parts.into_iter().map(|(solver, (fault, all_sums))| {
            let (all_sums, sizes): (Vec<_>, Vec<_>) =
                all_sums.iter().map(|(dataset, sums)| (sums, sizes[dataset])).unzip();
            (solver.into(), GroupResult::new(fault, &all_sums, &sizes))
        });
        Self { name, position, results: results.collect() }
    }

    /// Whether all solvers in it met the same puzzles, apart from any with a fault.
    pub(crate) fn is_even(&self) -> bool {
        let trusted = self.results.values().filter(|it| it.fault.is_none());
        trusted.map(|it| it.records).all_equal()
    }
}

impl GroupResult {
    /// `all_sums` has the solver's rows of each dataset, and `sizes` the most puzzles of the group that
    /// any solver met there.
    fn new(fault: Option<Fault>, all_sums: &[&GroupSums], sizes: &[u64]) -> Self {
        let timings = BTreeSet::from_iter(all_sums.iter().flat_map(|it| &it.timings));
        let timing = timings.first().filter(|_| timings.len() == 1).map(|&&it| it);
        let attempts = all_sums.iter().map(|it| it.times.total()).sum();
        let time = Averages::new(all_sums, sizes, Measure::Time);
        let has_guesses = all_sums.iter().any(|it| it.guesses.total() > 0);
        Self {
            fault,
            puzzles: all_sums.iter().map(|it| longest_round(it).attempts).sum(),
            attempts,
            finished: attempts - all_sums.iter().map(|it| it.times.unfinished()).sum::<u64>(),
            timing,
            time: Averages { median: time.median.filter(|_| timing.is_some()), ..time },
            guesses: has_guesses.then(|| Averages::new(all_sums, sizes, Measure::Guesses)),
            records: all_sums.iter().fold(0, |sum, it| sum.wrapping_add(longest_round(it).records)),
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

fn longest_round(sums: &GroupSums) -> Total {
    sums.rounds.values().copied().max_by_key(|it| (it.attempts, it.records)).unwrap_or_default()
}

impl Averages {
    /// A solver may have met more puzzles or rounds of one dataset than of another. Each dataset is
    /// weighted by its size instead, so that all solvers are judged on the same mix.
    fn new(all_sums: &[&GroupSums], sizes: &[u64], measure: Measure) -> Self {
        /// The median needs whole weights, so they are scaled by a multiple of every number up to 16.
        const COPIES: f64 = 720_720.0;
        let (mut buckets, mut pooled) = (BTreeMap::<u64, Terms>::new(), Distribution::default());
        let mut parts = Vec::new();
        for (sums, &size) in all_sums.iter().zip(sizes) {
            let weight = size as f64 / sums.times.total() as f64;
            let sum = |it: &Total| if measure == Measure::Time { it.time_ns } else { it.guesses };
            let terms = |it: &Total| Terms::new(weight * sum(it), weight * it.attempts as f64);
            sums.buckets
                .iter()
                .for_each(|(&bucket, it)| *buckets.entry(bucket).or_default() += terms(it));
            let values = if measure == Measure::Time { &sums.times } else { &sums.guesses };
            pooled.absorb(values, (weight * COPIES).round() as u64);
            parts.push(Vec::from_iter(sums.rounds.values().map(terms)));
        }
        let buckets = Vec::from_iter(buckets.into_values());
        let all: Terms = buckets.iter().sum();
        let mut spreads = vec![Spread::between(&buckets)];
        // Guesses do not depend on the machine's noise, so rounds add no variance to them.
        for rounds in parts.iter().filter(|_| measure == Measure::Time) {
            let share = Terms::new(rounds.iter().sum::<Terms>().numerator, all.numerator).ratio();
            spreads.push(Spread::between(rounds).map(|spread| spread.of_share(share)));
        }
        let bound = Bound::of_time(all_sums.iter().any(|it| it.times.unfinished() > 0));
        let mean = Estimate::new(all.numerator / all.denominator, bound, &spreads);
        Self { mean, median: Some(pooled.percentile(50)) }
    }
}
