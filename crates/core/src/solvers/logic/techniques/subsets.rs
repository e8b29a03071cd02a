//! Pairs, triples and quads: some cells of a unit and as many digits belong to each other.

use super::pigeonhole::{self, Options, members};
use crate::{
    cells::Cells,
    digits::Digits,
    solvers::logic::{
        Technique,
        board::Marks,
        moves::{Elimination, Pattern},
    },
    unit::Unit,
};

/// If `size` cells have only `size` candidates between them, those digits leave the unit's other
/// cells.
pub(super) fn naked(marks: &Marks, size: usize, technique: Technique) -> Option<Elimination> {
    Unit::all().find_map(|unit| {
        let group = pigeonhole::find(&candidates_in(unit, marks), size)?;
        let (cells, digits) = (cells_at(unit, group.pigeons), Digits::from_bits(group.holes));
        let because = Pattern::NakedSubset { unit, cells };
        Some(Elimination { technique, digits, cells: Cells::of(unit) - cells, because })
    })
}

/// If `size` digits have only `size` places in a unit, all other digits leave those cells.
pub(super) fn hidden(marks: &Marks, size: usize, technique: Technique) -> Option<Elimination> {
    Unit::all().find_map(|unit| {
        let places = pigeonhole::transposed(&candidates_in(unit, marks));
        let group = pigeonhole::find(&places, size)?;
        let (digits, cells) = (Digits::from_bits(group.pigeons), cells_at(unit, group.holes));
        let because = Pattern::HiddenSubset { unit, digits };
        Some(Elimination { technique, digits: !digits, cells, because })
    })
}

fn candidates_in(unit: Unit, marks: &Marks) -> Options {
    unit.cells().map(|cell| marks[cell.index()].bits())
}

fn cells_at(unit: Unit, positions: u16) -> Cells {
    members(positions).map(|position| unit.cells()[position]).collect()
}
