//! A module for each layout. Each makes a `Syntax` from a `Sample`: a cutter, which finds the
//! records, and a parser, which reads one.

pub(super) mod grids;
pub(crate) mod json;
pub(super) mod layout;
pub(super) mod lines;
pub(super) mod sample;
pub(super) mod syntax;
pub(super) mod table;
pub(super) mod xml;
