//! Writes records back in their layout: some of them as they were, or all with other grids.

mod moving;
mod rewrite;
mod shaped;
mod splice;

pub use self::{
    rewrite::{Rewriter, changed_values},
    splice::Splicer,
};
