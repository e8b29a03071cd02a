//! The share of attempts finished within each time.

use super::{
    figure::{Figure, titled},
    times::{axis_of_all_times, times_by_kind},
};
use crate::{
    analysis::{Entry, Race},
    stats::Distribution,
    svg::{Axis, Legend, Palette, Plot, Point, Stroke, Unit},
    words::remark,
};

pub(crate) fn cactus(race: &Race, palette: &Palette) -> Option<Figure> {
    let mut canvas = titled("Cactus plot", race);
    let (x, y) = (axis_of_all_times(race), Axis::linear(Unit::Percent, [0.0, 100.0]));
    let kinds = times_by_kind(race);
    for (place, (heading, solvers)) in kinds.iter().enumerate() {
        canvas.heading(heading);
        let plot = Plot::new(&mut canvas, x, y, if place == 0 { 170.0 } else { 60.0 });
        for (rank, (entry, times)) in solvers.iter().enumerate() {
            let (style, steps) = (palette.style(entry.name()), staircase(&plot, times));
            canvas.line(&steps, Stroke::of(style));
            // Markers at different heights stay visible where curves coincide.
            let height = plot.y.place(85.0 - 70.0 * (rank as f64 + 0.5) / solvers.len() as f64);
            let last = steps[steps.len() - 1];
            let crossing = steps.iter().find(|(_, y)| *y <= height).map(|&(x, _)| (x, height));
            canvas.marker(crossing.unwrap_or((last.0 - 10.0, last.1)), style, false);
            canvas.crosses(Some(last).filter(|_| times.unfinished() > 0).as_slice());
        }
    }
    canvas.axis_title("time per puzzle (log scale)");
    Legend::MarkersOnLines.draw(&mut canvas, race.entries.iter().map(Entry::label), palette);
    let caption = format!(
        "The share of its attempts that each solver finished within a given time. Further left \
         is faster, and steeper is more even.{}",
        remark(
            race.entries.iter().any(|entry| entry.series.finished() < entry.series.attempts()),
            " A curve that ends in a cross falls short of 100% by its time-outs and wrong answers."
        )
    );
    Some(Figure::new("cactus", canvas, caption))
}

/// The curve, without the points that lie too close together to see.
fn staircase(plot: &Plot, times: &Distribution) -> Vec<Point> {
    // A solver that finishes nothing lies flat along the whole axis.
    let mut steps = vec![plot.point(times.finished().next().map_or(0.0, |(time, _)| time), 0.0)];
    let (mut solved, mut share) = (0, 0.0);
    for (time, count) in times.finished() {
        solved += count;
        let before = plot.point(time, share);
        share = 100.0 * solved as f64 / times.total() as f64;
        for (x, y) in [before, plot.point(time, share)] {
            let (last_x, last_y) = steps[steps.len() - 1];
            if (x - last_x).abs() + (y - last_y).abs() > 2.0 {
                steps.push((x, y));
            }
        }
    }
    steps.push(plot.point(times.maximum().value, share));
    steps
}
