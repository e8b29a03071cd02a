//! Grids of nine rows, with or without frames, titles and blank lines.

mod blocks;
pub(crate) mod line_kind;
pub(crate) mod other_sizes;
mod runs;
mod style;

use ninefold_core::Grid;

use self::{
    blocks::{Block, first_block},
    line_kind::LineKind,
    runs::take_run,
    style::Style,
};
use super::{
    layout::Layout,
    lines::parts::Parts,
    sample::Sample,
    syntax::{Cut, Syntax},
};
use crate::input::{
    columns::roles::Columns,
    error::Fault,
    notation::{
        asides, cells,
        characters::trim_separators,
        line_ends::{first_line, line_contents},
    },
    options::{InputFormat, ReadOptions},
    records::{chunk::Parse, scan::Scan, values::Values},
};

struct Cutter {
    style: Style,
}

struct Parser {
    style: Style,
}

/// How many whole rows the sample has, and the layout.
pub(crate) fn detect(sample: Sample<'_>, options: &ReadOptions) -> (usize, Syntax) {
    let style = Style::of(sample);
    let rows: Vec<_> = style.lines_of(LineKind::Row, sample.text).collect();
    let mut layout = Layout::new(InputFormat::Grid, "grids of nine rows");
    if style.lines_of(LineKind::Text, sample.text).any(asides::is_solution_title) {
        layout.mention_solutions();
    }
    layout.columns = Columns::fixed(&["id", "puzzle"], options);
    // A count of five digits or more would pass for a damaged row.
    let count = first_line(sample.text, true).filter(|line| asides::is_count(line.content));
    let count = count.filter(|line| line.content.len() > 4 && rows.len() % 9 == 1);
    let start = count.map_or(0, |line| line.length);
    let syntax = Syntax { start, ..Syntax::new(layout, Cutter { style }, Parser { style }) };
    (rows.iter().filter(|row| cells::row(row).is_ok()).count(), syntax)
}

impl Cut for Cutter {
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        while scan.has_room() && !scan.rest().is_empty() {
            match first_block(self.style, scan.rest(), scan.at_end) {
                Some(Block::Text(length)) => scan.skip(length),
                Some(Block::Single(span, fault)) => scan.take(span.start, span.end, fault),
                Some(Block::Run(rows)) => take_run(self.style, &rows, scan),
                None => break,
            }
        }
        Ok(())
    }
}

impl Parse for Parser {
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let is_title =
            |line: &&[u8]| !asides::is_ignored(line) && self.style.read(line).1 != LineKind::Rule;
        let id = line_contents(title).filter(is_title).last().unwrap_or_default();
        values.push_id_column(trim_separators(id));
        let mut lines = self.style.lines(text).peekable();
        if let Some(&(line, LineKind::Puzzle)) = lines.peek() {
            return Parts::of(line).sole_grid();
        }
        let rows = lines.filter(|(_, kind)| !matches!(kind, LineKind::Blank | LineKind::Rule));
        let rows = rows.enumerate().filter(|&(count, (row, _))| !self.style.is_spacer(row, count));
        cells::grid_of_rows(rows.map(|(_, (row, _))| row))
    }
}
