//! The failures of the Parquet and Arrow libraries, in a user's terms.

use std::{
    cell::Cell,
    io,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use parquet::errors::ParquetError;

pub(crate) const TOO_LONG: &str = "a row is longer than the limit of 1 MiB";
pub(crate) const LONGEST_ROW: usize = 1 << 20;

pub(crate) fn refused(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, cause.into())
}

pub(crate) fn damaged(cause: impl ToString) -> io::Error {
    let cause = cause.to_string();
    let cause = cause.rsplit("error: ").next().unwrap_or_default();
    refused(format!("the data is cut off or damaged ({cause:.100})"))
}

/// What the system said, if a write failed there.
pub(crate) fn unwritten(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |it| *it),
        other => io::Error::other(other),
    }
}

/// Runs a step of reading. The libraries' decoders panic on some damage, and that is an error here.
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
