//! One reader for each layout, in two halves: one finds the records, the other parses them.

mod fields;
pub(super) mod grid_rows;
pub(super) mod grids;
pub(super) mod line_parts;
pub(super) mod lines;
pub(super) mod nested;
mod nested_shape;
pub(super) mod objects;
pub(super) mod table;
mod table_header;
pub(crate) mod tokens;
pub(super) mod xml;

use std::sync::Arc;

use ninefold_core::Grid;

use super::{
    Layout,
    error::Fault,
    records::Values,
    scan::{self, Scan},
};

/// Finds records. It runs on one thread at a time, so it does as little as it can.
pub(super) trait Cut: Send {
    /// Passes the whole records at the front of `scan`, and the text between them. What it finds
    /// must not depend on where the text happens to stop.
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault>;
}

pub(super) trait Parse: Send + Sync {
    /// Gives one record's puzzle, and adds its id and kept columns to `values`.
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String>;

    /// How many columns a record carries.
    fn kept_count(&self) -> usize {
        0
    }
}

/// A layout and the means to read it.
pub(super) struct Syntax {
    pub(super) layout: Layout,
    /// Where cutting starts: after the header, if there is one.
    pub(super) start: usize,
    pub(super) cutter: Box<dyn Cut>,
    pub(super) parser: Arc<dyn Parse>,
}

impl Syntax {
    fn new(layout: Layout, cutter: impl Cut + 'static, parser: impl Parse + 'static) -> Self {
        Self { layout, start: 0, cutter: Box::new(cutter), parser: Arc::new(parser) }
    }
}

/// The start of an input, on which detection works. It ends with a whole line where it can.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) text: &'a [u8],
    /// Whether this is the whole input.
    pub(super) at_end: bool,
    /// Whether it stops short at a line that is far too long.
    pub(super) overflows: bool,
}

impl<'a> Sample<'a> {
    /// The lines that are neither blank nor comments.
    pub(super) fn content_lines(self) -> impl Iterator<Item = &'a [u8]> {
        let lines = scan::lines(self.text, true).map(|(_, line)| line.content);
        lines.filter(|line| !lines::is_ignored(line))
    }
}
