use std::{fmt::Display, path::Path};

use ninefold_batch::text::printable;

/// Why results could not be read or a report could not be written. The message names the file,
/// the line if there is one, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(.0))]
pub struct ReportError(String);

impl ReportError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::in_file(path, format_args!("cannot write: {cause}"))
    }

    pub(crate) fn at_line(path: &Path, line: u64, cause: impl Display) -> Self {
        Self::in_file(path, format_args!("line {line}: {cause}"))
    }
}
