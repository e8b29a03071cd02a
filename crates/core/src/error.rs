//! The crate's errors.

use std::{error::Error, fmt};

/// Why a text or some numbers make no puzzle, shape, solver or technique.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub(crate) String);

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for InputError {}

/// Why a [`Generator`](crate::Generator) stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GenerateError {
    /// The cancel flag was set.
    Cancelled,
    /// The options do not go together, for this reason.
    Refused(String),
    /// No puzzle met the request in this many attempts.
    TooRare(usize),
    /// No attempt had the number of clues that was asked for. The nearest had so many.
    OutOfReach(usize),
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => f.write_str("generation was cancelled"),
            Self::Refused(cause) => f.write_str(cause),
            Self::TooRare(attempts) => write!(f, "no such puzzle turned up in {attempts} attempts"),
            Self::OutOfReach(nearest) => {
                write!(f, "that number of clues is out of reach, and the nearest was {nearest}")
            }
        }
    }
}

impl Error for GenerateError {}
