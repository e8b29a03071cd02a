//! The figures. Each comes with a caption that says how to read it, and is `None` if the results
//! hold nothing for it to show.

mod cactus;
mod clues;
mod distributions;
mod estimates;
mod overview;
mod scaling;
mod scatter;
mod slowest;

use maud::Markup;
use ninefold_batch::results::Timing;

pub(crate) use self::{
    cactus::cactus,
    clues::clues,
    distributions::distributions,
    estimates::{changes, speedups, throughput},
    overview::overview,
    scaling::scaling,
    scatter::{duels, guesses},
    slowest::slowest,
};
use crate::{
    analysis::{Entry, Race},
    stats::Distribution,
    svg::{Axis, Canvas, Unit},
    words::on,
};

pub(crate) struct Figure {
    /// The last part of its file's name.
    pub(crate) kind: &'static str,
    pub(crate) svg: Markup,
    pub(crate) caption: String,
}

impl Figure {
    fn new(kind: &'static str, canvas: Canvas, caption: String) -> Self {
        Self { kind, svg: canvas.finish(&caption), caption }
    }
}

fn titled(subject: &str, race: &Race) -> Canvas {
    Canvas::new(&on(subject, race))
}

/// The sentence if it applies.
fn remark(applies: bool, sentence: &str) -> &str {
    if applies { sentence } else { "" }
}

/// Solvers' times of one kind, under a heading that names it.
type TimesOfAKind<'a> = (&'static str, Vec<(&'a Entry, &'a Distribution)>);

/// Measured and amortised times mean different things, so figures keep them apart.
fn times_by_kind(race: &Race) -> Vec<TimesOfAKind<'_>> {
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

fn axis_of_all_times(race: &Race) -> Axis {
    let all = race.entries.iter().flat_map(|entry| entry.series.times.values());
    Axis::log(Unit::Nanoseconds, all.flat_map(|it| [it.percentile(0).value, it.maximum().value]))
}
