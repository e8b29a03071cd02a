//! The report's sentences, as plain text.

mod changes;
mod findings;
mod race;
mod shards;
mod warnings;

pub(crate) use findings::findings;
pub(crate) use race::{coverage, lead, ties};
pub(crate) use shards::gaps;
pub(crate) use warnings::{Alarm, alarms, baseline_cautions, cautions};
