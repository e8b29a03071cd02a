//! From the name of an input to its text.

pub(super) mod archive;
mod hash;
pub(super) mod input;
mod pipe;
pub(super) mod stream;
pub(super) mod window;
