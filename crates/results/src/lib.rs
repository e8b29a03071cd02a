//! Ninefold's result files: the row, the status and the manifest, for writing and for reading.
//!
//! This crate serves Ninefold's others, and may change in any release.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
mod error;
mod shard;
mod status;

mod counts;
mod fields;
mod row;

mod kept;

mod paths;

mod atomic_file;

mod manifest;
mod read;

mod output;

mod merge;
mod message;

pub use self::{
    atomic_file::AtomicFile,
    counts::StatusCounts,
    error::FileError,
    fields::{Fields, Format, Name, Row, csv_line},
    kept::{KEPT_MARK, column_named, grouping_names, is_our_name},
    manifest::{
        BUSY_SHARE, COMMAND_MARK, Clock, Comparison, Difference, InputRecord, Machine, Manifest,
        Outside, PARQUET, Pass, Process, TaskRecord, cores, nanoseconds,
    },
    merge::{Merged, merge},
    message::Message,
    output::{Content, Guard, Output, Reservation, names_parquet},
    paths::{draft_of, is_ordinary_file},
    read::{Attempt, Identity, ResultFile, Rows, StoredRow, StoredRun},
    row::{COLUMNS, FILE_NAME, Measurement, PAGE_NAME, REQUIRED_COLUMNS, ResultRow, Verdict},
    shard::{Shard, ShardNumbers},
    status::{Status, Timing},
};
