use std::{fmt::Display, path::Path};

use ninefold_results::FileError;
use ninefold_text::printable;

/// Why results could not be read or a report could not be written. The message names the file,
/// the line if there is one, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}", printable(message))]
pub struct ReportError {
    message: String,
    remedy: Option<Remedy>,
}

/// What the user can do about an error.
#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    /// Make the results again, as plain CSV.
    SolveToCsv,
    /// Write the report somewhere else.
    OtherFolder,
    /// Replace a file that Ninefold did not write.
    Force,
    /// Make the results again, with the input's columns.
    KeepColumns,
}

impl From<FileError> for ReportError {
    fn from(error: FileError) -> Self {
        let remedy = match error {
            FileError::NotResults(_) => Some(Remedy::SolveToCsv),
            FileError::Foreign(_) => Some(Remedy::Force),
            _ => None,
        };
        Self { remedy, ..Self::new(error) }
    }
}

impl ReportError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), remedy: None }
    }

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// What would help, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    pub(crate) fn at_line(path: &Path, line: u64, cause: impl Display) -> Self {
        Self::in_file(path, format_args!("line {line}: {cause}"))
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::in_file(path, format_args!("cannot write: {cause}"))
    }
}
