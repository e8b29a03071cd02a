//! The statistics, which know nothing of Sudoku.

mod distribution;
mod estimate;

pub(crate) use distribution::{Distribution, rank_correlation};
pub(crate) use estimate::{
    Bound, Estimate, FEW_PUZZLES, NOISE_FLOOR, Spread, Terms, geometric_mean,
};
