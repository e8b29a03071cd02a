//! Reads result files back.

mod file;
mod reader;
mod row;
mod run;

pub use self::{
    file::ResultFile,
    reader::Rows,
    row::{Attempt, Identity, StoredRow},
    run::StoredRun,
};
