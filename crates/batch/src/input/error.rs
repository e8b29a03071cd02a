//! Why an input cannot be read.

use std::{error::Error, fmt, io};

use crate::text::printable;

/// Why an input cannot be read, or cannot be read further.
#[derive(Clone, Debug)]
pub struct InputError {
    name: String,
    fault: Fault,
}

/// A cause, before the name of its input is known.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    line: Option<u64>,
    cause: String,
}

impl Fault {
    pub(crate) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(super) fn into_cause(self) -> String {
        self.cause
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => "no such file".into(),
            io::ErrorKind::PermissionDenied => "permission denied".into(),
            _ => error.to_string().into(),
        }
    }
}

impl InputError {
    pub(crate) fn new(name: &str, fault: impl Into<Fault>) -> Self {
        Self { name: name.to_owned(), fault: fault.into() }
    }

    /// The same error, for an input whose options have other names.
    pub(crate) fn with_flag(mut self, usual: &str, own: &str) -> Self {
        self.fault.cause = self.fault.cause.replace(usual, own);
        self
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.name))?;
        if let Some(line) = self.fault.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", printable(&self.fault.cause))
    }
}

impl Error for InputError {}
