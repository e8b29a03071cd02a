//! Writes records again: some of them as they were, or all with their grids transformed.

mod cells;
mod copies;
mod splice;
mod stale;
mod text;
mod transform;

pub use self::{
    copies::{Copies, Form},
    splice::{Splicer, has_loose_grids},
    transform::Refusal,
};
