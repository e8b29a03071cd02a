//! Finds result files, and sorts them into runs.

mod file;
mod gather;
mod run;

pub(crate) use file::{ResultFile, published_name};
pub(crate) use gather::{Gathered, gather};
pub(crate) use run::{MACHINE_FACTS, Run};
