//! Small pictures in rows, each under a solver's name.

use super::{
    canvas::{Anchor, Canvas, MARGIN, MUTED, Point, WIDTH, label_lines},
    lettering::{self, LINE},
    palette::Style,
    plot::{BELOW, LEFT, Plot, RIGHT},
    scale::Axis,
};
use crate::label::Label;

const GAP: f64 = 24.0;
/// Labels at the ends of neighbouring axes each reach half this far into the gap.
const WIDEST_LABEL: f64 = 52.0;

/// A solver's label and style, and remarks to go under the label.
pub(crate) type Title<'a> = (Label<'a>, Style, Vec<String>);

pub(crate) struct Panels {
    columns: usize,
    left: f64,
    gap: f64,
    width: f64,
}

impl Panels {
    fn new(columns: usize, [left, right]: [f64; 2], gap: f64) -> Self {
        let width = (WIDTH - right - left - gap * (columns - 1) as f64) / columns as f64;
        Self { columns, left, gap, width }
    }

    /// Plots with the same axes.
    pub(crate) fn alike(canvas: &mut Canvas, titles: &[Title], axes: [Axis; 2]) -> Vec<Plot> {
        let columns = if titles.len() > 4 { 3 } else { titles.len().clamp(1, 2) };
        Self::new(columns, [LEFT, RIGHT], WIDEST_LABEL).plots(
            canvas,
            titles,
            &vec![axes; titles.len()],
            1.0,
        )
    }

    /// Plots with axes of their own.
    pub(crate) fn apart(canvas: &mut Canvas, titles: &[Title], axes: &[[Axis; 2]]) -> Vec<Plot> {
        Self::new(titles.len().clamp(1, 2), [LEFT, RIGHT], LEFT + 6.0)
            .plots(canvas, titles, axes, 0.56)
    }

    fn plots(
        &self,
        canvas: &mut Canvas,
        titles: &[Title],
        axes: &[[Axis; 2]],
        shape: f64,
    ) -> Vec<Plot> {
        let height = (self.width * shape).min(210.0);
        let corners = self.corners(canvas, titles, height + BELOW);
        let plot = |(place, ((left, top), [x, y])): (usize, (Point, &[Axis; 2]))| {
            let plot = Plot { x: x.lay(left, left + self.width), y: y.lay(top + height, top) };
            plot.draw(canvas, place % self.columns == 0 || self.gap >= LEFT);
            plot
        };
        corners.into_iter().zip(axes).enumerate().map(plot).collect()
    }

    /// Empty squares: their size and their top left corners.
    pub(crate) fn squares(canvas: &mut Canvas, titles: &[Title]) -> (f64, Vec<Point>) {
        let panels = Self::new(3, [MARGIN; 2], GAP);
        (panels.width, panels.corners(canvas, titles, panels.width + 12.0))
    }

    fn corners(&self, canvas: &mut Canvas, titles: &[Title], height: f64) -> Vec<Point> {
        let mut corners = Vec::new();
        let left = |column: usize| self.left + (self.width + self.gap) * column as f64;
        for row in titles.chunks(self.columns) {
            let titles = row.iter().enumerate();
            let lines = titles.map(|(column, title)| self.write(canvas, left(column), title)).max();
            let top = canvas.bottom + LINE * lines.unwrap_or(0) as f64 + 7.0;
            corners.extend((0..row.len()).map(|column| (left(column), top)));
            canvas.bottom = top + height + 2.0;
        }
        corners
    }

    /// Returns the number of lines.
    fn write(&self, canvas: &mut Canvas, left: f64, (label, style, remarks): &Title) -> usize {
        let top = canvas.bottom + LINE / 2.0;
        let y = |line: usize| top + LINE * line as f64;
        canvas.marker((left + 5.0, top), *style, false);
        let lines = label_lines(*label, self.width - 14.0);
        for (line, (text, colour)) in lines.iter().enumerate() {
            canvas.text((left + 14.0, y(line)), Anchor::Start, colour, text);
        }
        for (line, remark) in (lines.len()..).zip(remarks) {
            let remark = lettering::shorten(remark, self.width + MARGIN);
            canvas.text((left, y(line)), Anchor::Start, MUTED, &remark);
        }
        lines.len() + remarks.len()
    }
}
