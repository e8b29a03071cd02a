//! What each line of a drawn grid is.

use super::{line_parts::Parts, lines};
use crate::input::{cells, likeness};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Kind {
    Blank,
    /// A line of a frame, or between bands.
    Rule,
    /// A title or a comment.
    Text,
    /// A few cells: a title such as `12`, or a row cut short.
    Fragment,
    /// A row, whole or damaged.
    Row,
    /// A puzzle on one line.
    Puzzle,
}

/// How rows write a blank, which tells an empty row from a rule or an empty line.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::input) struct Blanks {
    symbol: Option<char>,
    /// Whether a blank is an empty field.
    empty: bool,
}

impl Blanks {
    /// Learns from a line, if it is a row with clues and blanks.
    pub(in crate::input) fn observe(&mut self, line: &[u8]) {
        let Ok(row) = cells::row(line) else { return };
        if row != [0; 9] && !lines::is_comment(line) {
            let blank = cells::characters(line).find(|&(_, c)| cells::value(c) == Some(0));
            self.symbol = self.symbol.or(blank.map(|(_, c)| c));
            self.empty |= cells::census(line).0 < 9;
        }
    }

    pub(in crate::input) fn classify(self, line: &[u8]) -> Kind {
        if cells::plain_row(line).is_some() {
            return Kind::Row;
        }
        let (cell_count, strays) = cells::census(line);
        let is_row = || cells::row(line).is_ok();
        if lines::is_blank(line) {
            return if self.empty && is_row() { Kind::Row } else { Kind::Blank };
        }
        if is_foreign_row(line) {
            return Kind::Row;
        }
        let symbols = || cells::characters(line).map(|(_, c)| c);
        if !symbols().any(char::is_alphanumeric) {
            let is_blank = |c| matches!(c, '.' | '．' | '·') || Some(c) == self.symbol;
            let only_blanks = symbols().all(|c| is_blank(c) || cells::is_separator(c));
            let is_dotted = !symbols().any(|c| matches!(c, '-' | '_' | '*'));
            return match cell_count {
                81 if only_blanks => Kind::Puzzle,
                9 if only_blanks => Kind::Row,
                5..=15 if is_dotted && strays <= 2 => Kind::Row,
                _ => Kind::Rule,
            };
        }
        match (cell_count, strays) {
            _ if lines::is_comment(line) => Kind::Text,
            _ if is_row() => Kind::Row,
            (40.., _) if Parts::of(line).resembles_puzzle() => Kind::Puzzle,
            _ if cells::words(line).any(|(_, word)| likeness::has_odd_blanks(word, 81)) => {
                Kind::Puzzle
            }
            (5.., 0) | (8 | 9, 1) => Kind::Row,
            _ if fields(line).count() >= 9 && fields(line).any(is_digit) => Kind::Row,
            (_, 0) | (5.., 1..=4) => Kind::Fragment,
            _ if cell_count > 0 && cell_count + strays == 9 && is_evenly_grouped(line) => {
                Kind::Fragment
            }
            _ => Kind::Text,
        }
    }
}

/// Whether a line is a row in a notation that is not read: with `x` or the like for its blanks,
/// or of a 16×16 puzzle with letters.
fn is_foreign_row(line: &[u8]) -> bool {
    let symbols = || likeness::symbols(line);
    if likeness::has_odd_blanks(line, 9) {
        let is_remark = || cells::census(line).1 == 1 || !is_evenly_grouped(line);
        let is_empty = symbols().all(|c| "xXoO?".contains(c));
        let has_clue = symbols().any(|c| c.is_ascii_digit());
        return is_empty || has_clue && !(lines::is_comment(line) && is_remark());
    }
    symbols().all(|c| matches!(c, '.' | '0'..='9' | 'A'..='G'))
        && line.contains(&b'.')
        && line.iter().any(u8::is_ascii_alphabetic)
        && symbols().count() == 16
}

fn is_evenly_grouped(line: &[u8]) -> bool {
    let sizes = || cells::words(line).map(|(_, word)| word.len());
    sizes().min() == sizes().max()
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b",;\t".contains(byte))
}

fn is_digit(field: &[u8]) -> bool {
    matches!(field.trim_ascii(), [b'0'..=b'9'])
}

/// How many empty fields follow every row's ninth, as in a sheet that is wider than its grids.
pub(super) fn padding<'a>(lines: impl Iterator<Item = &'a [u8]>) -> usize {
    let rows = lines.filter(|line| fields(line).any(is_digit));
    let extra = rows.filter_map(|row| fields(row).count().checked_sub(9)).min();
    extra.filter(|&extra| extra < 30).unwrap_or(0)
}

pub(super) fn unpadded(line: &[u8], padding: usize) -> &[u8] {
    let empty = line.iter().rev().take(padding).take_while(|byte| b",;\t".contains(byte)).count();
    &line[..line.len() - empty]
}
