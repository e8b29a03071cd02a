//! The legend: each solver's marker and name, in lines that wrap.

use super::{
    canvas::{Canvas, MARGIN, Stroke, WIDTH},
    lettering::{self, LINE},
    palette::Palette,
};
use crate::label::Label;

/// What stands before each name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Legend {
    Markers,
    MarkersOnLines,
}

impl Legend {
    pub(crate) fn draw<'a>(
        self,
        canvas: &mut Canvas,
        solvers: impl IntoIterator<Item = Label<'a>>,
        palette: &Palette,
    ) {
        let length = if self == Self::MarkersOnLines { 28.0 } else { 9.0 };
        let indent = length + 4.0;
        let mut x = MARGIN;
        for Label { name, mark } in solvers {
            let style = palette.style(name);
            let mark_width = mark.map_or(0.0, |mark| lettering::width(&format!(" ({mark})")));
            let name = lettering::shorten(name, WIDTH - 2.0 * MARGIN - indent - mark_width);
            let width = indent + lettering::width(&name) + mark_width;
            if x > MARGIN && x + width > WIDTH - MARGIN {
                (x, canvas.bottom) = (MARGIN, canvas.bottom + LINE + 3.0);
            }
            let y = canvas.bottom + LINE / 2.0 + 2.0;
            if self == Self::MarkersOnLines {
                canvas.line(&[(x, y), (x + length, y)], Stroke::of(style));
            }
            canvas.marker((x + length / 2.0, y), style, false);
            canvas.marked_text((x + indent, y), &name, mark);
            x += width + 12.0;
        }
        canvas.bottom += LINE + 5.0;
    }
}
