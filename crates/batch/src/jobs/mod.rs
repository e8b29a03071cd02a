//! One module for each command. No job imports another.

pub mod check;
pub mod compare;
pub mod dedupe;
pub mod explain;
pub mod generate;
pub mod rate;
pub mod shuffle;
pub mod solutions;
pub mod solve;
