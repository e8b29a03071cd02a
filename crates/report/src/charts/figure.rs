//! A finished picture with its caption.

use maud::Markup;

use crate::{analysis::Race, prose::phrases::on, svg::Canvas};

pub(crate) struct Figure {
    /// The last part of its file's name.
    pub(crate) kind: &'static str,
    canvas: Canvas,
    pub(crate) caption: String,
}

impl Figure {
    pub(super) fn new(kind: &'static str, canvas: Canvas, caption: String) -> Self {
        Self { kind, canvas, caption }
    }

    /// `sentence` begins with a space.
    pub(crate) fn with_note(self, sentence: &str) -> Self {
        Self { caption: self.caption + sentence, ..self }
    }

    pub(crate) fn svg(&self) -> Markup {
        self.canvas.finish(&self.caption)
    }
}

pub(super) fn titled(subject: &str, race: &Race) -> Canvas {
    Canvas::new(&on(subject, race))
}
