//! Singles: the only two techniques that fill a cell. These find one at a time, for an explanation.
//! A search that nobody reads has its board place many at once.

use super::marks::Marks;
use crate::{mask::Mask, solvers::geometry::Geometry};

/// A cell with one candidate must hold it. Returns the cell and the digit.
pub(in crate::solvers) fn naked<G: Geometry>(marks: &Marks<G>) -> Option<(usize, u8)> {
    let cell = *marks.cells_where(|candidates| candidates.len() == 1).first()?;
    Some((cell, marks.candidates(cell).digits().next()?))
}

/// A digit with one place in a house must stand there. Returns the cell, the digit and the house.
pub(in crate::solvers) fn hidden<G: Geometry>(marks: &Marks<G>) -> Option<(usize, u8, usize)> {
    marks.puzzle.house_groups().into_iter().find_map(|houses| {
        marks.digits().find_map(|digit| {
            let houses = houses.clone().filter(|&house| marks.positions(house, digit).len() == 1);
            houses
                .filter_map(|house| Some((marks.places(house, digit).next()?, digit, house)))
                .min()
        })
    })
}
