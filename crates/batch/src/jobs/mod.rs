//! One module for each command but `compare`. `filter` does the work of `clean` and `dedupe`.

mod pair;

pub mod canonical;
pub mod check;
pub mod clean;
pub mod dedupe;
pub mod explain;
mod filter;
pub mod generate;
pub mod rate;
pub mod shuffle;
pub mod solutions;
pub mod solve;

pub(crate) use self::pair::Pair;
