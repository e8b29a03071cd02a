//! Percentiles in bounded memory, of times or guesses that may have been cut short.

use super::bound::{Bound, Bounded};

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

    /// Adds an attempt where no penalty is wanted.
    pub(crate) fn add(&mut self, value: u64, is_finished: bool) {
        if is_finished { self.add_finished(value) } else { self.add_unfinished(value, 0) }
    }

    pub(crate) fn add_finished(&mut self, time: u64) {
        self.count(time, time as f64).finished += 1;
    }

    /// Adds an attempt that would have taken at least `time`. The penalised mean counts it as
    /// twice `limit`.
    pub(crate) fn add_unfinished(&mut self, time: u64, limit: u64) {
        self.count(time, 2.0 * limit as f64).stopped += 1;
        self.unfinished += 1;
        self.earliest_stop = Some(self.earliest_stop.map_or(time, |stop| stop.min(time)));
    }

    fn count(&mut self, time: u64, penalised: f64) -> &mut Counts {
        self.total += 1;
        self.longest = self.longest.max(time);
        self.penalised_sum += penalised;
        self.counts_at(rounded_to_three_digits(time))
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
    pub(crate) fn percentile(&self, percent: u64) -> Bounded {
        let rank = (self.total * percent).div_ceil(100).max(1);
        let (mut seen, mut bound) = (0, Bound::Exact);
        for &(time, ref counts) in &self.counts {
            seen += counts.finished;
            if seen < rank && counts.stopped > 0 {
                seen += counts.stopped;
                bound = Bound::AtLeast;
            }
            if seen >= rank {
                return Bounded { value: time.min(self.longest) as f64, bound };
            }
        }
        Bounded { value: 0.0, bound }
    }

    pub(crate) fn maximum(&self) -> Bounded {
        Bounded { value: self.longest as f64, bound: Bound::of_time(self.unfinished > 0) }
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

fn rounded_to_three_digits(time: u64) -> u64 {
    let step = 10_u64.pow(time.max(100).ilog10() - 2);
    time.saturating_add(step / 2) / step * step
}
