//! The report's sentences, as plain text.

pub(crate) mod phrases;

mod alarms;
mod changes;
mod findings;
mod race;
mod shards;
mod warnings;

pub(crate) use findings::findings;
pub(crate) use race::{coverage, lead, ties};
pub(crate) use shards::gaps;
pub(crate) use warnings::Warnings;
