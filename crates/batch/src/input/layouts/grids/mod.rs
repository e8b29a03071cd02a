//! Grids of nine rows, with or without frames, titles and blank lines.

mod blocks;
mod cutter;
pub(crate) mod line_kind;
pub(crate) mod other_sizes;
mod runs;
mod style;
mod titles;

use ninefold_core::Grid;

use self::{
    cutter::Cutter,
    line_kind::LineKind,
    style::Style,
    titles::{Titles, text_lines},
};
use super::{layout::Layout, lines::parts::Parts, sample::Sample, syntax::Syntax};
use crate::input::{
    columns::roles::Columns,
    notation::{asides, cells, characters::trim_separators, line_ends::first_line},
    options::{InputFormat, ReadOptions},
    records::{
        chunk::Parse,
        scan::{Frame, Scan},
        values::Values,
    },
};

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
    let headings = headings(style, &sample.text[start..]);
    let titles = Titles::of(&headings);
    layout.mention_titles(headings.first().map_or(0, |lines| titles.heading_count(lines)));
    let syntax =
        Syntax { start, ..Syntax::new(layout, Cutter::new(style, titles), Parser { style }) };
    (rows.iter().filter(|row| cells::row(row).is_ok()).count(), syntax)
}

/// The lines of text above each grid.
fn headings(style: Style, text: &[u8]) -> Vec<Vec<&[u8]>> {
    let mut scan = Scan::new(text, true, 1);
    Cutter::new(style, Titles::default()).take_blocks(&mut scan);
    let lines = |frame: &Frame| {
        text_lines(style, frame.title(text)).map(|(_, line)| line.content).collect()
    };
    scan.frames.iter().map(lines).collect()
}

impl Parse for Parser {
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let id = text_lines(self.style, title).last().map_or(&[][..], |(_, line)| line.content);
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
