//! JSON, JSON Lines and Python lists.

mod tokens;

mod locate;
mod objects;

mod document;
mod lines;

pub(crate) use self::{
    document::{document, has_code},
    lines::{has_object_lines, json_lines},
    locate::count_cells,
};
