//! Measures and wraps the columns of a table, as LaTeX will set them in 8 points.

use super::{latex::escape, table::Column};
use crate::svg::Font;

/// Between two columns, in points.
pub(super) const GAP: f64 = 6.0;
/// A word of a heading that is wider than this and than its column's figures is broken.
const WIDEST_HEADING: f64 = 48.0;
/// A longer name loses its middle.
const MOST_LINES: usize = 6;

/// Widths in points at a size of 8. Computer Modern is wider than Times, so its widths are used.
pub(super) const FONT: Font = Font(|letter| match letter {
    'i' | 'l' | 'j' | 'f' | '.' | ',' | ':' | ';' | '\'' => 2.6,
    ' ' | '-' => 2.9,
    't' | 'r' | 's' | '(' | ')' | 'I' => 3.4,
    '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' | '–' | '†' | '/' => 4.3,
    'm' | 'w' | '%' | '+' | '=' | '<' | '>' | '×' | '≥' | '≤' | '≈' => 7.1,
    'M' | 'W' => 8.7,
    'a'..='z' => 4.8,
    'µ' => 5.2,
    '\0'..='~' => 6.7,
    _ => 8.7,
});

pub(super) fn widest(texts: &[&str]) -> f64 {
    texts.iter().map(|text| FONT.width(text)).fold(0.0, f64::max)
}

/// A column as it is set: its alignment, and the lines of its heading and of each cell.
pub(super) struct WrappedColumn {
    pub(super) alignment: char,
    cells: Vec<Vec<String>>,
}

impl WrappedColumn {
    /// Its cells wrap to fit `room`, and its heading to fit them.
    pub(super) fn new(column: &Column, texts: &[&str], room: f64) -> Self {
        let longest_word = widest(&Vec::from_iter(column.heading.split(' ')));
        let for_heading = widest(texts).max(longest_word.min(WIDEST_HEADING)).min(room);
        let mut cells = vec![FONT.wrap(&column.heading, for_heading, MOST_LINES)];
        cells.extend(texts.iter().map(|text| FONT.wrap(text, room, MOST_LINES)));
        Self { alignment: if column.is_numeric { 'r' } else { 'l' }, cells }
    }

    /// The lines of a row, where the heading is row 0.
    pub(super) fn height(&self, row: usize) -> usize {
        self.cells[row].len()
    }

    pub(super) fn width(&self) -> f64 {
        self.cells.iter().flatten().map(|line| FONT.width(line)).fold(0.0, f64::max)
    }

    pub(super) fn cell(&self, row: usize) -> String {
        let lines = Vec::from_iter(self.cells[row].iter().map(|line| escape(line)));
        let (anchor, alignment) = (if row == 0 { 'b' } else { 't' }, self.alignment);
        match &lines[..] {
            [only] => only.clone(),
            _ => format!(
                r"\begin{{tabular}}[{anchor}]{{@{{}}{alignment}@{{}}}}{}\end{{tabular}}",
                lines.join(r"\\")
            ),
        }
    }
}

/// Splits the columns into blocks, each with as many as fit `room`.
pub(super) fn blocks(mut columns: &[WrappedColumn], room: f64) -> Vec<&[WrappedColumn]> {
    let mut blocks = Vec::new();
    while !columns.is_empty() {
        let mut used = -GAP;
        let fits = |column: &&WrappedColumn| {
            used += GAP + column.width();
            used <= room
        };
        let block;
        (block, columns) = columns.split_at(columns.iter().take_while(fits).count().max(1));
        blocks.push(block);
    }
    blocks
}
