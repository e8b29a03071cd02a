//! A finished picture with its caption.

use maud::Markup;

use crate::{
    analysis::Race,
    prose::phrases::on,
    svg::{Canvas, PdfRenderer},
};

pub(crate) struct Figure {
    /// The last part of its file's name.
    pub(crate) kind: &'static str,
    canvas: Canvas,
    /// How to read it.
    guide: String,
    /// What no caption may leave out. Each sentence follows a space.
    cautions: String,
    /// One of those, which also stands in the picture.
    footnote: Option<String>,
}

impl Figure {
    pub(super) fn new(kind: &'static str, canvas: Canvas, guide: String) -> Self {
        Self { kind, canvas, guide, cautions: String::new(), footnote: None }
    }

    /// `sentence` begins with a space.
    pub(crate) fn with_caution(self, sentence: &str) -> Self {
        Self { cautions: self.cautions + sentence, ..self }
    }

    pub(crate) fn with_footnote(self, sentence: &str) -> Self {
        let footnote = sentence.strip_prefix(' ').map(String::from);
        Self { footnote, ..self.with_caution(sentence) }
    }

    pub(crate) fn caption(&self) -> String {
        format!("{}{}", self.guide, self.cautions)
    }

    pub(crate) fn short_caption(&self) -> String {
        self.canvas.brief() + &self.cautions
    }

    pub(crate) fn svg(&self) -> Markup {
        let mut canvas = self.canvas.clone();
        self.footnote.iter().for_each(|sentence| canvas.heading(sentence));
        canvas.finish(&self.caption())
    }

    pub(crate) fn pdf(&self, renderer: &PdfRenderer) -> Result<Vec<u8>, String> {
        renderer.pdf(&self.canvas)
    }
}

pub(super) fn titled(subject: &str, race: &Race) -> Canvas {
    Canvas::new(&on(subject, race))
}
