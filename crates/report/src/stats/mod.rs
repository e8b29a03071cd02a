//! The statistics, which know nothing of Sudoku.

mod bound;
mod distribution;
mod estimate;

pub(crate) use bound::{Bound, Bounded};
pub(crate) use distribution::Distribution;
pub(crate) use estimate::{Estimate, FEW_PUZZLES, NOISE_FLOOR, Spread, Terms};
