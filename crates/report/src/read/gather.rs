//! Sorts result files into runs.

use std::{collections::HashSet, mem, path::PathBuf};

use super::{file::ResultFile, run::Run};
use crate::error::ReportError;

pub(crate) struct Gathered {
    pub(crate) runs: Vec<Run>,
    /// Files that were named more than once, and count once.
    pub(crate) repeated: Vec<PathBuf>,
}

/// The shards of one job make one run. Every other file is a run of its own.
pub(crate) fn gather(paths: &[PathBuf]) -> Result<Gathered, ReportError> {
    let (mut runs, mut repeated) = (Vec::<Run>::new(), Vec::new());
    let mut seen = HashSet::new();
    for path in paths {
        for file in ResultFile::find(path)? {
            if !seen.insert(file.real_path.clone()) {
                repeated.push(file.path);
            } else if let Some(run) = runs.iter_mut().find(|run| is_shard_of(&file, run)) {
                add_shard(run, file);
            } else {
                runs.push(Run { files: vec![file], doubles: Vec::new() });
            }
        }
    }
    Ok(Gathered { runs, repeated })
}

fn is_shard_of(file: &ResultFile, run: &Run) -> bool {
    let Some(ours) = file.manifest.as_ref().filter(|it| it.shard.is_some()) else { return false };
    run.shard_count().is_some()
        && run.manifests().all(|theirs| ours.job_difference(theirs).is_none())
}

/// Of two files with one shard, the first that is finished counts.
fn add_shard(run: &mut Run, mut file: ResultFile) {
    match run.files.binary_search_by_key(&file.shard_number(), ResultFile::shard_number) {
        Err(place) => run.files.insert(place, file),
        Ok(place) => {
            if run.files[place].is_unfinished() && !file.is_unfinished() {
                mem::swap(&mut run.files[place], &mut file);
            }
            run.doubles.push(file);
        }
    }
}
