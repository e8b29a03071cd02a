//! Reads puzzles from the files that people have.
//!
//! An [`Input`] names a source of bytes. A [`Reader`] detects its [`Layout`] and cuts it into
//! [`Chunk`]s of whole records, which any thread can parse into [`Records`].
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use ninefold_batch::input::{Input, ReadOptions, Reader};
//!
//! static CANCEL: AtomicBool = AtomicBool::new(false);
//! let input = Input::from_bytes("week.csv", format!("id,puzzle\na,5{}\n", "0".repeat(80)).into());
//! for chunk in Reader::open(&input, &ReadOptions::default(), &CANCEL)? {
//!     for record in chunk?.parse().iter() {
//!         assert_eq!((record.line(), record.puzzle()?.clue_count()), (2, 1));
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
pub(crate) mod cells;
pub(crate) mod column_names;
pub(crate) mod columns;
mod detect;
mod error;
mod layout;
mod layouts;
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
pub use layout::{InputFormat, Layout, ReadOptions};
pub use reader::Reader;
pub use records::{Chunk, Record, Records};
pub use source::Input;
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
