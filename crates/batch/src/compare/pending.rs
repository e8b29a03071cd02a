//! Finished results that have yet to replace those of an earlier study.

use std::path::PathBuf;

use ninefold_results::{FileError, Manifest, Reservation};

/// Dropping it leaves the earlier study whole, and the new rows beside it as `results.csv.partial`.
pub struct Pending {
    pub(super) draft: PathBuf,
    pub(super) destination: PathBuf,
    pub(super) _reservation: Reservation,
}

impl Pending {
    /// Replaces the earlier results.
    pub fn commit(&self) -> Result<(), FileError> {
        Manifest::move_results(&self.draft, &self.destination)
    }
}
