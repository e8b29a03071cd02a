//! One module for each command.

pub mod check;
pub mod clean;
pub mod compare;
pub mod dedupe;
pub mod explain;
pub mod generate;
pub mod rate;
pub mod shuffle;
pub mod solutions;
pub mod solve;
