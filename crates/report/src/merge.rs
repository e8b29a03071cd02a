//! Joins the rows of a job's shards.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use ninefold_batch::{manifest::Manifest, text::printable};

use crate::{
    draft::Draft,
    error::ReportError,
    prose,
    read::{Rows, Run, gather},
};

/// What [`merge`] did.
#[derive(Clone, Debug)]
pub struct Merged {
    rows: u64,
    warnings: Vec<String>,
}

impl Merged {
    /// The number of rows that were written, without the header.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// A sentence for each thing that was amiss, such as doubled shards. The wording may change
    /// in any release.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

/// Writes the rows of one job's `shards` as one CSV, to `output` or else to standard output. The
/// rows of `solve` come in input order.
///
/// The shards are named as for [`Report::load`](crate::Report::load). All must be there and be
/// finished, because the output has no manifest to say otherwise. A doubled one counts once, and
/// gets a [warning](Merged::warnings).
pub fn merge(shards: &[PathBuf], output: Option<&Path>) -> Result<Merged, ReportError> {
    let runs = gather(shards)?.runs;
    let run = whole_job(&runs)?;
    let doubled = prose::doubled_shards(run).map(|sentence| printable(&sentence).into());
    Ok(Merged { rows: write(run, output)?, warnings: Vec::from_iter(doubled) })
}

fn write(run: &Run, output: Option<&Path>) -> Result<u64, ReportError> {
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
    let gaps: Vec<_> = runs.iter().flat_map(|run| prose::lacking_shards(run, runs)).collect();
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
    for (file, shard) in run.files.iter().zip(shards) {
        if let Some(words) = prose::miscount(file, shard.count()) {
            return Err(ReportError::in_file(&file.path, format_args!("it {words}")));
        }
    }
    Ok(())
}
