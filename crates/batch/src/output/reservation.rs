//! Keeps two runs from writing one result file, as when a cluster's task is submitted twice.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

use crate::{Error, text::shown};

/// A lock on a file, until this is dropped or the process dies.
#[derive(Default)]
pub(crate) struct Reservation(Option<File>);

impl Reservation {
    /// Locks the file if it exists by now. A file system without locks is no reason to refuse.
    pub(crate) fn secure(&mut self, path: &Path) -> Result<(), Error> {
        // Outside Unix, a lock would also shut out this run's own reading and writing.
        if self.0.is_none() && cfg!(unix) && path.is_file() {
            self.0 = File::options().write(true).open(path).ok();
            if let Some(Err(TryLockError::WouldBlock)) = self.0.as_ref().map(File::try_lock) {
                return Err(Error::Refused(format!("another run is writing {}", shown(path))));
            }
        }
        Ok(())
    }
}
