//! The rows of a sample, from which the roles of columns are inferred.

use std::collections::BTreeSet;

use crate::input::notation::{
    cells,
    likeness::{resembles_grid, resembles_puzzle},
};

/// A row of the sample on which detection works.
pub(crate) type Row = Vec<Vec<u8>>;

/// Whether a row gives each cell of its puzzle a field of its own.
pub(crate) fn has_lone_cells(row: &Row) -> bool {
    let filled = row.iter().filter(|field| !field.trim_ascii().is_empty());
    // Beside a whole solution, a few digits among empty fields are scores and not clues.
    let fewest = if filled.clone().any(|field| resembles_grid(field)) { 17 } else { 1 };
    row.iter().filter(|field| cells::lone_cell(field).is_some()).count() >= 72
        && filled.clone().filter(|field| cells::lone_cell(field).is_some()).count() >= fewest
        && !filled.clone().any(|field| resembles_puzzle(field))
}

/// The commonest number of fields. Between equals, the one nearest to 81 wins.
pub(crate) fn usual_width(rows: &[Row]) -> usize {
    let rank = |&width: &usize| {
        (rows.iter().filter(|row| row.len() == width).count(), usize::MAX - width.abs_diff(81))
    };
    let widths: BTreeSet<_> = rows.iter().map(Vec::len).collect();
    widths.into_iter().max_by_key(rank).unwrap_or(0)
}
