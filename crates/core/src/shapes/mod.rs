//! Every size and house rule. A puzzle is a set of candidates for each cell, and houses: sets of
//! cells that hold each digit once. Diagonals, windows and jigsaw regions are only more houses.

mod any_grid;
mod drawing;
mod notation;
mod puzzle;
mod shape;
mod spec;

pub use self::{any_grid::AnyGrid, puzzle::Puzzle, shape::Shape, spec::ShapeSpec};
pub(crate) use self::{
    puzzle::renamed,
    shape::{Regions, Rules},
};
