//! Typed tables, as Arrow's record batches. A [`Table`] reads a Parquet file, an Arrow file or a
//! folder of them, and each [`Batch`] shows its columns as numbers or as text. A [`Writer`] writes
//! chosen rows to Parquet with their types, and a [`CsvWriter`] makes Parquet of CSV.
//!
//! This crate serves Ninefold's others, and may change in any release.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
mod damage;

mod batch;
mod column;

mod file;
mod folder;
mod schema;
mod table;

mod backlog;
mod categories;
mod writer;

mod from_csv;

#[cfg(feature = "c-stream")]
pub mod c_stream;

pub use self::{
    backlog::Backlog,
    batch::{Batch, Change, NewValue},
    column::Column,
    file::is_table,
    from_csv::{ColumnType, CsvWriter},
    table::{Batches, Pending, Table},
    writer::Writer,
};
