use std::{io, path::Path};

use crate::{input::InputError, text::shown};

/// Why a job could not run or could not write.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// An output could not be written.
    #[error("cannot write {name}: {cause}")]
    #[non_exhaustive]
    Output {
        /// The output's path, or `standard output`.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// Whoever was reading the output has stopped, as `head` does.
    #[error("the output was closed")]
    OutputClosed,
    /// The request cannot be met; the text says why.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// A failure to write `path`, or standard output if there is none.
    pub(crate) fn writing(path: Option<&Path>, cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            return Self::OutputClosed;
        }
        Self::Output { name: path.map_or("standard output".into(), shown), cause }
    }
}
