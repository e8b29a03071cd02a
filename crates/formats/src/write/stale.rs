//! Recognises a field that tells of a puzzle without being a grid, and so would be wrong for its equivalent.

use bstr::ByteSlice;
use ninefold_core::AnyGrid;

use crate::{
    cells::CellSyntax,
    text::{is_number, words},
};

pub(super) const NUMBERS: &str = "a list of numbers that is no grid";

/// Fewer clues may stand in their order in any long number.
const FEWEST_TELLING: usize = 17;

/// Whether numbers could be a move, some cells, or a score for each cell.
pub(super) fn is_stale_list(numbers: &[f64], cells: usize) -> bool {
    let could_be_place = |it: &f64| it.fract() == 0.0 && (0.0..=cells as f64).contains(it);
    numbers.len() >= 16 || numbers.len() >= 3 && numbers.iter().all(could_be_place)
}

/// What `text` has that depends on where the puzzle's digits stand.
pub(super) fn stale_content(
    text: &[u8],
    puzzle: &AnyGrid,
    syntax: &CellSyntax,
) -> Option<&'static str> {
    if text.len() < 4 {
        return None;
    }
    let numbers =
        Vec::from_iter(words(text).filter_map(|it| it.to_str().ok()?.parse::<f64>().ok()));
    let is_list = text.starts_with(b"[") && (numbers.len() >= 16 || words(text).all(is_number));
    let is_digit = |byte: &u8| (1..=syntax.side).contains(&usize::from(byte.wrapping_sub(b'0')));
    if names_cells(&text.to_ascii_lowercase()) {
        Some("text that names cells")
    } else if has_clues(text, &numbers, puzzle) {
        Some("text with the puzzle's clues but no whole grid")
    } else if text.len() >= 8 && text.len() == puzzle.blank_count() && text.iter().all(is_digit) {
        Some("a digit for each blank")
    } else {
        let is_long = text.len() >= 2 * syntax.cells() && syntax.resembles_grid(text);
        (is_long || is_list && is_stale_list(&numbers, syntax.cells())).then_some(NUMBERS)
    }
}

/// As in `r1c2`, `row 1` or `A1 A2 A3`. The text is in lower case.
fn names_cells(text: &[u8]) -> bool {
    let is_cell_name = |word: &[u8]| {
        let numbers = word.strip_prefix(b"r").and_then(|it| it.split_once_str("c"));
        numbers.is_some_and(|(row, column)| {
            (1..=2).contains(&row.len())
                && is_number(row)
                && column.first().is_some_and(u8::is_ascii_digit)
        })
    };
    let is_numbered_line = |(word, next): (&[u8], &[u8])| {
        matches!(word, b"row" | b"col" | b"column")
            && matches!(next, [b'0'..=b'9'] | [b'0'..=b'9', b'.' | b'0'..=b'9'])
    };
    words(text).any(is_cell_name)
        || words(text).zip(words(text).skip(1)).any(is_numbered_line)
        || words(text).filter(|it| matches!(it, [b'a'..=b'i', b'1'..=b'9'])).count() >= 3
}

/// Whether the clues stand in `text` in their order: as its `numbers`, or if there are many, anywhere.
fn has_clues(text: &[u8], numbers: &[f64], puzzle: &AnyGrid) -> bool {
    if text.len() < puzzle.clue_count() {
        return false;
    }
    let (mut bytes, digits) = (text.iter(), puzzle.digits());
    let clues = Vec::from_iter(digits.iter().filter(|&&it| it > 0).map(|&it| f64::from(it)));
    let mut short_clues = digits.iter().filter(|it| (1..10).contains(*it));
    clues.len() >= 4 && numbers.windows(clues.len()).any(|it| *it == clues)
        || short_clues.clone().count() >= FEWEST_TELLING
            && short_clues.all(|clue| bytes.any(|&it| it == b'0' + clue))
}
