//! The natural order of the values that puzzles are grouped by.

/// Words for difficulty from easy to hard: Ninefold's classes, among those of well-known collections.
const SCALE: &str = "very easy,beginner,simple,easy,moderate,medium,intermediate,hard,difficult,\
                     very hard,expert,master,extreme,fiendish,evil,diabolical";

/// A decimal comma is taken for a point, unless it could stand between thousands.
pub(super) fn number(text: &str) -> Option<f64> {
    let is_decimal = text.rsplit_once(',').is_some_and(|(_, decimals)| decimals.len() != 3);
    let text = if is_decimal { text.replace(',', ".") } else { text.into() };
    text.trim_end_matches('%').parse().ok().filter(|number: &f64| number.abs() < 1e18)
}

pub(super) fn place_on_scale(text: &str) -> Option<usize> {
    let text = text.replace(['_', '-'], " ");
    SCALE.split(',').position(|word| word.eq_ignore_ascii_case(&text))
}

/// Sorts words for difficulty first, and others by the alphabet, with `level 2` before `level 10`.
pub(super) fn sort_key(text: &str) -> (usize, Vec<Result<u64, Vec<u8>>>) {
    let parts = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let part = |it: &[u8]| String::from_utf8_lossy(it).parse().map_err(|_| it.to_ascii_lowercase());
    (place_on_scale(text).unwrap_or(usize::MAX), parts.map(part).collect())
}
