//! A file that takes its name only when it is whole.

use std::{
    fs,
    path::{Path, PathBuf},
    process,
};

use ninefold_results::sync_if_it_replaces;

use crate::error::ReportError;

/// Lies beside its destination, and is removed unless it is finished.
pub(crate) struct Draft {
    path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn holding(destination: &Path, bytes: &[u8]) -> Result<Self, ReportError> {
        let mut path = destination.as_os_str().to_owned();
        path.push(format!(".{}.partial", process::id()));
        let draft = Self { path: path.into(), destination: destination.into() };
        let written = fs::write(&draft.path, bytes);
        let synced = written.and_then(|()| sync_if_it_replaces(&draft.path, destination));
        synced.map(|()| draft).map_err(|cause| ReportError::writing(destination, cause))
    }

    pub(crate) fn finish(self) -> Result<(), ReportError> {
        fs::rename(&self.path, &self.destination)
            .map_err(|cause| ReportError::writing(&self.destination, cause))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
