//! JSON, JSON Lines and Python lists.

pub(crate) mod document;
pub(crate) mod json_lines;
mod members;
mod objects;
mod shape;
mod spelling;
mod tokens;

// For the jobs that write objects again.
pub(crate) use self::{
    members::members,
    spelling::{grid, weight},
};
