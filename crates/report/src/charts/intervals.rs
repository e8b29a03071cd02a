//! Draws estimates as rows, each with its interval.

use crate::{
    label::Label,
    stats::{Bound, Estimate},
    svg::{Axis, Canvas, Forest, Palette, Stroke, Unit},
    words::{factor, number, signed},
};

pub(super) const BARS: &str = "A bar is a 95% interval.";

/// Each solver's estimate and whether it rests on few puzzles, under an optional heading.
pub(super) type Estimates<'a> = (Option<String>, Vec<(Label<'a>, Estimate, bool)>);

/// The part of an interval that its axis must cover. A very wide one runs off the axis instead.
pub(super) fn visible_ends(Estimate { value, interval, .. }: Estimate) -> [f64; 2] {
    const WIDEST_SHOWN: f64 = 5.0;
    let (low, high) = interval.unwrap_or((value, value));
    [low.max(value / WIDEST_SHOWN), high.min(value * WIDEST_SHOWN)]
}

/// Draws each row with its marker and its bar, over what `background` draws. The axis also covers
/// the values in `landmarks`.
pub(super) fn draw(
    canvas: &mut Canvas,
    groups: &[Estimates],
    (unit, landmarks): (Unit, &[f64]),
    palette: &Palette,
    background: impl FnOnce(&Forest, &mut Canvas),
) {
    let rows = || groups.iter().flat_map(|(_, rows)| rows).copied();
    let ends = rows().flat_map(|(_, estimate, _)| visible_ends(estimate));
    let axis = Axis::log(unit, ends.chain(landmarks.iter().copied()));
    let format = if unit == Unit::Factor { factor } else { number };
    let labelled = groups.iter().map(|(heading, rows)| {
        let rows =
            rows.iter().map(|(label, estimate, _)| (*label, signed(estimate.bounded(), format)));
        (heading.clone(), rows.collect())
    });
    let forest = Forest::new(canvas, axis, &Vec::from_iter(labelled), Forest::ROW);
    background(&forest, canvas);
    for ((label, estimate, is_rough), &y) in rows().zip(&forest.rows) {
        let (style, x) = (palette.style(label.name), forest.scale.place(estimate.value));
        let (low, high) = estimate.interval.unwrap_or((estimate.value, estimate.value));
        let (left, right) = (forest.scale.place(low), forest.scale.place(high));
        canvas.explain(BARS);
        canvas.line(&[(left, y), (right, y)], Stroke::solid(style.colour, 2.2));
        let radius = if is_rough { 8.0 } else { 5.0 };
        let arrow = match estimate.bound {
            Bound::AtLeast => Some((right.max(x + radius) + 6.0, -4.0)),
            Bound::AtMost => Some((left.min(x - radius) - 6.0, 4.0)),
            Bound::Exact | Bound::Capped => None,
        };
        if let Some((tip, back)) = arrow {
            canvas.explain("An arrow points towards the true value.");
            let stroke = Stroke::solid(style.colour, 1.2);
            canvas.line(&[(x, y), (tip, y)], stroke);
            canvas.line(&[(tip + back, y - 3.5), (tip, y), (tip + back, y + 3.5)], stroke);
        }
        canvas.estimate((x, y), style, estimate.bound, is_rough);
    }
}
