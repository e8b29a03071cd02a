//! A module for each layout of text. Each looks at a `Sample`, and gives a `Layout`: a cutter, which
//! finds the records, and a splitter, which divides one into fields.

mod layout;
mod pieces;

pub(crate) mod json;
pub(crate) mod plain;
pub(crate) mod prose;
pub(crate) mod table;
pub(crate) mod xml;

pub(crate) use self::layout::{Cut, Layout, Sample};
