//! How each solver's times are spread.

use std::collections::BTreeMap;

use ninefold_results::Timing;

use super::figure::{Figure, titled};
use crate::{
    analysis::{Entry, Race},
    stats::{Bound, Distribution},
    study::Measure,
    svg::{Axis, Forest, INK, Palette, Point, Stroke, Unit},
    words::time,
};

const BIN_WIDTH: f64 = 2.0;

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

pub(crate) fn distributions(race: &Race, palette: &Palette) -> Option<Figure> {
    let mut canvas = titled("Time per puzzle", race);
    let kinds = times_by_kind(race);
    let groups = kinds.iter().map(|(heading, solvers)| {
        let rows = solvers.iter().map(|(entry, times)| (entry.label(), time(times.percentile(50))));
        (Some(String::from(*heading)), rows.collect())
    });
    let (axis, groups) = (axis_of_all(&kinds, Measure::Time), groups.collect::<Vec<_>>());
    let row_height = (230.0 / race.entries.len() as f64).clamp(Forest::ROW, 64.0);
    let forest = Forest::new(&mut canvas, axis, &groups, row_height);
    let rows = || kinds.iter().flat_map(|(_, solvers)| solvers);
    for ((entry, times), &y) in rows().zip(&forest.rows) {
        let colour = palette.style(entry.name()).colour;
        let x = |percent| forest.scale.place(times.percentile(percent).value);
        canvas.line(&[(x(0), y), (x(100), y)], Stroke::solid(colour, 1.2));
        canvas.area(&violin(&forest, times, y, row_height * 0.42), colour, 0.75);
        for (percent, reach, width) in [(50, 8.0, 1.8), (90, 4.0, 1.0), (99, 4.0, 1.0)] {
            if times.percentile(percent).bound == Bound::Exact {
                let tick = [(x(percent), y - reach), (x(percent), y + reach)];
                canvas.line(&tick, Stroke::solid(INK, width));
            }
        }
        canvas.crosses(
            times.earliest_stop().map(|stop| (forest.scale.place(stop), y)).as_slice(),
            "A cross marks the quickest attempt that timed out or was answered wrongly; percentiles \
             past it have no tick.",
        );
    }
    canvas.explain("The ticks are the median, p90 and p99.");
    canvas.axis_title("time per puzzle (log scale), and its median");
    let guide = "A shape is thick where many times lie. Its line runs from the shortest time to the longest.";
    Some(Figure::new("distributions", canvas, &[guide]))
}

/// A smoothed histogram of the finished attempts, mirrored about the height `y`.
fn violin(forest: &Forest, times: &Distribution, y: f64, reach: f64) -> Vec<Point> {
    let mut bins = BTreeMap::<i64, u64>::new();
    for (time, count) in times.finished() {
        let bin = (forest.scale.place(time) / BIN_WIDTH).round() as i64;
        for (offset, weight) in (-3..).zip([0, 1, 3, 4, 3, 1, 0]) {
            *bins.entry(bin + offset).or_default() += weight * count;
        }
    }
    let finished = 1.0 - times.unfinished() as f64 / times.total() as f64;
    let height = finished * reach / bins.values().copied().max().unwrap_or(1) as f64;
    let side = |sign: f64| {
        bins.iter()
            .map(move |(&bin, &count)| (bin as f64 * BIN_WIDTH, y + sign * height * count as f64))
    };
    side(-1.0).chain(side(1.0).rev()).collect()
}
