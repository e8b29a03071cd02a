//! A canvas as a PDF that needs no font.

use svg2pdf::{ConversionOptions, PageOptions};
use usvg::WriteOptions;

use super::canvas::{COLUMN, Canvas};

/// A column of a two-column paper.
const COLUMN_INCHES: f64 = 3.4;

/// A taller picture would have to shrink to fit a page, and its lettering with it.
const TALLEST: f64 = 1.85 * COLUMN;

/// The parts in which the PDF goes onto pages, from the top. Each is its left, bottom, right and top
/// edge, in points.
pub(crate) fn viewports(canvas: &Canvas) -> Vec<[f64; 4]> {
    let (mut top, end) = (canvas.untitled.1, canvas.bottom + 4.0);
    let mut parts = Vec::new();
    while top < end {
        let cut = canvas.breaks.iter().copied().rfind(|&it| it > top && it <= top + TALLEST);
        let bottom = cut.filter(|_| end > top + TALLEST).unwrap_or(end);
        let edges = [0.0, end - bottom, COLUMN, end - top];
        parts.push(edges.map(|edge| edge * 72.0 * COLUMN_INCHES / COLUMN));
        top = bottom;
    }
    parts
}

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
        let page = PageOptions { dpi: (COLUMN / COLUMN_INCHES) as f32 };
        let pdf = svg2pdf::to_pdf(&tree, ConversionOptions::default(), page);
        let mut pdf = pdf.map_err(|cause| cause.to_string())?;
        // pdfTeX warns of any later version, of which a figure uses nothing.
        pdf[..8].copy_from_slice(b"%PDF-1.5");
        Ok(pdf)
    }
}
