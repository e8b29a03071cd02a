//! Reads puzzles from the files that people have.
//!
//! An [`Input`] names a source of bytes, whose layout a job detects. [`ReadOptions`] overrule it.

// Start at `reader`, which runs the stages. A module imports only from those listed below it.
//
//   resolve   Command-line arguments to inputs.
//   typed     A puzzle typed at a terminal.
//   reader    An input to chunks.
//   detect    Which layout reads the start of the text best.
//   layouts   For each layout, a cutter that finds records and a parser that reads one.
//   columns   Which column holds the puzzle, the id or an answer.
//   records   Chunks of whole records, which any thread can parse.
//   source    Stored bytes to text: files, pipes, archives and encodings.
//   notation  What a piece of text is in any layout: a line, a cell, a grid, a comment.
//   options, error

pub(crate) mod columns;
mod detect;
mod error;
mod layouts;
mod notation;
mod options;
#[cfg(test)]
mod properties;
mod reader;
mod records;
mod resolve;
mod source;
mod typed;

pub use self::{
    error::InputError,
    options::{InputFormat, ReadOptions},
    source::input::Input,
};
pub(crate) use self::{
    layouts::json,
    notation::{cells, column_names},
};
#[doc(hidden)]
pub use self::{
    layouts::layout::Layout,
    reader::Reader,
    records::{
        chunk::Chunk,
        parsed::{Record, Records},
    },
    typed::TypedGrid,
};
