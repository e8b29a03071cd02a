//! Takes records through solving and checking, and gives typed rows to a sink.
//!
//! ```text
//! Sources → Batch of records → solver → check → Job::row → encode ⇒ write
//!  serial   └──────────────── on every worker ─────────────────┘   in input order
//! ```
//!
//! A [`Run`] opens the inputs, shows progress, shards, resumes and keeps the [`Account`]. A [`Job`]
//! says only what row a checked record makes.

mod account;
mod carrier;
mod engines;
mod given;
mod job;
mod problems;
mod recording;
mod rows;
mod run;
mod source;
mod sources;
mod table;
mod worker;

pub use self::account::{Account, Accounted, Serial};
pub(crate) use self::{
    account::accounted,
    carrier::{Carrier, Form},
    given::Given,
    job::{Checked, Item, Job, Part, Piece, Settings},
    recording::Recording,
    rows::Recorded,
    run::Run,
    source::Source,
    sources::Batch,
    table::Table,
};
