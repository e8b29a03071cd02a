//! Tables: what they hold, and one file for each way of writing them.

mod contents;
mod html;
mod latex;
mod markdown;
mod ranking;
mod table;
mod terminal;

pub(crate) use contents::{changes, outcomes, overview, speedups, throughput, times};
pub(crate) use ranking::ranking;
pub(crate) use table::Table;
