//! Streams Sudoku files through solvers in parallel, with per-puzzle timings.

pub mod input;
pub mod manifest;
pub mod results;
pub mod text;
