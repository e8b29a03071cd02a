//! Parquet files as rows. A [`Table`] streams them, as JSON or as CSV, so that the rest of Ninefold
//! reads only text. A [`Writer`] copies them with their types, and a [`CsvWriter`] makes them of CSV.
//!
//! This crate serves Ninefold's others, and may change in any release.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
mod damage;
mod leaf;

mod table;
mod text;

mod writer;

mod from_csv;

pub use self::{
    from_csv::{CsvWriter, Kind},
    table::{MAGIC, Table},
    writer::Writer,
};
