//! Writes one CSV row. Users' text goes through the csv crate's quoting. Numbers, keywords and
//! grids never need quotes, and scanning them would cost as much as solving the puzzle.

use std::sync::LazyLock;

use ninefold_core::Grid;

use crate::text::is_formula;

static QUOTING: LazyLock<csv_core::Writer> = LazyLock::new(csv_core::Writer::new);

/// Appends fields to a buffer until [`end`](Self::end).
#[must_use]
pub(crate) struct CsvRow<'a>(pub(crate) &'a mut Vec<u8>);

impl CsvRow<'_> {
    /// Text from outside, which stays text in a CSV reader and in a spreadsheet.
    #[inline]
    pub(crate) fn text(self, text: impl AsRef<[u8]>) -> Self {
        if !text.as_ref().is_empty() {
            write_text(self.0, text.as_ref());
        }
        self.plain("")
    }

    /// A keyword of ours, or a field from [`encode`].
    #[inline]
    pub(crate) fn plain(self, field: impl AsRef<[u8]>) -> Self {
        self.0.extend_from_slice(field.as_ref());
        self.0.push(b',');
        self
    }

    #[inline(always)]
    pub(crate) fn number(self, number: impl Into<Option<u64>>) -> Self {
        // Most numbers in a row are small, and a copy of known length needs no call.
        let digit = |value: u64| b'0' + (value % 10) as u8;
        match number.into() {
            None => self.fixed([b',']),
            Some(n @ 0..10) => self.fixed([digit(n), b',']),
            Some(n @ 10..100) => self.fixed([digit(n / 10), digit(n), b',']),
            Some(n @ 100..1000) => self.fixed([digit(n / 100), digit(n / 10), digit(n), b',']),
            Some(n) => self.plain(itoa::Buffer::new().format(n)),
        }
    }

    #[inline(always)]
    pub(crate) fn grid(self, grid: Option<&Grid>) -> Self {
        match grid {
            None => self.fixed([b',']),
            Some(grid) => self.fixed(grid.to_ascii()).fixed([b',']),
        }
    }

    #[inline(always)]
    fn fixed<const N: usize>(self, bytes: [u8; N]) -> Self {
        self.0.extend_from_slice(&bytes);
        self
    }

    /// Ends a row of at least one field.
    #[inline]
    pub(crate) fn end(self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

/// A row of text fields, such as a header.
pub(crate) fn text_row(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    fields.into_iter().fold(CsvRow(&mut bytes), CsvRow::text).end();
    bytes
}

/// `text` as a field, for one that stands in every row.
pub(crate) fn encode(text: &str) -> Vec<u8> {
    let mut field = Vec::new();
    write_text(&mut field, text.as_bytes());
    field
}

fn write_text(output: &mut Vec<u8>, text: &[u8]) {
    write_field(output, text, false);
}

/// `needs_quotes` is for a table whose delimiter is not a comma, when `text` has that delimiter.
pub(crate) fn write_field(output: &mut Vec<u8>, text: &[u8], needs_quotes: bool) {
    let guard: &[u8] = if is_formula(text) { b"'" } else { b"" };
    if !needs_quotes && !QUOTING.should_quote(text) {
        output.extend_from_slice(guard);
        return output.extend_from_slice(text);
    }
    output.push(b'"');
    output.extend_from_slice(guard);
    let start = output.len();
    output.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text, &mut output[start..], b'"', b'\\', true);
    output.truncate(start + written);
    output.push(b'"');
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::text::guard_formula;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_row_is_what_the_csv_crate_writes(text in "[=,\"\r\n a1é'-]{0,6}", number in 0..1100_u64) {
            let mut ours = Vec::new();
            CsvRow(&mut ours).text(&text).number(number).number(None).grid(Some(&Grid::EMPTY)).end();
            let mut theirs = csv::Writer::from_writer(Vec::new());
            theirs.serialize((guard_formula(&text), number, "", Grid::EMPTY.to_string())).unwrap();
            prop_assert_eq!(ours, theirs.into_inner().unwrap());
        }
    }
}
