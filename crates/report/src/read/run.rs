//! A result file with its manifest.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ninefold_batch::{
    manifest::{Comparison, InputRecord, Manifest},
    text::{counted, duration},
};

use super::{Row, reader::read_rows};
use crate::ReportError;

/// The outcome of one `solve` or `compare` command.
pub(crate) struct Run {
    pub(crate) path: PathBuf,
    /// The path without links, by which a file is known again.
    pub(crate) real_path: PathBuf,
    pub(crate) manifest: Option<Manifest>,
    /// The number of rows, once they have been read.
    pub(crate) rows: Option<u64>,
}

impl Run {
    /// Finds the results at `path`, a CSV file or a `compare` folder.
    pub(crate) fn open(path: &Path) -> Result<Self, ReportError> {
        let in_folder = path.join("results.csv");
        if path.is_dir() && !in_folder.exists() {
            let cause = "this folder has no results.csv; name a `compare` folder or a CSV file";
            return Err(ReportError::in_file(path, cause));
        }
        let path = if path.is_dir() { in_folder } else { path.into() };
        let error = |cause| ReportError::in_file(&path, cause);
        if !fs::metadata(&path).map_err(error)?.is_file() {
            let cause = "results are read twice, so they must be saved in an ordinary file";
            return Err(ReportError::in_file(&path, cause));
        }
        let real_path = path.canonicalize().map_err(error)?;
        Ok(Self { manifest: Manifest::read_beside(&path)?, path, real_path, rows: None })
    }

    /// Hands each row to `visit`. A later reading stops where the first did, even if the file
    /// has grown.
    pub(crate) fn read(
        &self,
        visit: impl FnMut(&Row) -> Result<(), String>,
    ) -> Result<u64, ReportError> {
        read_rows(&self.path, self.rows.unwrap_or(u64::MAX), visit)
    }

    /// The real paths of the results, and of the puzzle files on the run's command line.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let arguments = self.manifest.iter().flat_map(|manifest| &manifest.arguments);
        let named = arguments.filter_map(|argument| fs::canonicalize(argument).ok());
        named.chain([self.real_path.clone()])
    }

    pub(crate) fn comparison(&self) -> Option<&Comparison> {
        self.manifest.as_ref()?.comparison.as_ref()
    }

    pub(crate) fn input(&self, dataset: &str) -> Option<&InputRecord> {
        self.manifest.as_ref()?.inputs.iter().find(|input| input.dataset == dataset)
    }

    pub(crate) fn timeout_ns(&self) -> Option<u64> {
        self.manifest.as_ref()?.task.timeout_ns
    }

    pub(crate) fn solution_limit(&self) -> Option<u64> {
        Some(self.manifest.as_ref()?.task.limit)
    }

    /// The thread count and wall time of a whole `solve` run whose rows are all here.
    pub(crate) fn wall_clock(&self) -> Option<(usize, u64)> {
        let manifest = self.manifest.as_ref()?;
        let is_whole_solve = manifest.comparison.is_none() && manifest.rows == self.rows;
        let threads = manifest.threads.first().filter(|&&threads| threads > 0)?;
        Some((*threads, manifest.elapsed_ns?)).filter(|_| is_whole_solve)
    }

    /// Everything that must be equal before the times of two runs are pooled, by name.
    pub(crate) fn conditions(&self) -> Vec<(&'static str, String)> {
        let Some(manifest) = &self.manifest else { return Vec::new() };
        let (machine, task) = (&manifest.machine, &manifest.task);
        let or_none = |limit: Option<String>| limit.unwrap_or_else(|| "none".into());
        let as_given = self.comparison().is_none_or(|comparison| comparison.as_given);
        vec![
            ("processor", machine.processor.clone()),
            ("hardware threads", machine.cores.to_string()),
            ("vector level", machine.vector_level.clone()),
            ("system", machine.system.clone()),
            ("Ninefold version", manifest.program_version.clone()),
            ("compiler", machine.compiler.clone()),
            ("build", machine.profile.clone()),
            ("command", manifest.command.clone()),
            ("task", format!("find up to {}", counted(task.limit, "solution"))),
            ("time limit", or_none(task.timeout_ns.map(|limit| duration(limit as f64)))),
            ("guess limit", or_none(task.max_guesses.map(|limit| limit.to_string()))),
            ("puzzles", if as_given { "as given" } else { "random equivalents" }.into()),
        ]
    }

    /// The known conditions that differ, each as `name (this run's against the other's)`.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
        let pairs = self.conditions().into_iter().zip(other.conditions());
        pairs
            .filter(|(ours, theirs)| ours != theirs)
            .map(|((name, ours), (_, theirs))| format!("{name} ({ours} against {theirs})"))
            .collect()
    }
}
