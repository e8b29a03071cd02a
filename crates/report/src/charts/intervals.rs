//! Draws estimates with their intervals: in a row each, in shared rows, or as curves.

use crate::{
    label::Label,
    stats::Estimate,
    svg::{Axis, Canvas, Forest, Palette, Plot, Point, Stroke, Unit},
    topic::Topic,
    words::{factor, number, signed},
};

/// Each solver's estimate and whether it rests on few puzzles, under an optional heading.
pub(super) type Estimates<'a> = (Option<String>, Vec<(Label<'a>, Estimate, bool)>);

/// A solver's estimates, each after its position and before whether it rests on few puzzles.
pub(super) type Series<'a> = (Label<'a>, Vec<(f64, Estimate, bool)>);

/// The part of an interval that its axis must cover. A very wide one runs off the axis instead.
fn visible_ends(Estimate { value, interval, .. }: Estimate) -> [f64; 2] {
    const WIDEST_SHOWN: f64 = 5.0;
    let (low, high) = interval.unwrap_or((value, value));
    [low.max(value / WIDEST_SHOWN), high.min(value * WIDEST_SHOWN)]
}

pub(super) fn axis_of(all: &[Series], unit: Unit, landmarks: &[f64]) -> Axis {
    let ends = all.iter().flat_map(|(_, points)| points).flat_map(|it| visible_ends(it.1));
    Axis::log(unit, ends.chain(landmarks.iter().copied()))
}

/// Draws each estimate in a row with its number, over what `background` draws. The axis also covers
/// the values in `landmarks`.
pub(super) fn draw(
    canvas: &mut Canvas,
    groups: &[Estimates],
    (unit, landmarks): (Unit, &[f64]),
    palette: &Palette,
    background: impl FnOnce(&Forest, &mut Canvas),
) {
    let rows = groups.iter().flat_map(|(_, rows)| rows).enumerate();
    let all = Vec::from_iter(rows.map(|(row, it)| (it.0, vec![(row as f64, it.1, it.2)])));
    let format = if unit == Unit::Factor { factor } else { number };
    let labelled = groups.iter().map(|(heading, rows)| {
        (heading.clone(), rows.iter().map(|&(label, it, _)| (label, signed(it, format))).collect())
    });
    let axis = axis_of(&all, unit, landmarks);
    let forest = Forest::new(canvas, axis, &Vec::from_iter(labelled), Forest::ROW);
    background(&forest, canvas);
    all.iter().for_each(|it| markers(canvas, it, |row, value| forest.point(row, value), palette));
}

pub(super) fn as_curves(canvas: &mut Canvas, plot: &Plot, all: &[Series], palette: &Palette) {
    for series @ (label, points) in all.iter().rev() {
        let line = Vec::from_iter(points.iter().map(|(x, it, _)| plot.point(*x, it.value)));
        canvas.line(&line, Stroke::of(palette.style(label.name)));
        markers(canvas, series, |x, value| plot.point(x, value), palette);
    }
}

/// A position is the index of one of the `names`.
pub(super) fn as_rows(
    canvas: &mut Canvas,
    names: &[String],
    all: &[Series],
    unit: Unit,
    palette: &Palette,
) {
    let rows = names.iter().map(|name| (Label::plain(name), String::new())).collect();
    // Each solver has a line of its own within the row, so that no bars overlap.
    let step = (36.0 / all.len() as f64).clamp(3.0, 8.0);
    let height = step * all.len() as f64 + 16.0;
    let forest = Forest::new(canvas, axis_of(all, unit, &[]), &[(None, rows)], height);
    for (place, series) in all.iter().enumerate() {
        let lower = |(x, y)| (x, y + step * (place as f64 - (all.len() - 1) as f64 / 2.0));
        markers(canvas, series, |row, value| lower(forest.point(row, value)), palette);
    }
}

fn markers(
    canvas: &mut Canvas,
    series: &Series,
    at: impl Fn(f64, f64) -> Point,
    palette: &Palette,
) {
    let style = palette.style(series.0.name);
    for &(position, Estimate { value, bound, interval }, is_rough) in &series.1 {
        if let Some((low, high)) = interval {
            canvas.explain("The line through a marker is its 95% interval.");
            canvas.topics.insert(Topic::Interval);
            canvas.line(&[low, high].map(|it| at(position, it)), Stroke::solid(style.colour, 1.5));
        }
        canvas.estimate(at(position, value), style, bound, is_rough);
    }
}
