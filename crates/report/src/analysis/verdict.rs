//! What a ratio of two speeds allows one to say.

use crate::stats::{Bound, Estimate, NOISE_FLOOR};

/// An interval that reaches beyond this factor could hide a gap that matters.
const WIDE_REACH: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Faster,
    Slower,
    /// No gap shows, and a large one would have.
    NoDifferent,
    /// The run shows neither a gap nor the lack of one.
    Inconclusive,
    /// The rows and the throughputs tell different stories.
    AtOdds,
}

impl Verdict {
    pub(super) fn of(ratio: &Estimate) -> Self {
        let Some((low, high)) = ratio.interval else { return Self::Inconclusive };
        let shows_no_gap = (low..=high).contains(&1.0) || reach(ratio.value) <= NOISE_FLOOR;
        // Giving up sooner is not being faster.
        if low > NOISE_FLOOR && ratio.bound != Bound::AtMost {
            Self::Faster
        } else if high < 1.0 / NOISE_FLOOR && ratio.bound != Bound::AtLeast {
            Self::Slower
        } else if shows_no_gap && reach(low).max(reach(high)) <= WIDE_REACH {
            Self::NoDifferent
        } else {
            Self::Inconclusive
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::NoDifferent => "no different",
            Self::Inconclusive => "inconclusive",
            Self::AtOdds => "at odds with throughput",
        }
    }
}

/// The factor between a ratio and 1, in either direction.
pub(crate) fn reach(ratio: f64) -> f64 {
    ratio.max(1.0 / ratio)
}

#[cfg(test)]
mod tests {
    use super::{Verdict::*, *};

    #[test]
    fn each_verdict_is_true_of_its_interval() {
        for (value, interval, verdict) in [
            (1.2, (1.06, 1.36), Faster),
            (0.8, (0.7, 0.92), Slower),
            (1.2, (0.8, 1.8), NoDifferent),
            (1.04, (1.02, 1.06), NoDifferent),
            (1.37, (1.04, 1.79), Inconclusive),
            (0.73, (0.56, 0.96), Inconclusive),
            (1.0, (0.4, 2.5), Inconclusive),
        ] {
            let ratio = Estimate { value, bound: Bound::Exact, interval: Some(interval) };
            assert_eq!(Verdict::of(&ratio), verdict, "{ratio:?}");
        }
    }
}
