//! Figures of estimates with their intervals.

use super::{Figure, remark, titled};
use crate::{
    analysis::{Basis, Change, Race},
    stats::{Bound, Estimate, NOISE_FLOOR},
    svg::{Axis, Canvas, Forest, Palette, Stroke, Unit},
    words::{about_faults, bases, factor, number, signed},
};

/// An interval that reaches further than this factor runs off the axis, and does not stretch it.
const WIDEST_SHOWN: f64 = 5.0;

/// Solvers' estimates under an optional heading.
pub(super) type Group<'a> = (Option<String>, Vec<(&'a str, Estimate)>);

pub(crate) fn throughput(race: &Race, palette: &Palette) -> Option<Figure> {
    let mut canvas = titled("Throughput", race);
    let rows = race.entries.iter().map(|entry| (entry.name(), entry.rate().estimate));
    let groups = [(None, rows.collect())];
    let forest = lay_out(&mut canvas, &groups, Unit::Count, &[]);
    draw(&mut canvas, &forest, &groups, palette);
    canvas.axis_title(&format!("puzzles a second {} (log scale)", bases(&race.entries)));
    let from_rows = race.entries.iter().any(|entry| entry.rate().basis == Basis::RowTimes);
    let caption = format!(
        "Further right is faster. A bar is a 95% interval.{}{}{}",
        remark(from_rows, " Row times cover the solving alone, without reading and writing."),
        about_bounds(&groups),
        about_faults(std::slice::from_ref(race)),
    );
    Some(Figure::new("throughput", canvas, caption))
}

pub(crate) fn speedups(race: &Race, palette: &Palette) -> Option<Figure> {
    let leader = race.ranked().first()?.name();
    let against_leader = race.speedups.range((0, 0)..(1, 0));
    let rows = against_leader.map(|(&(_, other), it)| (race.entries[other].name(), it.estimate));
    let groups = [(None, Some(rows.collect::<Vec<_>>()).filter(|rows| !rows.is_empty())?)];
    let mut canvas = titled("Paired speed-ups", race);
    draw_ratios(&mut canvas, &groups, palette);
    canvas.axis_title(&format!("how many times as fast {leader} is (log scale)"));
    let caption = format!(
        "Each solver's total time over that of {leader}, on the very grids that both attempted. \
         {ABOUT_NOISE}{}",
        about_bounds(&groups)
    );
    Some(Figure::new("speedups", canvas, caption))
}

pub(crate) fn changes(changes: &[Change], palette: &Palette) -> Option<Figure> {
    let headlines: Vec<_> = changes.iter().filter(|change| change.is_headline).collect();
    let groups: Vec<Group> = (headlines.chunk_by(|a, b| a.dataset == b.dataset))
        .map(|group| {
            let rows = group.iter().map(|change| (change.solver.as_str(), change.ratio));
            (Some(group[0].dataset.clone()), rows.collect())
        })
        .collect();
    groups.first()?;
    let mut canvas = Canvas::new("Change since the baseline");
    draw_ratios(&mut canvas, &groups, palette);
    canvas.axis_title("throughput now, as a multiple of the baseline's (log scale)");
    let caption = format!(
        "Right of 1× is faster than the baseline. {ABOUT_NOISE} The runs were not interleaved, so \
         a machine that was busier throughout one of them also shows as a change.{}",
        about_bounds(&groups)
    );
    Some(Figure::new("changes", canvas, caption))
}

const ABOUT_NOISE: &str = "A bar is a 95% interval. One that touches the grey band, 5% either \
                           side of 1×, is within noise.";

fn draw_ratios(canvas: &mut Canvas, groups: &[Group], palette: &Palette) {
    let band = [1.0 / NOISE_FLOOR, NOISE_FLOOR];
    let forest = lay_out(canvas, groups, Unit::Factor, &band);
    forest.band(canvas, band[0], band[1]);
    forest.guide(canvas, 1.0);
    draw(canvas, &forest, groups, palette);
}

fn rows<'a>(groups: &'a [Group]) -> impl Iterator<Item = (&'a str, Estimate)> {
    groups.iter().flat_map(|(_, rows)| rows).copied()
}

pub(super) fn about_bounds(groups: &[Group]) -> &'static str {
    remark(
        rows(groups).any(|(_, estimate)| estimate.bound != Bound::Exact),
        " A hollow marker includes unfinished puzzles; without the limit it would lie further \
         along its arrow, if it has one.",
    )
}

/// The axis also covers `landmarks`.
pub(super) fn lay_out(
    canvas: &mut Canvas,
    groups: &[Group],
    unit: Unit,
    landmarks: &[f64],
) -> Forest {
    let ends = rows(groups).flat_map(|(_, Estimate { value, interval, .. })| {
        let (low, high) = interval.unwrap_or((value, value));
        [low.max(value / WIDEST_SHOWN), high.min(value * WIDEST_SHOWN)]
    });
    let axis = Axis::log(unit, ends.chain(landmarks.iter().copied()));
    let format = if unit == Unit::Factor { factor } else { number };
    let labelled = groups.iter().map(|(heading, rows)| {
        let rows = rows.iter().map(|(name, estimate)| (*name, signed(estimate.bounded(), format)));
        (heading.clone(), rows.collect())
    });
    Forest::new(canvas, axis, &labelled.collect::<Vec<_>>())
}

pub(super) fn draw(canvas: &mut Canvas, forest: &Forest, groups: &[Group], palette: &Palette) {
    for ((name, estimate), &y) in rows(groups).zip(&forest.rows) {
        let (style, x) = (palette.style(name), forest.scale.place(estimate.value));
        let (low, high) = estimate.interval.unwrap_or((estimate.value, estimate.value));
        let (left, right) = (forest.scale.place(low), forest.scale.place(high));
        canvas.line(&[(left, y), (right, y)], Stroke::solid(style.colour, 2.2));
        let arrow = match estimate.bound {
            Bound::AtLeast => Some((right.max(x + 5.0) + 6.0, -4.0)),
            Bound::AtMost => Some((left.min(x - 5.0) - 6.0, 4.0)),
            Bound::Exact | Bound::Capped => None,
        };
        if let Some((tip, back)) = arrow {
            let stroke = Stroke::solid(style.colour, 1.2);
            canvas.line(&[(x, y), (tip, y)], stroke);
            canvas.line(&[(tip + back, y - 3.5), (tip, y), (tip + back, y + 3.5)], stroke);
        }
        canvas.marker((x, y), style, estimate.bound != Bound::Exact);
    }
}
