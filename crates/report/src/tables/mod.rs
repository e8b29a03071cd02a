//! The report's tables. One with no rows has nothing to show, and is left out.

mod table;

// What they hold.
mod groups;
mod pairs;
mod programs;
mod ranking;
mod solvers;

// The formats in which they are written.
mod html;
mod latex;
mod paper;
mod plain;
mod typeset;

pub(crate) use groups::{correlations, groups, groups_in_brief};
pub(crate) use latex::figure_floats;
pub(crate) use pairs::{changes, guess_changes, guess_ratios, matrix, speedups};
pub(crate) use programs::{marks, programs};
pub(crate) use ranking::ranking;
pub(crate) use solvers::{guesses, outcomes, overview, throughput, times};
pub(crate) use table::ReportTable;
