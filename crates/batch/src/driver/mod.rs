//! Takes records through solving and checking, and gives typed rows to a sink.
//!
//! ```text
//! Sources → Batch of records → solver → check → Job::row → encode ⇒ write
//!  serial   └──────────────── on every worker ─────────────────┘   in input order
//! ```
//!
//! A [`Run`] opens the inputs, shows progress, shards, resumes and keeps the [`RunSummary`]. A [`Job`]
//! says only what row a checked record makes.

mod engines;
mod given;
mod job;
mod problems;
mod record_writer;
mod recording;
mod rows;
mod run;
mod run_summary;
mod source;
mod sources;
mod table;
mod worker;

pub use self::run_summary::{JobSummary, RunSummary, Serial};
pub(crate) use self::{
    given::Given,
    job::{Checked, Item, Job, Part, Piece, Settings},
    record_writer::{Form, RecordWriter},
    recording::Recording,
    rows::Recorded,
    run::Run,
    run_summary::job_summary,
    source::Source,
    sources::Batch,
    table::Table,
};
