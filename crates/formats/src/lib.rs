//! Reads Sudoku records from the files that people have, and writes a record back in its layout.
//!
//! An [`Input`] names a source of bytes. A [`Reader`] finds the [`Plan`] by which it is read, and
//! cuts it into [`Chunk`]s, which any thread can parse into [`Records`].
//!
//! This crate serves Ninefold's others, and may change in any release. Only what `ninefold-batch`
//! exports of it is kept working.

#![forbid(unsafe_code)]

// Each module imports only from those above it.

mod error;
mod request;

// What a piece of text is in any layout: a line, a cell, a grid, a comment.
mod notation;

// From stored bytes to text: files, pipes, archives and encodings.
mod bytes;
mod input;

// Chunks of whole records, and the roles of their columns.
mod columns;
mod plan;
mod records;

// For each layout, a cutter that finds records and a parser that reads one.
mod layouts;

// The rules that choose a layout.
mod detect;

mod doubts;
mod reader;
mod resolve;
mod typed;
mod write;

#[cfg(test)]
mod properties;

pub use self::{
    bytes::{Stamp, hash_of},
    columns::Columns,
    doubts::{Doubt, Impression},
    error::{Fault, InputError, Kind, Lead},
    input::Input,
    notation::last_full_grid,
    plan::Plan,
    reader::Reader,
    records::{Chunk, Record, Records, answer_in, puzzle_in},
    request::{Carry, InputFormat, Request},
    typed::TypedGrid,
    write::{Rewriter, Splicer, changed_values},
};
