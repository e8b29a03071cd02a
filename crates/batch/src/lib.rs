//! Streams Sudoku files through solvers in parallel, with per-puzzle timings.

pub mod check;
pub mod compare;
pub mod dedupe;
pub mod explain;
pub mod generate;
pub mod input;
pub mod manifest;
pub mod rate;
pub mod results;
pub mod shuffle;
pub mod solutions;
pub mod solve;
pub mod text;

mod account;
mod answer;
mod csv_row;
mod engine;
mod error;
mod output;
mod outside;
mod pipeline;
mod problems;
mod progress;
mod reservation;
mod runner;
mod shard;
mod sources;
mod timing;

pub use error::Error;
pub use runner::Runner;
pub use shard::Shard;
