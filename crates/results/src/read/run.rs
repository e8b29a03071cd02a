//! Groups result files into runs, and says which shards a run lacks or has twice.

use std::{collections::HashSet, fs, mem, path::PathBuf};

use ninefold_text::{counted, list};

use super::file::ResultFile;
use crate::{
    error::FileError,
    manifest::{Comparison, Manifest},
    shard::{Shard, ShardNumbers},
};

/// The results of one job: a single file, or one for each shard.
pub struct StoredRun {
    /// Never empty. Shards are in order, each once.
    pub files: Vec<ResultFile>,
    /// Further files with a shard that the run has already. They are not read.
    duplicates: Vec<ResultFile>,
}

impl StoredRun {
    /// Finds the runs at `paths`. The shards of one job make one run, and every other file is a run
    /// of its own. A file that is named again counts once, and is returned in the second list.
    pub fn find(paths: &[PathBuf]) -> Result<(Vec<Self>, Vec<ResultFile>), FileError> {
        let (mut runs, mut repeated) = (Vec::<Self>::new(), Vec::new());
        let mut seen = HashSet::new();
        for path in paths {
            for file in ResultFile::find(path)? {
                if !seen.insert(file.canonical_path.clone()) {
                    repeated.push(file);
                } else if let Some(run) = runs.iter_mut().find(|run| run.is_job_of(&file)) {
                    run.add_shard(file);
                } else {
                    runs.push(Self { files: vec![file], duplicates: Vec::new() });
                }
            }
        }
        Ok((runs, repeated))
    }

    fn is_job_of(&self, shard: &ResultFile) -> bool {
        let Some(its) = shard.manifest.as_ref().filter(|it| it.shard.is_some()) else {
            return false;
        };
        self.shard_count().is_some()
            && self.manifests().all(|ours| its.job_difference(ours).is_none())
    }

    /// Of two files with the same shard, the first that is finished counts.
    fn add_shard(&mut self, mut file: ResultFile) {
        let number = |file: &ResultFile| file.shard().map(Shard::number);
        match self.files.binary_search_by_key(&number(&file), number) {
            Err(index) => self.files.insert(index, file),
            Ok(index) => {
                if self.files[index].is_unfinished() && !file.is_unfinished() {
                    mem::swap(&mut self.files[index], &mut file);
                }
                self.duplicates.push(file);
            }
        }
    }

    /// The name of its first file, and the number of the others.
    pub fn name(&self) -> String {
        match self.files.len() as u64 - 1 {
            0 => self.files[0].name(),
            others => format!("{} and {}", self.files[0].name(), counted(others, "other shard")),
        }
    }

    /// The first file's manifest, whose settings hold for all.
    pub fn manifest(&self) -> Option<&Manifest> {
        self.files[0].manifest.as_ref()
    }

    /// The manifest of each shard.
    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.files.iter().flat_map(|file| &file.manifest)
    }

    /// The settings and passes of each shard, if `compare` made the run.
    pub fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.manifests().flat_map(|manifest| &manifest.comparison)
    }

    /// The canonical paths of its files, and of the puzzle files on their command lines.
    pub fn sources(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().chain(&self.duplicates).flat_map(|file| {
            let arguments = file.manifest.iter().flat_map(|manifest| &manifest.arguments);
            arguments.flat_map(fs::canonicalize).chain([file.canonical_path.clone()])
        })
    }

    /// The number of shards into which the job was split, if it was.
    pub fn shard_count(&self) -> Option<u32> {
        self.files[0].shard().map(Shard::count)
    }

    /// The shards that are here.
    pub fn shards(&self) -> ShardNumbers {
        self.files.iter().filter_map(ResultFile::shard).collect()
    }

    /// Whether the job has a shard that is not here.
    pub fn lacks_shards(&self) -> bool {
        self.shard_count().is_some_and(|count| self.files.len() < count as usize)
    }

    /// Sentences that name the missing and the unfinished shards, and say why those among `others`
    /// cannot stand in for the missing ones.
    pub fn describe_gaps(&self, others: &[Self]) -> Vec<String> {
        let missing = self.shards().complement(self.shard_count().unwrap_or(0));
        let mut sentences = Vec::from_iter(self.describe_shards(&missing, "missing"));
        if self.lacks_shards() {
            sentences.extend(others.iter().filter_map(|other| self.describe_other_job(other)));
        }
        let unfinished = self.files.iter().filter(|file| file.is_unfinished());
        let unfinished = unfinished.filter_map(ResultFile::shard).collect();
        sentences.extend(self.describe_shards(&unfinished, "unfinished"));
        sentences
    }

    /// Names the shards that are here more than once, and the files that are left out.
    pub fn describe_duplicates(&self) -> Option<String> {
        let shards = self.duplicates.iter().filter_map(ResultFile::shard).collect();
        let doubled = self.describe_shards(&shards, "doubled")?;
        let names = list(self.duplicates.iter().map(ResultFile::name));
        Some(format!("{doubled} Each counts once, which leaves out {names}."))
    }

    fn describe_shards(&self, shards: &ShardNumbers, state: &str) -> Option<String> {
        let (noun, verb) = match shards.count() {
            0 => return None,
            1 => ("Shard", "is"),
            _ => ("Shards", "are"),
        };
        let (count, name) = (self.shard_count()?, self.name());
        Some(format!("{noun} {shards} of {count} {verb} {state}, in the job behind {name}."))
    }

    fn describe_other_job(&self, other: &Self) -> Option<String> {
        // If both lack shards, only the one with the later path reports the difference.
        let other_reports = other.lacks_shards() && other.files[0].path >= self.files[0].path;
        let theirs = other.manifest().filter(|it| it.shard.is_some() && !other_reports)?;
        let difference = theirs.job_difference(self.manifest()?)?;
        Some(format!(
            "Shards of different jobs are not merged: {} and {} differ in {difference}.",
            other.files[0].name(),
            self.files[0].name(),
        ))
    }
}
