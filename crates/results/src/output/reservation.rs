//! Keeps two runs from writing one file, as when a cluster's task is submitted twice.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use ninefold_text::shown;
use same_file::Handle;

use crate::{
    error::FileError,
    paths::{MANIFEST, PARTIAL, followed, is_ordinary_file, refuse_inputs, with_suffix},
};

/// The right to write a file, its draft and its manifest, until this is dropped or the process dies.
///
/// The lock is on a hidden file beside them. On the file itself it would be lost when a draft
/// takes that name, and on an SMB share it would shut out this run's other descriptors.
#[derive(Debug)]
pub struct Reservation(Option<(PathBuf, Handle)>);

impl Reservation {
    /// Fails if another run holds the lock, or if one of the `inputs` has the manifest's path and would
    /// be lost. It succeeds without a lock if the folder or file system allows none.
    pub fn new(path: &Path, inputs: &[Option<PathBuf>]) -> Result<Self, FileError> {
        refuse_inputs(Some(&with_suffix(path, MANIFEST)), inputs)?;
        let Some(lock) = Self::key(path) else { return Ok(Self(None)) };
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&lock);
            let Ok(handle) = file.and_then(Handle::from_file) else { return Ok(Self(None)) };
            refuse_locked(handle.as_file(), path)?;
            // A run that has just ended may have removed the file between the two steps.
            match Handle::from_path(&lock) {
                Ok(now) if now != handle => {}
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                _ => return Ok(Self(Some((lock, handle)))),
            }
        }
    }

    /// The lock file's path, which is equal for all paths that one reservation covers. `None` for a stream.
    pub fn key(path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(followed(path)).ok().filter(|_| is_ordinary_file(path))?;
        let name = path.file_name()?.to_string_lossy();
        let stem = name.trim_end_matches(PARTIAL).trim_end_matches(MANIFEST);
        Some(path.parent()?.canonicalize().ok()?.join(format!(".{stem}.ninefold-lock")))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let _ = self.0.as_ref().map(|(lock, _)| fs::remove_file(lock));
    }
}

/// Locks `file`, unless another run has. `path` is the output that it stands for.
pub(super) fn refuse_locked(file: &File, path: &Path) -> Result<(), FileError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(FileError::Refused(format!("another run is writing {}", shown(path))))
        }
        _ => Ok(()),
    }
}
