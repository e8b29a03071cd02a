//! Result rows: writing one, and counting those that an earlier run wrote.

mod reread;
mod row;

pub(crate) use reread::{Syntax, WholeRows, read_whole_row};
pub(crate) use row::{Origin, Row};
