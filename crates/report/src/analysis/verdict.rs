use crate::stats::{Bound, Estimate};

/// Above this, a ratio whose interval reaches 1 tells of a noisy run more than of equal speeds.
const SUSPICIOUS_RATIO: f64 = 1.5;

/// An interval that reaches beyond this factor could hide a gap that matters.
const WIDE_REACH: f64 = 2.0;

/// What a ratio of two speeds allows one to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Faster,
    Slower,
    WithinNoise,
    /// Near 1, but with a wide interval.
    WithinLargeNoise,
    TooNoisy,
    /// The side that looks faster left work unfinished, and the other did not.
    Undecided,
    /// One puzzle in one round has no interval.
    TooFewTimes,
    /// Slower by the rows that both have, although its throughput is the higher.
    Reversed,
}

impl Verdict {
    pub(crate) fn of(ratio: &Estimate) -> Self {
        let is_large = ratio.value.max(1.0 / ratio.value) > SUSPICIOUS_RATIO;
        let is_wide = ratio.interval.is_some_and(|(low, high)| high.max(1.0 / low) > WIDE_REACH);
        match (ratio.is_within_noise(), ratio.value > 1.0, ratio.bound) {
            (None, ..) => Self::TooFewTimes,
            (Some(true), ..) if is_large => Self::TooNoisy,
            (Some(true), ..) if is_wide => Self::WithinLargeNoise,
            (Some(true), ..) => Self::WithinNoise,
            (_, true, Bound::AtMost) | (_, false, Bound::AtLeast) => Self::Undecided,
            (_, true, _) => Self::Faster,
            (_, false, _) => Self::Slower,
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::WithinNoise => "no different",
            Self::WithinLargeNoise => "no different, but too noisy to tell",
            Self::Reversed => "at odds with throughput",
            Self::TooNoisy => "too noisy to tell",
            Self::Undecided => "undecided",
            Self::TooFewTimes => "too few times",
        }
    }
}
