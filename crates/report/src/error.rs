//! Why a report could not be made.

use ninefold_results::FileError;

/// Why results could not be read or a report could not be written.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// One of the report's files has the path of this input.
    #[error("{0}: the report would overwrite this input")]
    OverwritesInput(String),
    /// The rows cannot be grouped by the first name. The second text lists those that would work.
    #[error("no result file has a column named {0}; they can be grouped by {1}")]
    NoSuchColumn(String, String),
}
