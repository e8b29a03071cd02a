//! A finished picture with its caption.

use maud::Markup;

use crate::{analysis::Race, prose::phrases::on, svg::Canvas};

pub(crate) struct Figure {
    /// The last part of its file's name.
    pub(crate) kind: &'static str,
    pub(crate) svg: Markup,
    pub(crate) caption: String,
}

impl Figure {
    pub(super) fn new(kind: &'static str, canvas: Canvas, caption: String) -> Self {
        Self { kind, svg: canvas.finish(&caption), caption }
    }
}

pub(super) fn titled(subject: &str, race: &Race) -> Canvas {
    Canvas::new(&on(subject, race))
}
