//! The JSON file beside a result file, which says how the results were made.

mod contents;
mod difference;
mod file;
mod machine;
mod outside;
mod task;

pub use self::{
    contents::{BUSY_SHARE, COMMAND_MARK, Clock, Comparison, InputRecord, Manifest, PARQUET, Pass},
    difference::Difference,
    machine::{Machine, cores},
    outside::{Outside, Process},
    task::{TaskRecord, nanoseconds},
};
