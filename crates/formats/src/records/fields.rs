//! The fields of records that are text.

use std::{borrow::Cow, ops::Range};

use ninefold_text::unguard_formula;

use crate::text::{unquote_csv, unquote_json};

/// Divides a record into its fields. It runs on many threads at once.
pub(crate) trait Split: Send + Sync {
    /// Adds a field for each column, and then any that no column is for. Those left out are empty.
    fn split(&self, title: &[u8], body: &[u8], fields: &mut Fields) -> Result<(), String>;
}

/// How a field's value is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Encoding {
    /// The record lacks the field.
    #[default]
    Missing,
    Plain,
    /// In the quotes of CSV.
    Quoted,
    /// As a value of JSON or Python.
    Json,
    /// As the key of the next field, which has no column.
    Key,
    /// The value is not in the text as such, but was put together.
    Assembled,
}

#[derive(Clone, Copy, Default)]
struct Field {
    start: u32,
    end: u32,
    encoding: Encoding,
}

/// Where the fields of a chunk's records stand in its text.
#[derive(Default)]
pub(crate) struct Fields {
    /// The address of the text.
    origin: usize,
    all: Vec<Field>,
    /// The position in `all` of each record's first field.
    starts: Vec<u32>,
    assembled: Vec<u8>,
    /// Whether text has been guarded against spreadsheets, as Ninefold's own is.
    is_guarded: bool,
    /// Whether the last record's fields may stand in the wrong columns.
    pub(crate) is_ragged: bool,
}

impl Fields {
    pub(super) fn new(text: &[u8], records: usize, is_guarded: bool) -> Self {
        let (all, starts) = (Vec::with_capacity(2 * records), Vec::with_capacity(records));
        Self { origin: text.as_ptr().addr(), all, starts, is_guarded, ..Self::default() }
    }

    #[inline]
    pub(super) fn start_record(&mut self) {
        self.starts.push(self.all.len() as u32);
    }

    /// Adds a field, which must be empty or a part of the chunk's text.
    #[inline]
    pub(crate) fn push(&mut self, written: &[u8], encoding: Encoding) {
        let start = if written.is_empty() { 0 } else { written.as_ptr().addr() - self.origin };
        self.all.push(Field { start: start as u32, end: (start + written.len()) as u32, encoding });
    }

    pub(crate) fn push_assembled(&mut self, value: &[u8]) {
        let start = self.assembled.len() as u32;
        self.assembled.extend_from_slice(value);
        self.all.push(Field {
            start,
            end: self.assembled.len() as u32,
            encoding: Encoding::Assembled,
        });
    }

    /// Replaces a field of the last record by its value, so that it can be borrowed.
    #[inline]
    pub(super) fn decode_in_place(&mut self, text: &[u8], record: usize, at: usize) {
        if let (_, Encoding::Quoted | Encoding::Json) = self.written(record, at)
            && let Cow::Owned(value) = self.value(text, record, at)
        {
            self.push_assembled(&value);
            self.all.swap_remove(self.starts[record] as usize + at);
        }
    }

    #[inline]
    fn of_record(&self, record: usize) -> &[Field] {
        let end = self.starts.get(record + 1).map_or(self.all.len(), |&it| it as usize);
        &self.all[self.starts[record] as usize..end]
    }

    #[inline]
    pub(super) fn count(&self, record: usize) -> usize {
        self.of_record(record).len()
    }

    /// Where a field stands, with any quotes.
    #[inline]
    pub(super) fn written(&self, record: usize, at: usize) -> (Range<usize>, Encoding) {
        let Field { start, end, encoding } =
            self.of_record(record).get(at).copied().unwrap_or_default();
        (start as usize..end as usize, encoding)
    }

    /// A null is empty.
    #[inline]
    pub(super) fn value<'a>(&'a self, text: &'a [u8], record: usize, at: usize) -> Cow<'a, [u8]> {
        let unguarded = |value| if self.is_guarded { unguard_formula(value) } else { value };
        match self.written(record, at) {
            (span, Encoding::Missing | Encoding::Plain) => unguarded(&text[span]).into(),
            (span, Encoding::Assembled) => self.assembled[span].into(),
            (span, Encoding::Quoted) => match unquote_csv(&text[span]) {
                Cow::Borrowed(value) => unguarded(value).into(),
                Cow::Owned(value) if self.is_guarded => unguard_formula(&value).to_vec().into(),
                owned => owned,
            },
            (span, Encoding::Json | Encoding::Key) => match &text[span] {
                b"null" | b"None" => Cow::default(),
                value => unquote_json(value),
            },
        }
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&self.all[..]) + self.assembled.len()
    }
}
