//! Result files and their rows.

mod file;
mod gather;
mod reader;
mod row;
mod run;

pub(crate) use file::ResultFile;
pub(crate) use gather::{Gathered, gather};
pub(crate) use reader::Rows;
pub(crate) use row::{Attempt, Row};
pub(crate) use run::{GUESS_LIMIT, MACHINE_FACTS, Run};
