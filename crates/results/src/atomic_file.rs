//! Replaces a file in one step, so that a crash leaves either the old contents or the new.

use std::{
    fs,
    path::{Path, PathBuf},
    process,
};

use crate::{
    error::FileError,
    paths::{PARTIAL, sync_if_it_replaces, with_suffix},
};

/// New contents for a file, which wait in a temporary file beside it until they are committed.
/// Dropping this removes the temporary file.
#[must_use = "the file is only replaced by `commit`"]
#[derive(Debug)]
pub struct AtomicFile {
    temporary: PathBuf,
    destination: PathBuf,
}

impl AtomicFile {
    /// Writes `contents` to a temporary file, and leaves `destination` as it is.
    pub fn prepare(destination: &Path, contents: impl AsRef<[u8]>) -> Result<Self, FileError> {
        // The process id keeps the name apart from an interrupted run's `NAME.partial`.
        let temporary = with_suffix(destination, &format!(".{}{PARTIAL}", process::id()));
        let file = Self { temporary, destination: destination.into() };
        fs::write(&file.temporary, contents)
            .and_then(|()| sync_if_it_replaces(&file.temporary, destination))
            .map_err(|cause| FileError::writing(Some(destination), cause))?;
        Ok(file)
    }

    /// Renames the temporary file to the destination.
    pub fn commit(self) -> Result<(), FileError> {
        fs::rename(&self.temporary, &self.destination)
            .map_err(|cause| FileError::writing(Some(&self.destination), cause))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary);
    }
}
