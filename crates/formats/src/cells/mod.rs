//! The cells of a grid of any size, alone or among prose.

mod alphabet;
mod likeness;
mod marks;
mod prose;
mod replies;
mod rules;
mod size;
mod split;
mod syntax;

pub use self::replies::{answer_in, last_full_grid, puzzle_in};
pub(crate) use self::{
    alphabet::Alphabet,
    likeness::{fills_in, is_region_map},
    size::{Size, Sizer},
    syntax::{CellSyntax, Unread},
};
