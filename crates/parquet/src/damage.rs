//! The parquet crate's failures, in a user's terms.

use std::{
    cell::Cell,
    io,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use parquet::{
    column::page::{Page, PageMetadata, PageReader},
    errors::{ParquetError, Result},
};

pub(crate) fn refused(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, cause.into())
}

pub(crate) fn damaged(cause: impl ToString) -> io::Error {
    let cause = cause.to_string();
    let cause = cause.trim_start_matches("Parquet error: ");
    refused(format!("the Parquet data is cut off or damaged ({cause:.100})"))
}

/// What the system said, if a write failed there.
pub(crate) fn unwritten(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |it| *it),
        other => io::Error::other(other),
    }
}

/// Runs a step of reading. The crate's decoders panic on some damage, and that is an error here.
pub(crate) fn decoding<T>(step: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    thread_local!(static IS_DECODING: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_DECODING.get() {
                report(panic);
            }
        }));
    });
    IS_DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(step));
    IS_DECODING.set(false);
    result.unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

/// A column's pages. The crate makes room for all the words that a dictionary claims, and so would
/// abort on a damaged count.
pub(crate) struct Vetted(pub(crate) Box<dyn PageReader>);

impl PageReader for Vetted {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        match self.0.get_next_page()? {
            Some(Page::DictionaryPage { buf, num_values, .. })
                if num_values as usize > 8 * buf.len() =>
            {
                Err(ParquetError::General("a dictionary is shorter than it says".into()))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}

impl Iterator for Vetted {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
