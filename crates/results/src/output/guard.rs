//! Keeps a command from replacing a file that is not its own.

use std::path::{Path, PathBuf};

use super::{content::Content, stamp};
use crate::{
    error::FileError,
    fields::Format,
    manifest::Manifest,
    paths::{is_ordinary_file, refuse_inputs},
    read::Rows,
};

/// What a run may not write over.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    /// The command that writes.
    pub command: &'static str,
    /// The files that it reads, with `None` for standard input. They are never replaced.
    pub inputs: Vec<Option<PathBuf>>,
    /// Whether it writes a row for each puzzle, and so may replace the rows of another command.
    pub writes_rows: bool,
    /// Whether it may replace any other file.
    pub force: bool,
}

impl Guard {
    /// Refuses an output that would be misnamed, or would destroy something. `None` is standard output.
    pub fn check(&self, path: Option<&Path>, content: Content) -> Result<(), FileError> {
        refuse_inputs(path, &self.inputs)?;
        let Some(path) = path.filter(|path| is_ordinary_file(path)) else { return Ok(()) };
        content.check_name(path)?;
        let is_empty = !path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        let is_own = || stamp::is_on(path, self.command) || (self.writes_rows && holds_rows(path));
        match self.force || is_empty || is_own() {
            true => Ok(()),
            false => Err(FileError::foreign(path)),
        }
    }

    /// Marks a file that was written in place as the command's own.
    pub fn stamp(&self, path: &Path) {
        stamp::put_on(path, self.command);
    }
}

/// Whether a file has the rows of any of Ninefold's commands, of this release or an earlier one.
fn holds_rows(path: &Path) -> bool {
    const OWN_COLUMNS: [&str; 4] = ["dataset", "line", "id", "error"];
    let is_csv = || {
        let rows = Rows::open(path, Format::Csv, true).ok()?;
        let has = |name: &&str| rows.record().iter().any(|it| it.trim_ascii() == name.as_bytes());
        OWN_COLUMNS.iter().all(has).then_some(())
    };
    let is_json = || {
        let mut rows = Rows::open(path, Format::Jsonl, true).ok()?;
        rows.advance().ok()?;
        let row: serde_json::Value = serde_json::from_slice(rows.record().as_slice()).ok()?;
        OWN_COLUMNS.iter().all(|key| row.get(key).is_some()).then_some(())
    };
    // Lines and drawn grids have no header, and a run that was killed has not stamped them.
    let was_killed = |it: Manifest| it.rows.is_none() && it.format().is_none();
    is_csv().or_else(is_json).is_some()
        || Manifest::read_beside(path).ok().flatten().is_some_and(was_killed)
}
