//! A finished picture with its caption.

use maud::Markup;

use crate::{analysis::Race, prose::phrases::on, svg::Canvas, words::sentences};

pub(crate) struct Figure {
    /// The last part of its file's name.
    pub(crate) kind: &'static str,
    pub(crate) canvas: Canvas,
    /// How to read it.
    guide: String,
    /// A warning that stands both in the caption and at the foot of the picture.
    pub(crate) footnote: String,
    /// Further warnings that even the shortest caption includes.
    pub(crate) cautions: String,
}

impl Figure {
    /// `guide` has the sentences that say how to read the figure. The canvas explains its own signs.
    pub(super) fn new(kind: &'static str, canvas: Canvas, guide: &[&str]) -> Self {
        Self { kind, canvas, guide: sentences(guide), footnote: "".into(), cautions: "".into() }
    }

    fn caption_after(&self, start: &str) -> String {
        sentences([start, &sentences(&self.canvas.signs), &self.footnote, &self.cautions])
    }

    pub(crate) fn caption(&self) -> String {
        self.caption_after(&self.guide)
    }

    /// The caption for a paper, which has the title in place of the guide.
    pub(crate) fn short_caption(&self) -> String {
        self.caption_after(&format!("{}.", self.canvas.title))
    }

    pub(crate) fn svg(&self) -> Markup {
        let mut canvas = self.canvas.clone();
        if !self.footnote.is_empty() {
            canvas.heading(&self.footnote);
        }
        canvas.finish(&self.caption())
    }
}

pub(super) fn titled(subject: &str, race: &Race) -> Canvas {
    Canvas::new(&on(subject, race))
}
