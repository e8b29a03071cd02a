//! From sums and samples to rankings, speed-ups and changes.

mod breakdown;
mod change;
mod entry;
mod marks;
mod overlap;
mod race;
mod speedup;
mod startup;
mod throughput;
mod verdict;
mod whole;

pub(crate) use breakdown::{Breakdown, Group, GroupResult};
pub(crate) use change::Change;
pub(crate) use entry::Entry;
pub(crate) use marks::Marks;
pub(crate) use overlap::shared;
pub(crate) use race::Race;
pub(crate) use startup::Startup;
pub(crate) use throughput::{Basis, Rate};
pub(crate) use verdict::Verdict;
pub(crate) use whole::{Analysis, Baseline};
