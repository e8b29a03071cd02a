//! The text inside a quoted field of CSV, or a string of JSON or Python.

use std::{borrow::Cow, cell::RefCell};

use memchr::memchr;

/// The text of a CSV field that starts and ends with a quote.
pub(crate) fn unquote_csv(quoted: &[u8]) -> Cow<'_, [u8]> {
    thread_local! {
        /// Building a reader takes as long as solving many puzzles.
        static READER: RefCell<csv_core::Reader> = csv_core::Reader::new().into();
    }
    let inside = &quoted[1..quoted.len() - 1];
    if memchr(b'"', inside).is_none() {
        return inside.into();
    }
    READER.with_borrow_mut(|reader| {
        let mut value = quoted.to_vec();
        reader.reset();
        let (_, _, length) = reader.read_field(quoted, &mut value);
        value.truncate(length);
        value.into()
    })
}

/// A JSON or Python string without its quotes and escapes. Any other value stays as it is.
pub(crate) fn unquote_json(value: &[u8]) -> Cow<'_, [u8]> {
    let ([b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\'']) = value else {
        return value.into();
    };
    let unescape = |_| serde_json::from_slice::<String>(&[b"\"", inside, b"\""].concat()).ok();
    memchr(b'\\', inside).and_then(unescape).map_or(inside.into(), |text| text.into_bytes().into())
}
