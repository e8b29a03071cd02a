//! What a layout does with one record.

use std::borrow::Cow;

use ninefold_core::Grid;

use super::values::Values;
use crate::notation::Spelling;

/// Reads records that a layout's cutter has found. It runs on many threads at once.
pub(crate) trait Parse: Send + Sync {
    /// Gives one record's puzzle, and adds its id and kept columns to `values`.
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String>;

    /// Adds the values as they are written, for a record that is given in its own notation and in
    /// the usual one.
    fn add_values(&self, title: &[u8], [text, _]: [&[u8]; 2], values: &mut Values) {
        let _ = self.parse(title, text, values);
    }

    /// As [`parse`](Self::parse) for another shape, whose cells it gives as they are written.
    fn cells<'a>(
        &self,
        _: &Spelling,
        _title: &[u8],
        _text: &'a [u8],
        _: &mut Values,
    ) -> Result<Cow<'a, [u8]>, String> {
        Err("this layout is read only for 9×9 puzzles with boxes".into())
    }
}
