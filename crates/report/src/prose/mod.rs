//! The sentences about the results, as plain text.

pub(crate) mod evenness;
pub(crate) mod phrases;

mod changes;
mod findings;
mod race;

pub(crate) use findings::findings;
pub(crate) use race::{coverage, lead, ties};
