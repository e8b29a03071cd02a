//! From stored bytes to text.

mod archive;
mod extent;
mod hash;
mod pipe;
mod unpack;
mod watched;
mod window;
mod workbook;

pub(crate) use self::{archive::*, unpack::*, watched::CHANGED, window::*};
pub use self::{hash::hash_of, watched::Stamp};
