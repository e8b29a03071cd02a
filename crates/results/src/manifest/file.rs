//! Reading and writing a manifest.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::Value;

use super::contents::{FORMAT_VERSION, Manifest};
use crate::{
    atomic_file::AtomicFile,
    error::FileError,
    paths::{MANIFEST, followed, sync_if_it_replaces, with_suffix},
};

impl Manifest {
    /// Where the manifest of a result file lies: at its name plus `.manifest.json`.
    pub(crate) fn path_beside(results: &Path) -> PathBuf {
        with_suffix(results, MANIFEST)
    }

    /// The manifest of a result file, or `None` if it has none.
    pub fn read_beside(results: &Path) -> Result<Option<Self>, FileError> {
        #[derive(Deserialize)]
        struct Version {
            format_version: u32,
        }

        let path = Self::path_beside(results);
        let error = |cause: String| FileError::in_file(&path, cause);
        let invalid = |cause| error(format!("not a Ninefold manifest: {cause}"));
        let text = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|cause| error(cause.to_string()))?,
        };
        let Version { format_version } = serde_json::from_slice(&text).map_err(invalid)?;
        if format_version > FORMAT_VERSION {
            return Err(error(format!("format version {format_version} needs a newer Ninefold")));
        }
        let mut manifest: Self = serde_json::from_slice(&text).map_err(invalid)?;
        // Before version 3, only a program's `process` had a peak of memory.
        if format_version < 3 {
            let stored: Value = serde_json::from_slice(&text).map_err(invalid)?;
            for (name, outside) in &mut manifest.outside {
                outside.peak_bytes = stored["outside"][name]["process"]["peak_bytes"].as_u64();
            }
        }
        Ok(Some(manifest))
    }

    /// Replaces the manifest of a result file in one step.
    pub fn write_beside(&self, results: &Path) -> Result<(), FileError> {
        self.prepare_beside(results)?.commit()
    }

    /// Writes the manifest of a new run, and calls `clear` to drop the rows of an earlier one.
    ///
    /// The earlier rows are safe until this manifest is on disk, and at no moment does a manifest
    /// lie beside another run's rows.
    pub fn start_beside(
        &self,
        results: &Path,
        clear: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let (manifest, earlier) = (self.prepare_beside(results)?, Self::path_beside(results));
        match fs::remove_file(&earlier) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(FileError::writing(Some(&earlier), cause))
            }
            _ => clear().and_then(|()| manifest.commit()),
        }
    }

    /// Moves a result file and its manifest over those at `results`. At no moment does a manifest lie
    /// beside another run's rows.
    pub fn move_results(draft: &Path, results: &Path) -> Result<(), FileError> {
        let Some(manifest) = Self::read_beside(draft)? else { return Ok(()) };
        let failed = |cause| FileError::writing(Some(results), cause);
        sync_if_it_replaces(draft, results).map_err(failed)?;
        manifest.start_beside(results, || fs::rename(draft, followed(results)).map_err(failed))?;
        fs::remove_file(Self::path_beside(draft)).map_err(failed)
    }

    fn prepare_beside(&self, results: &Path) -> Result<AtomicFile, FileError> {
        let path = Self::path_beside(results);
        let json = serde_json::to_string_pretty(self)
            .map_err(|cause| FileError::writing(Some(&path), cause.into()))?;
        AtomicFile::prepare(&path, json + "\n")
    }
}
