//! Percentiles in bounded memory, of times or guesses that may have been cut short.

use super::estimate::{Bound, Estimate};

/// Times, counted by their first three digits, which are all that the report prints.
#[derive(Default)]
pub(crate) struct Distribution {
    /// Shortest first. There are few times, so a new one is rare.
    counts: Vec<(u64, Counts)>,
    total: u64,
    unfinished: u64,
    longest: u64,
    earliest_stop: Option<u64>,
    penalised_sum: f64,
}

#[derive(Default)]
struct Counts {
    finished: u64,
    stopped: u64,
}

impl Distribution {
    /// Adds each of the other's attempts so many times.
    pub(crate) fn absorb(&mut self, other: &Self, copies: u64) {
        for (time, theirs) in &other.counts {
            let counts = self.counts_at(*time);
            counts.finished += copies * theirs.finished;
            counts.stopped += copies * theirs.stopped;
        }
        self.total += copies * other.total;
        self.unfinished += copies * other.unfinished;
        self.longest = self.longest.max(other.longest);
        self.earliest_stop = self.earliest_stop.into_iter().chain(other.earliest_stop).min();
        self.penalised_sum += copies as f64 * other.penalised_sum;
    }

    /// Adds an attempt. One that is unfinished would have taken at least `time`, and has the `limit`
    /// that stopped it, twice which it counts in the penalised mean.
    pub(crate) fn add(&mut self, time: u64, limit: Option<u64>) {
        let counts = self.counts_at(rounded_to_three_digits(time));
        *(if limit.is_some() { &mut counts.stopped } else { &mut counts.finished }) += 1;
        self.total += 1;
        self.longest = self.longest.max(time);
        self.penalised_sum += limit.map_or(time as f64, |limit| 2.0 * limit as f64);
        if limit.is_some() {
            self.unfinished += 1;
            self.earliest_stop = Some(self.earliest_stop.map_or(time, |stop| stop.min(time)));
        }
    }

    fn counts_at(&mut self, time: u64) -> &mut Counts {
        let at = self.counts.partition_point(|it| it.0 < time);
        if self.counts.get(at).is_none_or(|it| it.0 != time) {
            self.counts.insert(at, (time, Counts::default()));
        }
        &mut self.counts[at].1
    }

    pub(crate) fn total(&self) -> u64 {
        self.total
    }

    pub(crate) fn unfinished(&self) -> u64 {
        self.unfinished
    }

    pub(crate) fn penalised_mean(&self) -> f64 {
        self.penalised_sum / self.total as f64
    }

    /// The shortest time that `percent` of the attempts did not exceed (the nearest rank). It is
    /// only a lower bound if an attempt up to that rank was cut short.
    pub(crate) fn percentile(&self, percent: u64) -> Estimate {
        let rank = (self.total * percent).div_ceil(100).max(1);
        let (mut seen, mut bound) = (0, Bound::Exact);
        for &(time, ref counts) in &self.counts {
            seen += counts.finished;
            if seen < rank && counts.stopped > 0 {
                seen += counts.stopped;
                bound = Bound::AtLeast;
            }
            if seen >= rank {
                return Estimate::without_interval(time.min(self.longest) as f64, bound);
            }
        }
        Estimate::without_interval(0.0, bound)
    }

    pub(crate) fn maximum(&self) -> Estimate {
        Estimate::without_interval(self.longest as f64, Bound::of_time(self.unfinished > 0))
    }

    /// Each time at which attempts finished, and how many did, shortest first.
    pub(crate) fn finished(&self) -> impl Iterator<Item = (f64, u64)> {
        let times = self.counts.iter().map(|(time, counts)| (*time as f64, counts.finished));
        times.filter(|&(_, count)| count > 0)
    }

    pub(crate) fn earliest_stop(&self) -> Option<f64> {
        self.earliest_stop.map(|time| time as f64)
    }
}

/// Spearman's correlation of the values with the order of their groups, where ties get their mean rank.
/// `None` if all values are equal, or all in one group.
pub(crate) fn rank_correlation(groups: &[Distribution]) -> Option<f64> {
    let mut all = Distribution::default();
    groups.iter().for_each(|group| all.absorb(group, 1));
    // Ranks are counted from the middle one, so that their mean is 0.
    let ranks = |sizes: Vec<u64>| {
        let mut below = all.total as f64 / -2.0;
        let rank = |size: f64| {
            below += size;
            below - size / 2.0
        };
        let ranks = Vec::from_iter(sizes.iter().map(|&size| size as f64).map(rank));
        let squares: f64 = ranks.iter().zip(sizes).map(|(it, size)| it * it * size as f64).sum();
        (ranks, squares)
    };
    let size = |counts: &Counts| counts.finished + counts.stopped;
    let (of_values, value_squares) = ranks(all.counts.iter().map(|it| size(&it.1)).collect());
    let (of_groups, group_squares) = ranks(groups.iter().map(|it| it.total).collect());
    let mut products = 0.0;
    for (group, rank) in groups.iter().zip(of_groups) {
        for (value, counts) in &group.counts {
            let place = all.counts.partition_point(|it| it.0 < *value);
            products += rank * of_values[place] * size(counts) as f64;
        }
    }
    Some(products / (value_squares * group_squares).sqrt()).filter(|it| it.is_finite())
}

fn rounded_to_three_digits(time: u64) -> u64 {
    let step = 10_u64.pow(time.max(100).ilog10() - 2);
    time.saturating_add(step / 2) / step * step
}
