//! The statistics, which know nothing of Sudoku.

mod distribution;
mod estimate;

pub(crate) use distribution::Distribution;
pub(crate) use estimate::{Bound, Bounded, Estimate, NOISE_FLOOR, Spread, Terms};
