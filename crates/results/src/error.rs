//! Why a file cannot be written or read.

use std::{fmt, io, path::Path};

use ninefold_text::{printable, shown};

/// Why a file cannot be written or read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The system refused a write to the file with this name.
    #[error("cannot write {0}: {1}")]
    Unwritable(String, io::Error),
    /// Whoever was reading the output has stopped, as `head` does.
    #[error("the output was closed")]
    Closed,
    /// The file is no result file in plain CSV.
    #[error("{0}")]
    NotResults(String),
    /// The file with this name is somebody's own, and would be replaced.
    #[error("{0} is not this command's own output, and would be replaced")]
    Foreign(String),
    /// The file is damaged, or must not be written; the text says why.
    #[error("{0}")]
    Refused(String),
}

impl FileError {
    /// A failure to write `path`, or standard output if there is none.
    pub fn writing(path: Option<&Path>, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Unwritable(path.map_or("standard output".into(), shown), cause),
        }
    }

    /// A refusal to replace `path`.
    pub fn foreign(path: &Path) -> Self {
        Self::Foreign(shown(path))
    }

    /// A fault in the file at `path`.
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Refused(format!("{}: {}", shown(path), printable(&cause.to_string())))
    }
}
