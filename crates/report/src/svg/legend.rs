//! The legend: each solver's line, marker and name, in lines that wrap.

use super::{
    canvas::{ALARM, Anchor, Canvas, INK, MARGIN, Stroke},
    lettering::{FONT, LINE},
    palette::Palette,
};
use crate::label::Label;

const SAMPLE: f64 = 22.0;

pub(crate) fn legend<'a>(
    canvas: &mut Canvas,
    solvers: impl Iterator<Item = Label<'a>>,
    palette: &Palette,
) {
    let (mut x, indent) = (MARGIN, SAMPLE + 4.0);
    for Label { name, mark } in solvers {
        let (style, colour) = (palette.style(name), mark.map_or(INK, |_| ALARM));
        let mark = Label { name: "", mark }.to_string();
        let text =
            FONT.shorten(name, canvas.width - 2.0 * MARGIN - indent - FONT.width(&mark)) + &mark;
        let width = indent + FONT.width(&text);
        if x > MARGIN && x + width > canvas.width - MARGIN {
            (x, canvas.bottom) = (MARGIN, canvas.bottom + LINE + 3.0);
        }
        let y = canvas.bottom + LINE / 2.0 + 2.0;
        canvas.line(&[(x, y), (x + SAMPLE, y)], Stroke::of(style));
        canvas.marker((x + SAMPLE / 2.0, y), style, false);
        canvas.text((x + indent, y), Anchor::Start, colour, &text);
        x += width + 12.0;
    }
    canvas.bottom += LINE + 5.0;
}
