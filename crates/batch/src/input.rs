//! Reads puzzles from the files that people have.
//!
//! An [`Input`] names a source of bytes, whose layout a job detects. [`ReadOptions`] overrule it.

use ninefold_core::ShapeSpec;
use ninefold_formats::{Carry, Request};
use ninefold_results::{COLUMNS, REQUIRED_COLUMNS};

pub use ninefold_formats::{Input, InputError, InputFormat};

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, in place of the detected one.
    pub format: Option<InputFormat>,
    /// The puzzle's column: its name, or its number counted from 1.
    pub column: Option<String>,
    /// The digits in their order: as characters, such as `012345678`, or as words between commas.
    pub symbols: Option<String>,
    /// More marks for an empty cell, likewise.
    pub blanks: Option<String>,
    /// The rules, and a size in place of the detected one. Rules are never detected.
    pub shape: ShapeSpec,
}

impl ReadOptions {
    pub(crate) fn request(&self, carry: Carry) -> Request {
        let Self { format, column, symbols, blanks, shape } = self.clone();
        Request {
            format,
            column,
            symbols,
            blanks,
            shape,
            carry,
            own_columns: REQUIRED_COLUMNS,
            later_columns: &COLUMNS[REQUIRED_COLUMNS.len()..],
            ..Request::default()
        }
    }
}
