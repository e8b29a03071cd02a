//! Mean time or guesses for each group of puzzles.

use ninefold_results::Timing;

use super::{
    figure::Figure,
    intervals::{BARS, visible_ends},
    times::unit,
};
use crate::{
    analysis::{Breakdown, Group, GroupResult},
    label::Label,
    prose::phrases::{ABOUT_GUESSES, group_name, mean_by},
    stats::Estimate,
    study::Measure,
    svg::{Axis, Canvas, Forest, Legend, Palette, Plot, Point, Stroke, Unit},
    words::remark,
};

/// More groups than this, unless they lie on an axis, are left to the table.
const MOST_ROWS: usize = 30;

/// A solver's mean in a group.
type Mean<'a> = (&'a Group, &'a GroupResult, Estimate);

/// `solvers` has the order in which they are drawn.
pub(crate) fn groups(
    breakdown: &Breakdown,
    measure: Measure,
    solvers: &[Label],
    palette: &Palette,
) -> Option<Figure> {
    let has_axis = breakdown.groups.iter().filter(|it| it.position.is_some()).count() > 1;
    let shown =
        Vec::from_iter(breakdown.groups.iter().filter(|it| !has_axis || it.position.is_some()));
    let means_of = |solver: &Label| {
        let results = shown.iter().filter_map(|&it| Some((it, it.results.get(solver.name)?)));
        Vec::from_iter(results.filter_map(|(group, it)| Some((group, it, it.of(measure)?.mean))))
    };
    let curves = solvers.iter().map(|solver| (*solver, means_of(solver)));
    let curves =
        Vec::from_iter(curves.filter(|(_, means)| means.iter().any(|it| it.2.value > 0.0)));
    if curves.is_empty() || shown.len() > MOST_ROWS && !has_axis {
        return None;
    }
    let all = || curves.iter().flat_map(|(_, means)| means);
    let axis = Axis::log(unit(measure), all().flat_map(|&(.., mean)| visible_ends(mean)));
    let mut canvas = Canvas::new(&mean_by(measure, breakdown));
    let (kind, quantity) = match measure {
        Measure::Time => ("mean_time", "mean time per puzzle (log scale)"),
        Measure::Guesses => ("mean_guesses", "mean guesses per puzzle (log scale)"),
    };
    canvas.explain(BARS);
    let legend = if has_axis {
        canvas.heading(quantity);
        as_curves(&mut canvas, breakdown, &curves, axis, palette);
        Legend::MarkersOnLines
    } else {
        as_rows(&mut canvas, breakdown, &curves, axis, palette);
        canvas.axis_title(quantity);
        Legend::Markers
    };
    legend.draw(&mut canvas, curves.iter().map(|(label, _)| *label), palette);
    let is_amortised = all().any(|(_, result, _)| result.timing != Some(Timing::Measured));
    let guide = [
        "Each marker is a mean over the group's puzzles in all datasets.",
        remark(measure == Measure::Time && is_amortised, "Some times are shares of a batch's."),
        remark(measure == Measure::Guesses, ABOUT_GUESSES),
    ];
    Some(Figure::new(kind, canvas, &guide))
}

/// `point` says where a value of this mean lies.
fn draw_mean(
    canvas: &mut Canvas,
    (label, (_, result, mean)): (&Label, &Mean),
    point: impl Fn(f64) -> Point,
    palette: &Palette,
) {
    let (style, (low, high)) = (palette.style(label.name), mean.interval.unzip());
    let bar = Vec::from_iter([low, high].into_iter().flatten().map(&point));
    canvas.line(&bar, Stroke::solid(style.colour, 1.2));
    canvas.estimate(point(mean.value), style, mean.bound, result.is_rough());
}

fn as_curves(
    canvas: &mut Canvas,
    breakdown: &Breakdown,
    curves: &[(Label, Vec<Mean>)],
    y: Axis,
    palette: &Palette,
) {
    let tick = |group: &Group| Some((group.position?, group.name.clone()));
    let ticks = Vec::from_iter(breakdown.groups.iter().filter_map(tick));
    let x = Axis::linear(Unit::Count, ticks.iter().map(|tick| tick.0));
    let plot = Plot::with_ticks(canvas, (x, &ticks), y, 220.0);
    let point = |group: &Group, value| plot.point(group.position.unwrap_or_default(), value);
    for (label, means) in curves.iter().rev() {
        let line = Vec::from_iter(means.iter().map(|(group, _, mean)| point(group, mean.value)));
        canvas.line(&line, Stroke::of(palette.style(label.name)));
        for mean in means {
            draw_mean(canvas, (label, mean), |value| point(mean.0, value), palette);
        }
    }
    canvas.axis_title(&breakdown.by);
}

fn as_rows(
    canvas: &mut Canvas,
    breakdown: &Breakdown,
    curves: &[(Label, Vec<Mean>)],
    axis: Axis,
    palette: &Palette,
) {
    let names = Vec::from_iter(breakdown.groups.iter().map(|it| group_name(it, breakdown)));
    let rows = names.iter().map(|name| (Label { name, mark: None }, String::new())).collect();
    // Each solver has a line of its own within the row, so that no bars overlap.
    let step = (60.0 / curves.len() as f64).clamp(3.0, 9.0);
    let height = step * curves.len() as f64 + 18.0;
    let forest = Forest::new(canvas, axis, &[(None, rows)], height);
    for (group, middle) in breakdown.groups.iter().zip(&forest.rows) {
        for (place, (label, means)) in curves.iter().enumerate() {
            let y = middle + step * (place as f64 - (curves.len() - 1) as f64 / 2.0);
            for mean in means.iter().filter(|mean| mean.0.name == group.name) {
                draw_mean(canvas, (label, mean), |value| (forest.scale.place(value), y), palette);
            }
        }
    }
}
