//! Names a source of bytes, without opening it.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{archive::Member, hash::hash_of};
use crate::input::error::{Fault, InputError};

/// A source of puzzles: a file, a member of a zip, a pipe or some text.
#[derive(Clone, Debug)]
pub struct Input {
    pub(in crate::input) dataset: String,
    /// The name in messages: the path as it was given.
    pub(in crate::input) name: String,
    pub(in crate::input) source: Source,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Stdin,
    Pipe(PathBuf),
    File { path: PathBuf, size: u64 },
    Member { path: PathBuf, member: Member },
    Bytes(Arc<[u8]>),
    Typed(Arc<[u8]>),
}

impl Input {
    /// An input that is already in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name, Source::Bytes(bytes.into()))
    }

    /// The name for the `dataset` column, unique among the inputs resolved together.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The file that holds the input, if one does.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::Pipe(path) | Source::File { path, .. } | Source::Member { path, .. } => {
                Some(path)
            }
            Source::Stdin | Source::Bytes(_) | Source::Typed(_) => None,
        }
    }

    /// Whether this is standard input.
    #[doc(hidden)]
    pub fn is_stdin(&self) -> bool {
        matches!(self.source, Source::Stdin)
    }

    /// The number of stored bytes. A pipe's is unknown.
    pub(crate) fn size(&self) -> Option<u64> {
        match &self.source {
            Source::Stdin | Source::Pipe(_) => None,
            Source::File { size, .. } => Some(*size),
            Source::Member { member, .. } => Some(member.size),
            Source::Bytes(bytes) | Source::Typed(bytes) => Some(bytes.len() as u64),
        }
    }

    /// Reads the stored bytes and gives `xxh3-128:` and their hash. A pipe can be read only once,
    /// so its hash comes from [`Reader::stream_hash`](crate::input::Reader::stream_hash).
    #[doc(hidden)]
    pub fn hash(&self) -> Result<Option<String>, InputError> {
        let hash = match &self.source {
            Source::Stdin | Source::Pipe(_) => return Ok(None),
            Source::File { path, .. } => File::open(path).and_then(hash_of),
            Source::Member { path, member } => member.open(path).and_then(hash_of),
            Source::Bytes(bytes) | Source::Typed(bytes) => hash_of(&bytes[..]),
        };
        hash.map(Some).map_err(|error| self.error(error))
    }

    /// An error that names this input.
    pub(crate) fn error(&self, fault: impl Into<Fault>) -> InputError {
        InputError::new(&self.name, fault)
    }

    pub(in crate::input) fn new(name: impl Into<String>, source: Source) -> Self {
        let name = name.into();
        Self { dataset: name.clone(), name, source }
    }
}
