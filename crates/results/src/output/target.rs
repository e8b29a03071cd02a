//! Where a job's rows go, such that a failure never leaves a file that looks finished.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use ninefold_parquet::{Backlog, CsvWriter};
use ninefold_text::printable;

use super::{
    content::{Content, names_parquet},
    guard::Guard,
    kinds::kinds_of,
    reservation::{Reservation, refuse_locked},
    stamp,
};
use crate::{
    error::FileError,
    paths::{
        MANIFEST, draft_of, followed, is_ordinary_file, refuse_inputs, sync_if_it_replaces,
        with_suffix,
    },
};

/// A file or a stream that takes whole rows.
pub struct Output {
    /// Both are `None` for standard output.
    path: Option<PathBuf>,
    file: Option<File>,
    /// The bytes up to the end of the last whole row; `None` for a stream or a device.
    length: Option<u64>,
    is_terminal: bool,
    /// If the output is Parquet, the rows go here and not to `file`.
    parquet: Option<CsvWriter>,
    /// For a temporary file: its final path, the command that it is stamped with, and its lock.
    destination: Option<(PathBuf, &'static str, Reservation)>,
}

impl Output {
    /// An output for a job without a manifest. A file is written as `NAME.partial` and takes its
    /// name in [`finish`](Self::finish), so an earlier file stays until the new one is whole.
    ///
    /// CSV with a header becomes Parquet if the name says so.
    pub fn create(path: Option<&Path>, content: Content, guard: &Guard) -> Result<Self, FileError> {
        if let Some(path) = path.filter(|_| content == Content::Csv && names_parquet(path)) {
            let (output, file) = Self::create_parquet(path, guard)?;
            return Ok(Self { parquet: Some(CsvWriter::new(file, kinds_of)), ..output });
        }
        match path.filter(|path| is_ordinary_file(path)) {
            Some(path) => Self::draft(path, content, guard),
            None => Self::open(path, &guard.inputs),
        }
    }

    /// A temporary file for Parquet, and the handle through which the caller writes it.
    pub fn create_parquet(path: &Path, guard: &Guard) -> Result<(Self, File), FileError> {
        let output = Self::draft(path, Content::Parquet, guard)?;
        let file = output.file.as_ref().expect("a draft is a file").try_clone();
        Ok((output, file.map_err(|cause| FileError::writing(Some(path), cause))?))
    }

    fn draft(path: &Path, content: Content, guard: &Guard) -> Result<Self, FileError> {
        let Guard { command, inputs, .. } = guard;
        let (reservation, target) = (Reservation::new(path, inputs)?, followed(path));
        guard.check(Some(path), content)?;
        let mut output = Self::open(Some(&draft_of(path)), inputs)?;
        output.keep(0)?;
        if let (Some(file), Ok(earlier)) = (&output.file, fs::metadata(&target)) {
            // A private file stays private. Some file systems have no permissions to set.
            let _ = file.set_permissions(earlier.permissions());
        }
        output.destination = Some((path.into(), command, reservation));
        Ok(output)
    }

    /// An output that is written in place, by whoever has its [`Reservation`] and has asked its
    /// [`Guard`]. A file is left as it was until [`keep`](Self::keep).
    pub fn open(path: Option<&Path>, inputs: &[Option<PathBuf>]) -> Result<Self, FileError> {
        refuse_inputs(path, inputs)?;
        let ordinary = path.is_some_and(is_ordinary_file);
        let open = |path| File::options().write(true).append(!ordinary).create(ordinary).open(path);
        let file = path.map(open).transpose().map_err(|cause| FileError::writing(path, cause))?;
        // A `Reservation` misses a run of the first release, and one that writes through a hard link,
        // so the file itself is locked too. Outside Unix, that would shut out readers.
        if let Some((file, path)) = file.as_ref().zip(path).filter(|_| ordinary && cfg!(unix)) {
            refuse_locked(file, path)?;
        }
        let is_terminal =
            file.as_ref().map_or_else(|| io::stdout().is_terminal(), File::is_terminal);
        let (path, length) = (path.map(Into::into), ordinary.then_some(0));
        Ok(Self { path, file, length, is_terminal, parquet: None, destination: None })
    }

    /// Whether a person sees the rows as they are written.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The row groups that other threads can encode, if it is Parquet.
    pub fn backlog(&self) -> Option<&Backlog> {
        self.parquet.as_ref().map(CsvWriter::backlog)
    }

    /// Drops all of a file but its first `bytes`, and goes on writing from there.
    pub fn keep(&mut self, bytes: u64) -> Result<(), FileError> {
        let (Some(file), Some(length)) = (&mut self.file, &mut self.length) else { return Ok(()) };
        *length = bytes;
        // On ext4, truncating even an empty file makes closing it wait for the disk.
        let is_longer = file.metadata().map_or(true, |metadata| metadata.len() > bytes);
        let cut = if is_longer { file.set_len(bytes) } else { Ok(()) };
        let moved = cut.and_then(|()| file.seek(SeekFrom::Start(bytes)));
        moved.map(drop).map_err(|cause| self.failure(cause))
    }

    /// Writes whole rows. Text has no buffer, so a killed process loses none that came here.
    pub fn write(&mut self, rows: &[u8]) -> Result<(), FileError> {
        if let Some(parquet) = &mut self.parquet {
            return parquet.write(rows).map_err(|cause| self.failure(cause));
        }
        let harmless = self.is_terminal.then(|| for_a_terminal(rows));
        let rows = harmless.as_ref().map_or(rows, String::as_bytes);
        let written = match &mut self.file {
            Some(file) => file.write_all(rows),
            None => io::stdout().write_all(rows).and_then(|()| io::stdout().flush()),
        };
        if let (Some(file), Some(length)) = (&self.file, &mut self.length) {
            match written {
                Ok(()) => *length += rows.len() as u64,
                // The write's own error is the one to report.
                Err(_) => _ = file.set_len(*length),
            }
        }
        written.map_err(|cause| self.failure(cause))
    }

    /// The error of a write that failed.
    pub fn failure(&self, cause: io::Error) -> FileError {
        FileError::writing(self.path.as_deref(), cause)
    }

    /// Removes the temporary file, for a job whose rows are of no use unless they are complete.
    pub fn discard(self) {
        if let (Some(draft), Some(_)) = (self.path, &self.destination) {
            drop((self.parquet, self.file));
            let _ = fs::remove_file(draft);
        }
    }

    /// Renames the temporary file to its destination. If the job was cancelled, it returns the
    /// temporary file's path instead.
    pub fn finish(self, is_cancelled: bool) -> Result<Option<PathBuf>, FileError> {
        let (Some(draft), Some((path, command, _reservation))) = (self.path, self.destination)
        else {
            return Ok(None);
        };
        let ended = self.parquet.map_or(Ok(()), |mut parquet| parquet.finish());
        ended.map_err(|cause| FileError::writing(Some(&draft), cause))?;
        if is_cancelled {
            return Ok(Some(draft));
        }
        drop(self.file);
        stamp::put_on(&draft, command);
        let failed = |cause| FileError::writing(Some(&path), cause);
        sync_if_it_replaces(&draft, &path).map_err(failed)?;
        // The manifest of an earlier file would misdescribe this one.
        let _ = fs::remove_file(with_suffix(&path, MANIFEST));
        fs::rename(draft, followed(&path)).map_err(failed)?;
        Ok(None)
    }
}

/// Spells out control characters, except the tabs and line ends that lay out a table.
fn for_a_terminal(rows: &[u8]) -> String {
    let line =
        |it: &str| Vec::from_iter(it.trim_end_matches('\r').split('\t').map(printable)).join("\t");
    Vec::from_iter(String::from_utf8_lossy(rows).split('\n').map(line)).join("\n")
}
