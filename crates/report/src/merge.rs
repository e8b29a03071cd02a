//! Joins the rows of a job's shards.

use std::path::{Path, PathBuf};

use csv::{QuoteStyle, WriterBuilder};
use ninefold_results::{Content, FileError, Format, Guard, Manifest, Output, Rows};
use ninefold_text::printable;

use crate::{
    error::ReportError,
    prose,
    read::{Run, gather},
};

/// Rows are handed to the output once there are this many bytes of them.
const BLOCK: usize = 1 << 18;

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

/// Writes the rows of one job's `shards` as one file in their format, to `output` or else to
/// standard output. The rows of `solve` and `rate` come in input order.
///
/// The shards are named as for [`Report::load`](crate::Report::load). All must be there and be
/// finished, because the output has no manifest to say otherwise. A doubled one counts once, and
/// gets a [warning](Merged::warnings).
///
/// With `force`, `output` may be a file that Ninefold did not write.
pub fn merge(
    shards: &[PathBuf],
    output: Option<&Path>,
    force: bool,
) -> Result<Merged, ReportError> {
    let runs = gather(shards)?.runs;
    let run = whole_job(&runs)?;
    let doubled = prose::doubled_shards(run).map(|sentence| printable(&sentence).into());
    Ok(Merged { rows: write(run, output, force)?, warnings: Vec::from_iter(doubled) })
}

fn write(run: &Run, path: Option<&Path>, force: bool) -> Result<u64, ReportError> {
    let Some(format) = run.manifest().and_then(Manifest::format) else {
        return Err(ReportError::in_file(
            &run.files[0].path,
            "only CSV, Parquet and JSON Lines can be merged",
        ));
    };
    let open = run.files.iter().map(|file| Rows::open(&file.path, format, false));
    let mut shards = open.collect::<Result<Vec<_>, _>>()?;
    if let Some(odd) = shards.iter().find(|shard| shard.header() != shards[0].header()) {
        return Err(odd.error("the header differs from the first shard's").into());
    }
    let content = if format == Format::Csv { Content::Csv } else { Content::JsonLines };
    let guard = Guard {
        command: "merge",
        inputs: run.sources().map(Some).collect(),
        writes_rows: true,
        force,
    };
    let mut output = Output::create(path, content, &guard)?;
    if let Err(error) = copy(run, &mut shards, format, &mut output) {
        output.discard();
        return Err(error);
    }
    output.finish(false)?;
    Ok(shards.iter().map(Rows::count).sum())
}

fn copy(
    run: &Run,
    shards: &mut [Rows],
    format: Format,
    output: &mut Output,
) -> Result<(), ReportError> {
    let quoting = if format == Format::Csv { QuoteStyle::Necessary } else { QuoteStyle::Never };
    let mut header = shards[0].header().cloned();
    let is_dealt = run.manifest().is_some_and(|it| it.comparison.is_none());
    let mut order = is_dealt.then(Order::default);
    loop {
        let mut block = WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
        header
            .take()
            .iter()
            .try_for_each(|it| block.write_byte_record(it))
            .map_err(ReportError::new)?;
        let has_more = interleave(shards, run.files[0].rows_per_record(), &mut order, &mut block)?;
        match output.write(&block.into_inner().map_err(ReportError::new)?) {
            Ok(()) if has_more => {}
            Ok(()) => return check_counts(run, shards),
            Err(FileError::Closed) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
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

/// Records were dealt to the shards in turn, so taking the rows of one record from each in turn
/// restores the order.
/// Fills a block, and says whether there may be more rows.
fn interleave(
    shards: &mut [Rows],
    rows_per_record: u64,
    order: &mut Option<Order>,
    block: &mut csv::Writer<Vec<u8>>,
) -> Result<bool, ReportError> {
    let mut has_more = true;
    while has_more && block.get_ref().len() < BLOCK {
        has_more = false;
        for shard in &mut *shards {
            let end = shard.count().saturating_add(rows_per_record);
            while shard.count() < end && shard.advance()? {
                order.iter_mut().try_for_each(|order| order.follow(shard))?;
                block.write_byte_record(shard.record()).map_err(ReportError::new)?;
                has_more = true;
            }
        }
    }
    Ok(has_more)
}

/// The place of the latest row. A lost row puts the shards out of step, even if another is doubled.
#[derive(Default)]
struct Order {
    dataset: Vec<u8>,
    line: u64,
}

impl Order {
    fn follow(&mut self, shard: &Rows) -> Result<(), FileError> {
        let row = shard.identity().ok_or_else(|| shard.error("the row is damaged"))?;
        if *row.dataset != *self.dataset {
            self.dataset = row.dataset.into();
        } else if row.line < self.line {
            return Err(shard.error("the shards are out of step here: a row is missing or doubled"));
        }
        self.line = row.line;
        Ok(())
    }
}

fn check_counts(run: &Run, shards: &[Rows]) -> Result<(), ReportError> {
    for (file, shard) in run.files.iter().zip(shards) {
        if let Some(words) = prose::miscount(file, shard.count()) {
            return Err(ReportError::in_file(&file.path, format_args!("it {words}")));
        }
    }
    Ok(())
}
