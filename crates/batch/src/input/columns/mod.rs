//! Which column of a table, or which key of an object, holds what.

mod cell_columns;
pub(super) mod infer;
mod one_column;
pub(super) mod roles;
pub(super) mod rows;

pub(crate) use self::roles::Columns;
