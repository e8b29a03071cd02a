//! A result file with its manifest.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use ninefold_results::{FILE_NAME, Format, Manifest, Rows, Shard, StoredRow, draft_of};
use ninefold_text::unguard_formula;

use crate::error::ReportError;

/// What one `solve` or `compare` command wrote.
pub(crate) struct ResultFile {
    pub(crate) path: PathBuf,
    /// The path without links, by which a file is known again.
    pub(crate) real_path: PathBuf,
    pub(crate) manifest: Option<Manifest>,
    /// The number of rows, once they have been read.
    pub(crate) rows: Option<u64>,
    /// Those among them whose record has an earlier row.
    pub(crate) doubled_rows: u64,
}

impl ResultFile {
    /// Finds the results at `path`: a CSV file, a `compare` folder, or a folder of shards.
    pub(super) fn find(path: &Path) -> Result<Vec<Self>, ReportError> {
        let results = results_at(path);
        if !path.is_dir() || results.exists() {
            return Ok(vec![Self::open(results)?]);
        }
        let error = |cause| ReportError::in_file(path, cause);
        let mut shards = Vec::new();
        for entry in fs::read_dir(path).map_err(error)? {
            let results = results_at(&entry.map_err(error)?.path());
            if Manifest::path_beside(&results).is_file() {
                shards.push(Self::open(results)?);
            }
        }
        shards.retain(|file| file.shard().is_some());
        shards.sort_by(|a, b| a.path.cmp(&b.path));
        if shards.is_empty() {
            let cause = "this folder has no results.csv and no shards; name a `compare` folder or \
                         a CSV file";
            return Err(ReportError::in_file(path, cause));
        }
        Ok(shards)
    }

    fn open(path: PathBuf) -> Result<Self, ReportError> {
        let error = |cause| ReportError::in_file(&path, cause);
        if !fs::metadata(&path).map_err(error)?.is_file() {
            let cause = "results are read twice, so they must be saved in an ordinary file";
            return Err(ReportError::in_file(&path, cause));
        }
        let real_path = path.canonicalize().map_err(error)?;
        let manifest = Manifest::read_beside(&path)?;
        Ok(Self { manifest, path, real_path, rows: None, doubled_rows: 0 })
    }

    pub(super) fn shard(&self) -> Option<Shard> {
        self.manifest.as_ref()?.shard
    }

    pub(crate) fn shard_number(&self) -> Option<u32> {
        self.shard().map(Shard::number)
    }

    /// What a report calls it.
    pub(crate) fn name(&self) -> String {
        // `compare` makes its report just before its finished rows take their own name.
        let is_pending =
            self.path == draft_of(&self.path.with_extension("")) && !self.is_unfinished();
        published_name(&if is_pending { self.path.with_extension("") } else { self.path.clone() })
    }

    pub(crate) fn rows_per_record(&self) -> u64 {
        self.manifest.as_ref().and_then(|it| it.rows_per_record).unwrap_or(1).max(1)
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| !manifest.finished)
    }

    /// The names of its columns. A file that cannot be read has none.
    pub(crate) fn columns(&self) -> Vec<String> {
        let rows = Rows::open(&self.path, Format::Csv, true).ok();
        let names = rows.iter().flat_map(Rows::header).flatten();
        names.map(|name| String::from_utf8_lossy(unguard_formula(name)).trim().into()).collect()
    }

    /// Hands each row to `visit`, and returns their number. A later reading stops where the first
    /// did, even if the file has grown.
    pub(crate) fn read(
        &self,
        mut visit: impl FnMut(&StoredRow) -> Result<(), String>,
    ) -> Result<u64, ReportError> {
        // A killed run may have stopped anywhere, even before its header.
        if self.is_unfinished() && self.path.metadata().is_ok_and(|it| it.len() == 0) {
            return Ok(0);
        }
        let mut rows = Rows::open(&self.path, Format::Csv, self.is_unfinished())?;
        rows.require_result_columns()?;
        while Some(rows.count()) != self.rows && rows.advance()? {
            visit(&rows.row()).map_err(|cause| rows.error(cause))?;
        }
        Ok(rows.count())
    }

    /// The real paths of the results, and of the puzzle files on their command line.
    pub(crate) fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let arguments = self.manifest.iter().flat_map(|manifest| &manifest.arguments);
        let named = arguments.filter_map(|argument| fs::canonicalize(argument).ok());
        named.chain([self.real_path.clone()])
    }
}

/// A path below the working directory as it is, and of any other only its name, with that of a study's
/// folder. The rest often names a person.
pub(crate) fn published_name(path: &Path) -> String {
    let parts = Vec::from_iter(path.components());
    let is_below =
        parts.iter().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let kept = if is_below { parts.len() } else { 1 + usize::from(path.ends_with(FILE_NAME)) };
    PathBuf::from_iter(&parts[parts.len().saturating_sub(kept)..]).display().to_string()
}

fn results_at(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(FILE_NAME) } else { path.into() }
}
