//! Pairs, triples and quads: some cells of a house and as many digits belong to each other.

use super::{
    elimination::{Elimination, Pattern},
    marks::Marks,
    pigeonhole::{self, Wanted},
};
use crate::solvers::geometry::Geometry;

/// If some cells have only as many candidates between them, those digits leave the house's other
/// cells.
pub(super) fn naked<G: Geometry>(marks: &Marks<G>, wanted: Wanted) -> Option<Elimination> {
    houses(marks.puzzle).find_map(|house| {
        let group = pigeonhole::find(marks.candidates_in(house), wanted)?;
        let (positions, digits): (u64, u64) = (group.pigeons.into(), group.holes.into());
        let cells = marks.cells_at(house, positions).collect();
        let because = Pattern::NakedSubset { house, cells };
        Some(Elimination { digits, cells: marks.cells_at(house, !positions).collect(), because })
    })
}

/// If some digits have only as many places in a house, all other digits leave those cells.
pub(super) fn hidden<G: Geometry>(marks: &Marks<G>, wanted: Wanted) -> Option<Elimination> {
    houses(marks.puzzle).find_map(|house| {
        let group = pigeonhole::find(marks.positions_in(house), wanted)?;
        let (digits, cells) = (group.pigeons.into(), marks.cells_at(house, group.holes.into()));
        let others = marks.puzzle.all_digits().into() & !digits;
        let because = Pattern::HiddenSubset { house, digits };
        Some(Elimination { digits: others, cells: cells.collect(), because })
    })
}

/// A classic grid starts with its boxes, and any other with its rows. Where a smaller subset is
/// switched off, the number of guesses depends on this order.
fn houses<G: Geometry>(puzzle: &G) -> impl Iterator<Item = usize> {
    let first = if G::IS_CLASSIC { 2 * puzzle.side() } else { 0 };
    (first..puzzle.house_count()).chain(0..first)
}
