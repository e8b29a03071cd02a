//! The share of attempts that have finished, or have not, after each time or number of guesses.

use super::{
    distributions::{Distributions, axis_of_all, times_by_kind},
    figure::{Figure, titled},
};
use crate::{
    analysis::Race,
    prose::phrases::ABOUT_GUESSES,
    stats::Distribution,
    study::Measure,
    svg::{Axis, Canvas, Palette, Plot, Point, Stroke, Unit, legend},
    words::remark,
};

const CROSS: &str = "A curve that ends in a cross was cut off by time-outs or wrong answers.";

/// The height of a curve, in percent, from the attempts that have finished and all attempts.
type Height = fn(u64, u64) -> f64;

pub(crate) fn cactus(race: &Race, palette: &Palette) -> Option<Figure> {
    let (mut canvas, kinds) = (titled("Cactus plot", race), times_by_kind(race));
    let axes = [axis_of_all(&kinds, Measure::Time), Axis::linear(Unit::Percent, [0.0, 100.0])];
    let finished = |finished, all| 100.0 * finished as f64 / all as f64;
    let titles = ["Share finished", "time per puzzle (log scale)"];
    draw(&mut canvas, &kinds, (axes, finished), titles, palette);
    let guide = "The share of its attempts that each solver finished within a given time. Further \
                 left is faster, and steeper is more even.";
    Some(Figure::new("cactus", canvas, &[guide]))
}

/// On log-log axes, where a power law is a straight line.
pub(crate) fn survival(race: &Race, measure: Measure, palette: &Palette) -> Option<Figure> {
    let guesses = race.entries.iter().filter_map(|entry| Some((entry, entry.series.guesses()?)));
    let guesses = Vec::from_iter(guesses.filter(|(_, it)| it.maximum().value > 0.0));
    let (kind, title, noun, kinds) = match measure {
        Measure::Time => ("survival", "Survival by time", "time", times_by_kind(race)),
        Measure::Guesses if guesses.is_empty() => return None,
        Measure::Guesses => {
            ("guess_survival", "Survival by guesses", "number of guesses", vec![("", guesses)])
        }
    };
    let most = kinds.iter().flat_map(|(_, solvers)| solvers).map(|(_, it)| it.total()).max()?;
    let y = Axis::log(Unit::Percent, [50.0 / most as f64, 100.0]);
    let running = |finished, all| 100.0 * (all - finished) as f64 / all as f64;
    let mut canvas = titled(title, race);
    let titles = ["Share unfinished", &format!("{noun} (log scales)")];
    draw(&mut canvas, &kinds, ([axis_of_all(&kinds, measure), y], running), titles, palette);
    let guide = format!(
        "The share of its attempts that each solver had not finished after a given {noun}. A \
         curve that bends down has a light tail, and a straight slope a heavy one, in which rare \
         puzzles decide the mean."
    );
    Some(Figure::new(kind, canvas, &[&guide, remark(measure == Measure::Guesses, ABOUT_GUESSES)]))
}

fn draw(
    canvas: &mut Canvas,
    kinds: &[Distributions],
    ([x, y], height): ([Axis; 2], Height),
    [share, axis_title]: [&str; 2],
    palette: &Palette,
) {
    let mut labels = Vec::new();
    for (place, (heading, solvers)) in kinds.iter().enumerate() {
        canvas.heading(format!("{share}. {heading}").trim_end_matches(['.', ' ']));
        let plot = Plot::new(canvas, (x, &[]), y, if place == 0 { 180.0 } else { 70.0 });
        for (rank, (entry, values)) in solvers.iter().enumerate() {
            let (style, steps) = (palette.style(entry.name()), staircase(&plot, values, height));
            canvas.line(&steps, Stroke::of(style));
            // Markers at different heights stay visible where curves coincide.
            let (first, last) = (steps[0], steps[steps.len() - 1]);
            let way = 0.85 - 0.7 * (rank as f64 + 0.5) / solvers.len() as f64;
            let level = first.1 + way * (last.1 - first.1);
            let crossing =
                steps.iter().find(|(_, y)| (y - first.1).abs() > (level - first.1).abs());
            canvas.marker((crossing.map_or(last.0 - 10.0, |it| it.0), level), style, false);
            canvas.crosses(Some(last).filter(|_| values.unfinished() > 0).as_slice(), CROSS);
            labels.extend(Some(entry.label()).filter(|it| !labels.contains(it)));
        }
    }
    canvas.axis_title(axis_title);
    legend(canvas, labels.into_iter(), palette);
}

/// The curve, without the points that lie too close together to see.
fn staircase(plot: &Plot, values: &Distribution, height: Height) -> Vec<Point> {
    let point = |value, finished| plot.point(value, height(finished, values.total()));
    // A solver that finishes nothing lies flat along the whole axis.
    let mut steps = vec![point(values.finished().next().map_or(0.0, |(value, _)| value), 0)];
    let mut finished = 0;
    for (value, count) in values.finished() {
        finished += count;
        for (x, y) in [point(value, finished - count), point(value, finished)] {
            let (last_x, last_y) = steps[steps.len() - 1];
            if (x - last_x).abs() + (y - last_y).abs() > 2.0 {
                steps.push((x, y));
            }
        }
    }
    steps.push(point(values.maximum().value, finished));
    steps
}
