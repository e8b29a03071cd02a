//! A file that takes its name only when it is whole.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process,
};

use crate::error::ReportError;

/// Lies beside its destination, and is removed unless it is finished.
pub(crate) struct Draft {
    path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn create(destination: &Path) -> Result<(Self, File), ReportError> {
        let mut path = destination.as_os_str().to_owned();
        path.push(format!(".{}.partial", process::id()));
        let file = File::create(&path).map_err(|cause| ReportError::writing(destination, cause))?;
        Ok((Self { path: path.into(), destination: destination.into() }, file))
    }

    pub(crate) fn holding(destination: &Path, bytes: &[u8]) -> Result<Self, ReportError> {
        let (draft, mut file) = Self::create(destination)?;
        file.write_all(bytes).map_err(|cause| ReportError::writing(destination, cause))?;
        Ok(draft)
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
