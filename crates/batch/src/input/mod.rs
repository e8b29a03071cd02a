//! Reads puzzles from the files that people have.
//!
//! An [`Input`] names a source of bytes, whose layout a job detects. [`ReadOptions`] overrule it.

// Within the crate, a `Reader` finds an input's `Layout` and cuts it into `Chunk`s of whole
// records, which any thread can parse into `Records`.

mod archive;
pub(crate) mod cells;
mod column_choice;
pub(crate) mod column_names;
pub(crate) mod columns;
mod detect;
mod error;
mod layout;
mod layouts;
mod likeness;
mod no_puzzle;
mod pipe;
#[cfg(test)]
mod properties;
mod reader;
mod records;
mod scan;
mod source;
mod stream;
mod typed;
mod window;

pub use error::InputError;
#[doc(hidden)]
pub use layout::Layout;
pub use layout::{InputFormat, ReadOptions};
#[doc(hidden)]
pub use reader::Reader;
#[doc(hidden)]
pub use records::{Chunk, Record, Records};
pub use source::Input;
#[doc(hidden)]
pub use typed::TypedGrid;

/// JSON objects, for those who write them again.
pub(crate) mod json {
    pub(crate) use super::layouts::{
        objects::members,
        tokens::{grid, weight},
    };
}

/// The most bytes that one record may have, and the most that detection looks at.
const RECORD_LIMIT: usize = 1 << 20;
