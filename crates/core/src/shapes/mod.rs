//! Every size and house rule. A puzzle is a set of candidates for each cell, and houses: sets of
//! cells that hold each digit once. Diagonals, windows and jigsaw regions are only more houses.

mod any_grid;
mod drawing;
mod equivalence;
mod notation;
mod position;
mod puzzle;
mod shape;
mod spec;
mod transform;
mod verify;

pub(crate) use self::notation::symbol;
pub use self::{
    any_grid::AnyGrid,
    equivalence::Equivalence,
    position::Position,
    puzzle::Puzzle,
    shape::{Shape, ShapeError},
    spec::ShapeSpec,
    transform::PuzzleTransform,
    verify::PuzzleFlaw,
};
