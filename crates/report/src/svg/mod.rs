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

pub(crate) use canvas::{Anchor, COLUMN, Canvas, FAINT, INK, MUTED, Point, Stroke};
pub(crate) use forest::Forest;
pub(crate) use legend::legend;
pub(crate) use lettering::Font;
pub(crate) use palette::Palette;
pub(crate) use panels::{plots, squares};
pub(crate) use pdf::{PdfRenderer, viewports};
pub(crate) use plot::Plot;
pub(crate) use scale::{Axis, Unit};
