//! Names a source of bytes, without opening it.

use std::{fs::File, path::Path};

use crate::{
    bytes::{Content, Origin, hash_of},
    error::{Fault, InputError},
};

/// A source of puzzles: a file, a member of a zip, a sheet of a workbook, a pipe or some text.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) dataset: String,
    /// The name in messages: the path as it was given.
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// For a workbook's first input, why its other sheets give none.
    pub(crate) passed_over: Vec<String>,
}

impl Input {
    /// An input that is already in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name, Origin::Bytes(bytes.into()))
    }

    /// The name for the `dataset` column, unique among the inputs resolved together.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The file that holds the input, if one does.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Pipe(path) | Origin::File { path, .. } | Origin::Member { path, .. } => {
                Some(path)
            }
            Origin::Stdin | Origin::Bytes(_) | Origin::Typed(_) => None,
        }
    }

    /// Whether this is standard input.
    pub fn is_stdin(&self) -> bool {
        matches!(self.origin, Origin::Stdin)
    }

    /// Whether this is a Parquet file.
    pub fn is_parquet(&self) -> bool {
        self.content() == &Content::Parquet
    }

    /// An error for each sheet of its workbook in which no puzzle was found.
    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    pub(crate) fn content(&self) -> &Content {
        if let Origin::File { content, .. } = &self.origin { content } else { &Content::Text }
    }

    /// The number of bytes to read. A pipe's is unknown.
    pub fn size(&self) -> Option<u64> {
        match &self.origin {
            Origin::Stdin | Origin::Pipe(_) => None,
            Origin::File { size, .. } => Some(*size),
            Origin::Member { member, .. } => Some(member.size),
            Origin::Bytes(bytes) | Origin::Typed(bytes) => Some(bytes.len() as u64),
        }
    }

    /// Reads the stored bytes and gives `xxh3-128:` and their hash. A pipe can be read only once,
    /// so its hash comes from [`Reader::stream_hash`](crate::Reader::stream_hash).
    pub fn hash(&self) -> Result<Option<String>, InputError> {
        let hash = match &self.origin {
            Origin::Stdin | Origin::Pipe(_) => return Ok(None),
            Origin::File { path, .. } => File::open(path).and_then(hash_of),
            Origin::Member { member, .. } => member.hash(),
            Origin::Bytes(bytes) | Origin::Typed(bytes) => hash_of(&bytes[..]),
        };
        hash.map(Some).map_err(|error| self.error(error))
    }

    /// An error that names this input.
    pub fn error(&self, fault: impl Into<Fault>) -> InputError {
        InputError::new(&self.name, fault)
    }

    pub(crate) fn new(name: impl Into<String>, origin: Origin) -> Self {
        let name = name.into();
        Self { dataset: name.clone(), name, origin, passed_over: Vec::new() }
    }
}
