//! What each line of a drawn grid is.

use bstr::ByteSlice;

use crate::notation::{
    Parts, asides, cells, has_odd_blanks, is_evenly_grouped, is_separator, sheet_fields, symbols,
    words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Blank,
    /// A line of a frame, or between bands.
    Rule,
    /// A title or a comment.
    Text,
    /// A title such as `12`, a row cut short, or a row of a small puzzle.
    Fragment,
    /// A row, whole or damaged.
    Row,
    /// A puzzle on one line.
    Puzzle,
}

/// How rows write a blank, which tells an empty row from a rule or an empty line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blanks {
    symbol: Option<char>,
    /// Whether a blank is an empty field.
    empty: bool,
}

impl Blanks {
    /// Learns from a line, if it is a row with clues and blanks.
    pub(crate) fn observe(&mut self, line: &[u8]) {
        let Ok(row) = cells::row(line) else { return };
        if row != [0; 9] && !asides::is_comment(line) {
            let blank = line.chars().find(|&c| cells::value(c) == Some(0));
            self.symbol = self.symbol.or(blank);
            self.empty |= cells::census(line).0 < 9;
        }
    }

    pub(crate) fn classify(self, line: &[u8]) -> LineKind {
        if cells::plain_row(line).is_some() {
            return LineKind::Row;
        }
        let (cell_count, strays) = cells::census(line);
        let is_row = || cells::row(line).is_ok();
        if asides::is_blank(line) {
            let is_row = self.empty && !line.is_empty() && is_row();
            return if is_row { LineKind::Row } else { LineKind::Blank };
        }
        if is_foreign_row(line) {
            return LineKind::Row;
        }
        let marks = || line.chars();
        if !marks().any(char::is_alphanumeric) {
            let is_blank = |c| matches!(c, '.' | '．' | '·') || Some(c) == self.symbol;
            let only_blanks = marks().all(|c| is_blank(c) || is_separator(c));
            let is_dotted = !marks().any(|c| matches!(c, '-' | '_' | '*'));
            return match cell_count {
                81 if only_blanks => LineKind::Puzzle,
                9 if only_blanks => LineKind::Row,
                5..=15 if is_dotted && strays <= 2 => LineKind::Row,
                _ => LineKind::Rule,
            };
        }
        match (cell_count, strays) {
            _ if asides::is_comment(line) => LineKind::Text,
            _ if is_row() => LineKind::Row,
            (40.., _) if Parts::of(line).resembles_grid() => LineKind::Puzzle,
            _ if words(line).any(|(_, word)| has_odd_blanks(word, 81)) => LineKind::Puzzle,
            (5.., 0) | (8 | 9, 1) => LineKind::Row,
            _ if sheet_fields(line).count() >= 9 && sheet_fields(line).any(is_digit) => {
                LineKind::Row
            }
            _ if is_numbered_title(line) => LineKind::Text,
            (_, 0) | (5.., 1..=4) => LineKind::Fragment,
            (1.., _) if matches!(cell_count + strays, 9 | 16 | 25) && is_evenly_grouped(line) => {
                LineKind::Fragment
            }
            _ => LineKind::Text,
        }
    }
}

/// Whether a line is a row in a notation that is not read: with `x` or the like for its blanks,
/// or of a larger puzzle with letters.
fn is_foreign_row(line: &[u8]) -> bool {
    if has_odd_blanks(line, 9) {
        let is_remark = || cells::census(line).1 == 1 || !is_evenly_grouped(line);
        let is_empty = symbols(line).all(|c| "xXoO?".contains(c));
        let has_clue = symbols(line).any(|c| c.is_ascii_digit());
        return is_empty || has_clue && !(asides::is_comment(line) && is_remark());
    }
    let blanks = || symbols(line).filter(|c| matches!(c, '.' | '-')).count();
    symbols(line).all(|c| matches!(c, '.' | '-' | '0'..='9' | 'A'..='Z'))
        && line.iter().any(u8::is_ascii_alphabetic)
        && matches!(symbols(line).count(), 12 | 16 | 25)
        && (blanks() >= 4 || words(line).count() >= 12)
}

/// A word and a number, such as `Grid 10001`, which has as many digits as a damaged row.
fn is_numbered_title(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let (word, rest) = line.split_at(line.iter().take_while(|it| it.is_ascii_alphabetic()).count());
    let mut number = rest.iter().skip_while(|it| b" .:#_-".contains(it));
    // One letter, again and again, may be a mark for blanks.
    word.iter().any(|&letter| letter != word[0]) && number.all(u8::is_ascii_digit)
}

pub(super) fn is_digit(field: &[u8]) -> bool {
    matches!(field.trim_ascii(), [b'0'..=b'9'])
}
