//! Ratios of two sums with 95% intervals. A throughput is puzzles over time, and a speed-up is
//! one throughput over another.

use std::{iter::Sum, ops::AddAssign};

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A ratio this close to 1 is noise however narrow its interval: code placement and the
/// processor's clock move times by as much.
pub(crate) const NOISE_FLOOR: f64 = 1.05;

/// Times have long tails, which a sample of fewer puzzles usually misses.
pub(crate) const FEW_PUZZLES: u64 = 30;

/// What one round or one puzzle adds to a ratio.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    pub(crate) numerator: f64,
    pub(crate) denominator: f64,
}

impl Terms {
    pub(crate) fn new(numerator: f64, denominator: f64) -> Self {
        Self { numerator, denominator }
    }

    /// A sum of 0 counts as 1, so that every ratio has a logarithm.
    pub(crate) fn ratio(self) -> f64 {
        let [numerator, denominator] =
            [self.numerator, self.denominator].map(|sum| if sum > 1e-6 { sum } else { 1.0 });
        numerator / denominator
    }
}

impl AddAssign for Terms {
    fn add_assign(&mut self, other: Self) {
        self.numerator += other.numerator;
        self.denominator += other.denominator;
    }
}

impl<'a> Sum<&'a Terms> for Terms {
    fn sum<I: Iterator<Item = &'a Terms>>(terms: I) -> Self {
        let mut total = Self::default();
        terms.for_each(|&term| total += term);
        total
    }
}

/// The variance that one source of chance gives to the logarithm of a ratio.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    variance: f64,
    freedom: f64,
}

impl Spread {
    /// The jackknife (Quenouille, Tukey): how far the ratio moves as each group is left out.
    /// One group gives no answer.
    pub(crate) fn between(groups: &[Terms]) -> Option<Self> {
        Self::jackknife(&Vec::from_iter(left_out(groups.iter())), groups.len())
    }

    /// The same for one ratio over another. A group may be in both, and is then left out of both, so
    /// that what it does to both alike cancels. `None` stands for a group that a side lacks.
    pub(crate) fn between_pairs(groups: &[[Option<Terms>; 2]]) -> Option<Self> {
        let (mut logs, mut fewest) = (vec![0.0; groups.len()], None);
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let count = groups.iter().filter(|group| group[side].is_some()).count();
            if count >= 2 {
                let own =
                    Vec::from_iter(groups.iter().map(|group| group[side].unwrap_or_default()));
                logs.iter_mut().zip(left_out(own.iter())).for_each(|(sum, log)| *sum += sign * log);
                fewest = Some(count.min(fewest.unwrap_or(count)));
            }
        }
        Self::jackknife(&logs, fewest?)
    }

    /// `groups` is the number on which the estimate of the variance rests.
    fn jackknife(logs: &[f64], groups: usize) -> Option<Self> {
        let count = logs.len() as f64;
        let mean = logs.iter().sum::<f64>() / count;
        let squares: f64 = logs.iter().map(|log| (log - mean).powi(2)).sum();
        let variance = squares * (count - 1.0) / count;
        (groups >= 2).then_some(Self { variance, freedom: groups as f64 - 1.0 })
    }

    /// What it gives to a sum of which its figure is this share.
    pub(crate) fn of_share(self, share: f64) -> Self {
        Self { variance: self.variance * share * share, ..self }
    }

    pub(crate) fn min(self, other: Self) -> Self {
        if self.variance <= other.variance { self } else { other }
    }
}

/// The logarithm of the ratio without each of its groups in turn.
fn left_out<'a>(groups: impl Iterator<Item = &'a Terms> + Clone) -> impl Iterator<Item = f64> {
    let Terms { numerator, denominator } = groups.clone().sum();
    groups.map(move |it| {
        Terms::new(numerator - it.numerator, denominator - it.denominator).ratio().ln()
    })
}

/// How a figure relates to the one that a run without limits would have given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both sides of a ratio were cut short, so it holds only for that time-out.
    Capped,
}

impl Bound {
    pub(crate) fn of_time(is_cut_short: bool) -> Self {
        Self::of_ratio(is_cut_short, false)
    }

    pub(crate) fn of_ratio(numerator_too_small: bool, denominator_too_small: bool) -> Self {
        match (numerator_too_small, denominator_too_small) {
            (false, false) => Self::Exact,
            (true, false) => Self::AtLeast,
            (false, true) => Self::AtMost,
            (true, true) => Self::Capped,
        }
    }
}

/// A figure that may be only a bound, and its 95% interval if it has one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) bound: Bound,
    pub(crate) interval: Option<(f64, f64)>,
}

impl Estimate {
    /// Adds the variances, with Student's t at Welch and Satterthwaite's degrees of freedom.
    pub(crate) fn new(value: f64, bound: Bound, spreads: &[Option<Spread>]) -> Self {
        let known = || spreads.iter().flatten();
        let variance: f64 = known().map(|spread| spread.variance).sum();
        let weights: f64 = known().map(|spread| spread.variance.powi(2) / spread.freedom).sum();
        let interval = known().next().map(|_| {
            let freedom = if weights > 0.0 { variance.powi(2) / weights } else { 1.0 };
            let factor = (student_975(freedom) * variance.sqrt()).exp();
            (value / factor, value * factor)
        });
        Self { value, bound, interval }
    }

    pub(crate) fn without_interval(value: f64, bound: Bound) -> Self {
        Self { value, bound, interval: None }
    }

    /// The geometric mean of independent estimates, of which there must be at least one.
    pub(crate) fn geometric_mean(all: impl Iterator<Item = Self>) -> Self {
        let all = Vec::from_iter(all);
        let value = geometric_mean(all.iter().map(|it| it.value));
        let has = |bound| all.iter().any(|it| it.bound == bound || it.bound == Bound::Capped);
        let squares = all.iter().map(|it| Some((it.interval?.1 / it.value).ln().powi(2)));
        let factor = squares.sum::<Option<f64>>().map(|sum| (sum.sqrt() / all.len() as f64).exp());
        let bound = Bound::of_ratio(has(Bound::AtLeast), has(Bound::AtMost));
        Self { value, bound, interval: factor.map(|factor| (value / factor, value * factor)) }
    }

    /// The ratio the other way round.
    pub(crate) fn inverse(self) -> Self {
        let bound = match self.bound {
            Bound::AtLeast => Bound::AtMost,
            Bound::AtMost => Bound::AtLeast,
            other => other,
        };
        let interval = self.interval.map(|(low, high)| (1.0 / high, 1.0 / low));
        Self { value: 1.0 / self.value, bound, interval }
    }
}

pub(crate) fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let power = 1.0 / values.len() as f64;
    values.map(|value| value.powf(power)).product()
}

fn student_975(freedom: f64) -> f64 {
    // Past a thousand degrees of freedom the quantile changes by 0.1%, and takes longer to find.
    let student = StudentsT::new(0.0, 1.0, freedom.clamp(1.0, 1000.0));
    student.expect("the degrees of freedom are positive").inverse_cdf(0.975)
}
