//! The part of a program's time that is its start, and what that leaves to compare.

use super::{entry::Entry, verdict::Verdict};
use crate::{
    stats::{Bound, Bounded, Estimate, NOISE_FLOOR},
    study::Series,
};

/// A start-up is never taken as known to better than this share of itself.
const LEAST_DOUBT: f64 = 0.1;

/// In nanoseconds. The default is for a solver that stays running.
#[derive(Clone, Copy, Default)]
pub(crate) struct Startup {
    pub(crate) time: f64,
    doubt: f64,
}

impl Startup {
    pub(crate) fn of(series: &Series) -> Option<Self> {
        let process = series.process()?;
        let time = process.startup_ns? as f64;
        Some(Self { time, doubt: (process.startup_spread_ns as f64).max(LEAST_DOUBT * time) })
    }

    /// A time without it. One that is lost in its noise is only known to be under that.
    pub(crate) fn taken_from(self, time: Bounded) -> Bounded {
        match time.value - self.time {
            rest if rest < self.doubt => Bounded { value: self.doubt, bound: Bound::AtMost },
            rest => Bounded { value: rest, ..time },
        }
    }
}

/// Whether a verdict on whole processes says nothing about the solving. A gap counts only if it is
/// there both with the start-ups and without them.
pub(super) fn hides(verdict: Verdict, speedup: &Estimate, entries: [&Entry; 2]) -> bool {
    let startups = entries.map(|entry| Startup::of(&entry.series));
    let times = entries.map(|entry| 1e9 / entry.throughput.from_rows.estimate.value);
    let leaves_a_gap = |quick: usize, slow: usize| {
        let [ours, theirs] = [quick, slow].map(|it| startups[it].unwrap_or_default());
        let holds = |quick: f64, slow: f64| {
            let at_most = (quick - ours.time).max(0.0) + ours.doubt;
            slow - theirs.time - theirs.doubt > NOISE_FLOOR * at_most
        };
        // The ratio's interval suits a close pair. Far apart, it would charge the slow one's time
        // with the quick one's spread, and each time's own interval is the better.
        let [our_error, their_error] =
            [quick, slow].map(|it| error(&entries[it].throughput.from_rows.estimate));
        holds(times[quick], times[slow] / error(speedup))
            || holds(times[quick] * our_error, times[slow] / their_error)
    };
    startups.iter().any(Option::is_some)
        && match verdict {
            Verdict::Faster => !leaves_a_gap(0, 1),
            Verdict::Slower => !leaves_a_gap(1, 0),
            Verdict::NoDifferent => startups.iter().flatten().any(|it| it.time > times[0] / 2.0),
            _ => false,
        }
}

/// The factor by which an estimate may be off.
fn error(estimate: &Estimate) -> f64 {
    estimate.interval.map_or(1.0, |(_, high)| high / estimate.value)
}
