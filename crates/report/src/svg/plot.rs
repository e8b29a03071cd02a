//! Two axes and their grid.

use super::{
    canvas::{Anchor, Canvas, MARGIN, MUTED, Point, Stroke, WIDTH},
    lettering,
    palette::Style,
    scale::{Axis, Scale},
};

/// The room that the labels of a vertical axis take.
pub(super) const LEFT: f64 = MARGIN + 46.0;
/// The room for the half of a label that overhangs a horizontal axis.
pub(super) const RIGHT: f64 = MARGIN + 13.0;
/// The room that the labels of a horizontal axis take.
pub(super) const BELOW: f64 = 27.0;

pub(crate) struct Plot {
    pub(crate) x: Scale,
    pub(crate) y: Scale,
}

impl Plot {
    /// A plot as wide as the canvas.
    pub(crate) fn new(canvas: &mut Canvas, x: Axis, y: Axis, height: f64) -> Self {
        Self::with_ticks(canvas, (x, &[]), y, height)
    }

    /// A plot as wide as the canvas, with labels at these values of x if there is room for them.
    pub(crate) fn with_ticks(
        canvas: &mut Canvas,
        (x, ticks): (Axis, &[(f64, String)]),
        y: Axis,
        height: f64,
    ) -> Self {
        let top = canvas.bottom + 8.0;
        let x = x.lay(LEFT, WIDTH - RIGHT).labelled(ticks);
        let plot = Self { x, y: y.lay(top + height, top) };
        plot.draw(canvas, true);
        canvas.bottom = top + height + BELOW;
        plot
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, has_y_labels: bool) {
        for y in self.y.grid() {
            canvas.line(&[(self.x.from, y), (self.x.to, y)], Stroke::GRID);
        }
        for (y, label) in self.y.ticks.iter().filter(|_| has_y_labels) {
            canvas.text((self.x.from - 6.0, *y), Anchor::End, MUTED, label);
        }
        draw_horizontal_axis(canvas, &self.x, &[(self.y.to, self.y.from)]);
    }

    /// A line with a marker at each `(x, y, is_hollow)`.
    pub(crate) fn curve(
        &self,
        canvas: &mut Canvas,
        values: impl Iterator<Item = (f64, f64, bool)>,
        style: Style,
    ) {
        let (points, hollow): (Vec<_>, Vec<_>) =
            values.map(|(x, y, it)| (self.point(x, y), it)).unzip();
        canvas.line(&points, Stroke::of(style));
        for (point, is_hollow) in points.into_iter().zip(hollow) {
            canvas.marker(point, style, is_hollow);
        }
    }

    /// The ends of the line on which x equals y.
    pub(crate) fn diagonal(&self) -> [Point; 2] {
        let ((x_low, x_high), (y_low, y_high)) = (self.x.range(), self.y.range());
        [x_low.max(y_low), x_high.min(y_high)].map(|value| self.point(value, value))
    }

    pub(crate) fn point(&self, x: f64, y: f64) -> Point {
        (self.x.place(x), self.y.place(y))
    }
}

/// Draws the grid across each span of heights, and the axis under the last.
pub(super) fn draw_horizontal_axis(canvas: &mut Canvas, scale: &Scale, spans: &[(f64, f64)]) {
    let Some(&(_, bottom)) = spans.last() else { return };
    for x in scale.grid() {
        for &(top, bottom) in spans {
            canvas.line(&[(x, top), (x, bottom)], Stroke::GRID);
        }
    }
    for (x, label) in &scale.ticks {
        canvas.line(&[(*x, bottom), (*x, bottom + 4.0)], Stroke::AXIS);
        let rightmost = WIDTH - 1.0 - lettering::width(label) / 2.0;
        canvas.text((x.min(rightmost), bottom + 13.0), Anchor::Middle, MUTED, label);
    }
    canvas.line(&[(scale.from, bottom), (scale.to, bottom)], Stroke::AXIS);
}
