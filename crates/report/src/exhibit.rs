//! A figure or a table of a report, and the files that it is written to.

use ninefold_results::FileError;
use ninefold_text::printable;

use crate::{
    caveats::{Caveat, in_brief},
    charts::Figure,
    folder::{FIGURES, ReportFile, TABLES, signature},
    svg::{PdfRenderer, viewports},
    tables::{ReportTable, figure_floats},
    topic::Topics,
    words::sentences,
};

pub(crate) struct Exhibit {
    /// The name of its files, without their extensions.
    pub(crate) stem: String,
    pub(crate) topics: Topics,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Figure(Box<Figure>),
    Table(ReportTable),
}

impl From<Figure> for Exhibit {
    fn from(it: Figure) -> Self {
        let topics = it.canvas.topics.clone();
        Self { stem: it.kind.into(), topics, content: Content::Figure(it.into()) }
    }
}

impl From<ReportTable> for Exhibit {
    fn from(it: ReportTable) -> Self {
        Self { stem: it.kind.into(), topics: it.topics(), content: Content::Table(it) }
    }
}

impl Exhibit {
    /// A file may be copied alone, so its caption has the gist of each caveat that touches it. A report
    /// for a paper has a `renderer`.
    pub(crate) fn files(
        &self,
        caveats: &[Caveat],
        renderer: Option<&PdfRenderer>,
    ) -> Result<Vec<ReportFile>, FileError> {
        let (stem, signature) = (&self.stem, signature(&self.stem));
        let caveats = &*printable(&in_brief(caveats, &self.topics)).into_owned();
        let latex = |folder, text| {
            (format!("{folder}/{stem}.tex"), format!("% {signature}\n{text}").into())
        };
        match &self.content {
            Content::Table(table) => {
                let markdown = format!("<!-- {signature} -->\n\n{}", table.markdown(caveats));
                let text = table.latex(stem, caveats, renderer.is_some());
                Ok(vec![(format!("{TABLES}/{stem}.md"), markdown.into()), latex(TABLES, text)])
            }
            Content::Figure(figure) => {
                let svg = figure.canvas.finish(&sentences([&figure.caption(), caveats])).0;
                let mut files = vec![(
                    format!("{FIGURES}/{stem}.svg"),
                    format!("<!-- {signature} -->\n{svg}\n").into(),
                )];
                if let Some(renderer) = renderer {
                    let name = format!("{FIGURES}/{stem}.pdf");
                    let pdf = renderer
                        .pdf(&figure.canvas)
                        .map_err(|it| FileError::in_file(name.as_ref(), it))?;
                    // A paper's caption has the title in place of the guide.
                    let (title, signs) = (&figure.canvas.title, sentences(&figure.canvas.signs));
                    let caption = sentences([&format!("{title}."), &signs, caveats]);
                    files.extend([
                        (name, pdf),
                        latex(FIGURES, figure_floats(stem, &caption, &viewports(&figure.canvas))),
                    ]);
                }
                Ok(files)
            }
        }
    }
}
