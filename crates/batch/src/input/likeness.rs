//! Signs that text which is no grid was meant as one. They serve to refuse, never to read.

use super::{cells, columns::is_complete};

/// Fewer blanks than this suggest an unfinished solution, or a note with a few dots and zeros.
pub(super) const FEWEST_BLANKS: usize = 15;
/// The length of a SHA-256 hash, the longest usual id.
const LONGEST_ID: usize = 64;

pub(super) fn is_solved(text: &[u8]) -> bool {
    cells::grid(text).is_ok_and(|grid| is_complete(&grid))
}

/// Whether a grid could be in `text`: damaged, in another notation, or inside a sentence.
pub(super) fn could_hide_grid(text: &[u8]) -> bool {
    let is_id = || cells::words(text).count() == 1 && symbols(text).count() <= LONGEST_ID;
    cells::resembles_grid(text)
        || text.len() > LONGEST_ID && !is_id() && cells::census(text).0 >= 17
        || text.len() == 81 && !text.contains(&b' ')
}

/// Whether `text` is a grid with many blanks, be it damaged or not.
pub(super) fn resembles_puzzle(text: &[u8]) -> bool {
    has_odd_blanks(text, 81) || cells::resembles_grid(text) && blank_count(text) >= FEWEST_BLANKS
}

#[inline]
pub(super) fn blank_count(text: &[u8]) -> usize {
    text.iter().filter(|byte| matches!(byte, b'.' | b'0' | b'-' | b'_' | b'*')).count()
}

/// Whether `text` is `size` cells but for its blanks, which have one unknown mark such as `x`.
pub(super) fn has_odd_blanks(text: &[u8], size: usize) -> bool {
    let mut strays = symbols(text).filter(|&c| cells::value(c).is_none()).peekable();
    let first = strays.peek().copied();
    text.len() >= size
        && first.is_some()
        && strays.all(|c| Some(c) == first)
        && symbols(text).count() == size
}

/// The characters that are not separators.
pub(super) fn symbols(text: &[u8]) -> impl Iterator<Item = char> {
    cells::characters(text).map(|(_, c)| c).filter(|&c| !cells::is_separator(c))
}

/// Whether `other` is a puzzle of its own, and not an attempt at `puzzle`, which keeps its clues.
pub(super) fn is_other_puzzle(other: &[u8], puzzle: &[u8]) -> bool {
    let is_clue = |byte: &&u8| matches!(byte, b'1'..=b'9');
    let clues = |text: &[u8]| text.iter().filter(is_clue).count();
    let kept = puzzle.iter().zip(other).filter(|(own, other)| is_clue(own) && own == other).count();
    resembles_puzzle(other) && clues(other) > 0 && kept * 2 < clues(puzzle)
}

/// Whether a field is what programs write in place of a value that they have lost.
pub(super) fn is_lost_value(field: &[u8]) -> bool {
    const MARKS: &[&str] = &[
        "#DIV/0!", "#NULL!", "#NAME?", "#VALUE!", "#NUM!", "#N/A", "#REF!", "NaN", "null", "None",
        "NA", "N/A", "<NA>", "\\N",
    ];
    MARKS.iter().any(|mark| mark.as_bytes().eq_ignore_ascii_case(field.trim_ascii()))
}

pub(super) fn is_number(field: &[u8]) -> bool {
    str::from_utf8(field).is_ok_and(|text| text.trim().parse::<f64>().is_ok())
}
