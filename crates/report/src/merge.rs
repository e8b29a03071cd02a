//! Joins the rows of a job's shards.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use ninefold_batch::{manifest::Manifest, text::counted};

use crate::{
    draft::Draft,
    error::ReportError,
    prose,
    read::{Rows, Run, gather},
};

/// Writes the rows of one job's `shards` as one CSV, to `output` or else to standard output, and
/// returns their number. The rows of `solve` come in input order.
///
/// The shards are named as for [`Report::load`](crate::Report::load). All must be there and be
/// finished; a doubled one counts once.
pub fn merge(shards: &[PathBuf], output: Option<&Path>) -> Result<u64, ReportError> {
    let runs = gather(shards)?.runs;
    let run = whole_job(&runs)?;
    let path = output.unwrap_or("/dev/stdout".as_ref());
    if path.canonicalize().is_ok_and(|real| run.sources().any(|source| source == real)) {
        return Err(ReportError::in_file(path, "this is also an input: write to another file"));
    }
    if output.is_none() {
        return interleave(run, io::stdout().lock(), "standard output".as_ref());
    }
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        // A link, a pipe or a device must not be replaced.
        let file = File::create(path).map_err(|cause| ReportError::writing(path, cause))?;
        return interleave(run, file, path);
    }
    let (draft, file) = Draft::create(path)?;
    let rows = interleave(run, file, path)?;
    // The manifest of an earlier file would misdescribe this one.
    let _ = fs::remove_file(Manifest::path_beside(path));
    draft.finish().map(|()| rows)
}

fn whole_job(runs: &[Run]) -> Result<&Run, ReportError> {
    if let Some(run) = runs.iter().find(|run| run.shard_count().is_none()) {
        let cause = "no manifest beside it says that this is a shard";
        return Err(ReportError::in_file(&run.files[0].path, cause));
    }
    let gaps: Vec<_> = runs.iter().flat_map(|run| prose::gaps(run, runs)).collect();
    match runs {
        _ if !gaps.is_empty() => Err(ReportError::new(gaps.join(" "))),
        [run] => Ok(run),
        [] => Err(ReportError::new("no shard was named")),
        [first, second, ..] => Err(ReportError::new(format_args!(
            "these are different jobs: {}; {}",
            first.name(),
            second.name()
        ))),
    }
}

/// Records were dealt to the shards in turn, so taking a row from each in turn restores the order.
fn interleave(run: &Run, output: impl Write, name: &Path) -> Result<u64, ReportError> {
    let open = run.files.iter().map(|file| Rows::open(&file.path, false));
    let mut shards = open.collect::<Result<Vec<_>, _>>()?;
    if let Some(odd) = shards.iter().find(|shard| shard.record() != shards[0].record()) {
        return Err(odd.error("the header differs from the first shard's".into()));
    }
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 18).from_writer(output);
    let mut written = csv.write_byte_record(shards[0].record());
    let mut has_more = true;
    while has_more && written.is_ok() {
        has_more = false;
        for shard in &mut shards {
            if shard.advance()? {
                written = written.and_then(|()| csv.write_byte_record(shard.record()));
                has_more = true;
            }
        }
    }
    match written.and_then(|()| Ok(csv.flush()?)) {
        Ok(()) => check_counts(run, &shards)?,
        Err(error) if is_closed_pipe(&error) => {}
        Err(error) => return Err(ReportError::writing(name, error)),
    }
    Ok(shards.iter().map(Rows::count).sum())
}

fn is_closed_pipe(error: &csv::Error) -> bool {
    matches!(error.kind(), csv::ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
}

fn check_counts(run: &Run, shards: &[Rows]) -> Result<(), ReportError> {
    for ((file, manifest), shard) in run.files.iter().zip(run.manifests()).zip(shards) {
        if let Some(promised) = manifest.rows.filter(|&promised| promised != shard.count()) {
            let rows = counted(shard.count(), "row");
            let cause = format!("it has {rows}, but its manifest says {promised}");
            return Err(ReportError::in_file(&file.path, cause));
        }
    }
    Ok(())
}
