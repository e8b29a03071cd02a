//! What the figures of distributions share.

use ninefold_results::Timing;

use crate::{
    analysis::{Entry, Race},
    stats::Distribution,
    study::Measure,
    svg::{Axis, Unit},
};

/// Solvers' distributions of one kind, under a heading that names it.
pub(super) type Distributions<'a> = (&'static str, Vec<(&'a Entry, &'a Distribution)>);

/// Measured and amortised times mean different things, so figures keep them apart.
pub(super) fn times_by_kind(race: &Race) -> Vec<Distributions<'_>> {
    let kinds = [
        (Timing::Measured, "Measured one puzzle at a time"),
        (Timing::Amortised, "Amortised: shares of a batch's time"),
    ];
    let of_kind = |timing| {
        let times = race.entries.iter().map(move |entry| (entry, entry.series.times.get(&timing)));
        times.filter_map(|(entry, times)| Some((entry, times?))).collect::<Vec<_>>()
    };
    let kinds = kinds.into_iter().map(|(timing, heading)| (heading, of_kind(timing)));
    kinds.filter(|(_, times)| !times.is_empty()).collect()
}

pub(super) fn axis_of_all(kinds: &[Distributions], measure: Measure) -> Axis {
    let all = kinds.iter().flat_map(|(_, solvers)| solvers).map(|(_, values)| values);
    Axis::log(unit(measure), all.flat_map(|it| [it.percentile(0).value, it.maximum().value]))
}

pub(super) fn unit(measure: Measure) -> Unit {
    match measure {
        Measure::Time => Unit::Nanoseconds,
        Measure::Guesses => Unit::CountFromZero,
    }
}
