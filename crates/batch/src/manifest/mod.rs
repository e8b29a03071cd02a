//! The JSON file beside a result file, which says how the results were made.

mod contents;
mod difference;
mod file;
mod machine;

pub use contents::{Comparison, InputRecord, Manifest, Pass};
pub use machine::Machine;

pub use crate::solving::TaskRecord;
