//! A canvas as a PDF that needs no font.

use svg2pdf::{ConversionOptions, PageOptions};
use usvg::WriteOptions;

use super::canvas::{Canvas, WIDTH};

/// A column of a two-column paper.
const COLUMN_INCHES: f64 = 3.4;

pub(crate) struct PdfRenderer(usvg::Options<'static>);

impl PdfRenderer {
    /// A machine may have no fonts at all, so one is built in.
    pub(crate) fn new() -> Self {
        let mut options = usvg::Options::default();
        let fonts = options.fontdb_mut();
        fonts.load_font_data(dejavu::sans::regular().into());
        fonts.load_system_fonts();
        fonts.set_sans_serif_family("DejaVu Sans");
        Self(options)
    }

    /// It has no title, since a paper gives it a caption.
    pub(crate) fn pdf(&self, canvas: &Canvas) -> Result<Vec<u8>, String> {
        let parse =
            |svg: &str| usvg::Tree::from_str(svg, &self.0).map_err(|cause| cause.to_string());
        // Writing turns letters into outlines. Embedding their font would take far more code to build.
        let tree = parse(&parse(&canvas.without_title().0)?.to_string(&WriteOptions::default()))?;
        let page = PageOptions { dpi: (WIDTH / COLUMN_INCHES) as f32 };
        let pdf = svg2pdf::to_pdf(&tree, ConversionOptions::default(), page);
        let mut pdf = pdf.map_err(|cause| cause.to_string())?;
        // pdfTeX warns of any later version, of which a figure uses nothing.
        pdf[..8].copy_from_slice(b"%PDF-1.5");
        Ok(pdf)
    }
}
