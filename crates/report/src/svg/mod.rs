//! A small drawing layer: a canvas, axes, and the three layouts that the figures share.

mod canvas;
mod forest;
mod legend;
mod lettering;
mod palette;
mod panels;
mod pdf;
mod plot;
mod scale;

pub(crate) use canvas::{Canvas, FAINT, INK, MUTED, Point, Stroke};
pub(crate) use forest::Forest;
pub(crate) use legend::Legend;
pub(crate) use palette::Palette;
pub(crate) use panels::{Panels, Title};
pub(crate) use pdf::PdfRenderer;
pub(crate) use plot::Plot;
pub(crate) use scale::{Axis, Unit};
