//! A job's inputs, once their layouts are known.

mod kept;
mod ragged;
mod source;
mod stream;

pub(crate) use kept::KeptColumns;
pub(crate) use source::Source;
pub(crate) use stream::{Batch, Sources};
