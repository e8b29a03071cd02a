//! A finished picture with its caption.

use crate::{
    analysis::Race,
    prose::phrases::on,
    svg::{COLUMN, Canvas},
    words::sentences,
};

/// The width of a figure that spans the page.
const WIDE: f64 = 940.0;

pub(crate) struct Figure {
    /// The last part of its file's name.
    pub(crate) kind: &'static str,
    pub(crate) canvas: Canvas,
    /// The same picture for a wide screen, if it has one.
    pub(crate) wide: Option<Canvas>,
    /// How to read it.
    guide: String,
}

impl Figure {
    /// `guide` has the sentences that say how to read the figure. The canvas explains its own signs.
    pub(super) fn new(kind: &'static str, canvas: Canvas, guide: &[&str]) -> Self {
        Self { kind, canvas, wide: None, guide: sentences(guide) }
    }

    pub(super) fn in_two_widths(
        kind: &'static str,
        title: &str,
        guide: &[&str],
        draw: impl Fn(&mut Canvas),
    ) -> Self {
        let mut both = [COLUMN, WIDE].map(|width| Canvas::of_width(title, width));
        both.iter_mut().for_each(draw);
        let [narrow, wide] = both;
        Self { wide: Some(wide), ..Self::new(kind, narrow, guide) }
    }

    pub(crate) fn caption(&self) -> String {
        sentences([&self.guide].into_iter().chain(&self.canvas.signs))
    }
}

pub(super) fn titled(subject: &str, race: &Race) -> Canvas {
    Canvas::new(&on(subject, race))
}
