//! Why an input cannot be read.

use std::{error::Error, fmt, io};

use ninefold_text::printable;

/// Why an input cannot be read, or cannot be read further.
#[derive(Clone, Debug)]
pub struct InputError {
    name: String,
    fault: Fault,
}

/// A cause, before the name of its input is known.
#[derive(Clone, Debug)]
pub struct Fault {
    pub(crate) line: Option<u64>,
    pub(crate) cause: String,
    pub(crate) kind: Kind,
    pub(crate) lead: Option<Lead>,
}

/// Another way in which a refused input looks as if it could be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// As [`InputFormat::Text`](crate::InputFormat::Text).
    FreeText,
    /// With other symbols or blanks.
    Notation,
    /// With its side given.
    Size,
    /// As jigsaws.
    Jigsaw,
}

/// What a caller can do about a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing in the input is like a puzzle, so it could be passed over.
    NoPuzzle,
    /// The request must name the puzzle's column.
    NeedsColumn,
    /// The request must say that the input is a table.
    NeedsTable,
    /// It looks like puzzles that are not classic, and perhaps has a lead.
    OtherShape,
    /// Nothing.
    Other,
}

impl Kind {
    pub(crate) fn because(self, cause: impl Into<String>) -> Fault {
        Fault { line: None, cause: cause.into(), kind: self, lead: None }
    }
}

impl Fault {
    pub(crate) fn at(line: u64, fault: impl Into<Self>) -> Self {
        Self { line: Some(line), ..fault.into() }
    }

    pub(crate) fn with(self, lead: Lead) -> Self {
        Self { lead: Some(lead), ..self }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Kind::Other.because(cause)
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        Kind::Other.because(cause)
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

    /// What the input may be instead, if anything suggests it.
    pub fn lead(&self) -> Option<Lead> {
        self.fault.lead
    }

    /// The kind of fault, by which a caller chooses its advice.
    pub fn kind(&self) -> Kind {
        self.fault.kind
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
