//! Result files and their rows.

mod reader;
mod row;
mod run;

pub(crate) use row::{Attempt, Row};
pub(crate) use run::Run;
