//! Two axes and their grid.

use super::{
    canvas::{Anchor, Canvas, MARGIN, MUTED, Point, Stroke},
    lettering::FONT,
    scale::{Axis, Scale},
};

/// The room that the labels of a vertical axis take.
pub(super) const LEFT: f64 = MARGIN + 46.0;
/// The room for the half of a label that overhangs a horizontal axis.
pub(super) const RIGHT: f64 = MARGIN + 13.0;
/// The room that the labels of a horizontal axis take.
pub(super) const BELOW: f64 = 27.0;

pub(crate) struct Plot {
    x: Scale,
    y: Scale,
}

impl Plot {
    /// A plot as wide as the canvas, with labels at these values of x if there is room for them.
    pub(crate) fn new(
        canvas: &mut Canvas,
        (x, ticks): (Axis, &[(f64, String)]),
        y: Axis,
        height: f64,
    ) -> Self {
        let top = canvas.bottom + 8.0;
        let x = x.lay(LEFT, canvas.width - RIGHT).labelled(ticks);
        let plot = Self::draw(canvas, x, y.lay(top + height, top));
        canvas.bottom = top + height + BELOW;
        canvas.breaks.push(canvas.bottom);
        plot
    }

    pub(super) fn draw(canvas: &mut Canvas, x: Scale, y: Scale) -> Self {
        for y in y.grid() {
            canvas.line(&[(x.from, y), (x.to, y)], Stroke::GRID);
        }
        for (y, label) in &y.ticks {
            canvas.text((x.from - 6.0, *y), Anchor::End, MUTED, label);
        }
        draw_horizontal_axis(canvas, &x, &[(y.to, y.from)]);
        Self { x, y }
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
        let rightmost = canvas.width - 1.0 - FONT.width(label) / 2.0;
        canvas.text((x.min(rightmost), bottom + 13.0), Anchor::Middle, MUTED, label);
    }
    canvas.line(&[(scale.from, bottom), (scale.to, bottom)], Stroke::AXIS);
}
