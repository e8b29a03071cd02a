//! X-wing, swordfish and jellyfish. If a digit's places in two, three or four rows (the base) lie
//! in as many columns (the cover), those rows supply the digit to all of those columns, and it
//! leaves the rest of them. Rows and columns may swap parts.

use super::{
    elimination::{Elimination, Pattern},
    marks::Marks,
    pigeonhole::{self, Wanted},
};
use crate::{Shape, mask::ones, solvers::geometry::Geometry};

pub(super) fn find<G: Geometry>(marks: &Marks<G>, wanted: Wanted) -> Option<Elimination> {
    let side = marks.puzzle.side();
    let options = &mut [G::Mask::default(); Shape::MAX_SIDE][..side];
    // A cell's position in its row is the number of its column, and the other way round.
    let mut fish = |digit: u8, is_base_rows: bool| {
        let (first_base, first_cover) = if is_base_rows { (0, side) } else { (side, 0) };
        for (line, positions) in options.iter_mut().enumerate() {
            *positions = marks.positions(first_base + line, digit);
        }
        let group = pigeonhole::find(options, wanted)?;
        let (base, cover): (u64, u64) = (group.pigeons.into(), group.holes.into());
        let victims = ones(cover)
            .map(|line| first_cover + line)
            .flat_map(|house| marks.cells_at(house, marks.positions(house, digit).into() & !base));
        Elimination::of(digit, victims, Pattern::Fish { base, cover, is_base_rows })
    };
    // Where a smaller fish is switched off, the number of guesses depends on this order.
    let rows_first = G::IS_CLASSIC;
    marks.digits().find_map(|digit| fish(digit, rows_first).or_else(|| fish(digit, !rows_first)))
}
