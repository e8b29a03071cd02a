//! Solves every record of the inputs, and writes one result row for each.

mod format;
mod job;
mod kept;
mod resume;
mod summary;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use format::Format;
use job::SolveJob;
use kept::KeptColumns;
use ninefold_core::SolverSpec;
use resume::Earlier;
pub use summary::Summary;

use crate::{
    Error, Runner, Shard,
    csv_row::text_row,
    input::{Input, InputFormat, ReadOptions},
    manifest::{Manifest, TaskRecord},
    output::{Output, is_ordinary_file, refuse_inputs},
    pipeline,
    reservation::Reservation,
    results::COLUMNS,
    sources::Sources,
    timing::nanoseconds,
};

/// Up to this many puzzles solved to a terminal are drawn as grids.
const FEW: usize = 10;

/// The settings of [`solve`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solver.
    pub solver: SolverSpec,
    /// The number of solutions at which a search stops.
    pub limit: u64,
    /// The time budget of one puzzle.
    pub timeout: Option<Duration>,
    /// The guess budget of one puzzle.
    pub max_guesses: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
    /// `None` means CSV, except that a few puzzles solved to a terminal are drawn as grids.
    pub format: Option<Format>,
    /// Whether to go on from the rows that an earlier run left in the output.
    pub resume: bool,
    /// The part of the records to solve, counting through all inputs; `None` for all of them.
    pub shard: Option<Shard>,
}

impl Options {
    /// Proves uniqueness with no budget, and writes to standard output.
    pub fn new(solver: SolverSpec) -> Self {
        Self {
            solver,
            limit: 2,
            timeout: None,
            max_guesses: None,
            read: ReadOptions::default(),
            output: None,
            format: None,
            resume: false,
            shard: None,
        }
    }
}

/// Writes a row for each record, in input order, and a manifest beside an output file.
pub fn solve(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let start = Instant::now();
    let mut sources = Sources::open(inputs, &options.read, runner)?;
    let to_terminal = options.output.is_none() && io::stdout().is_terminal();
    let format = options.format.unwrap_or_else(|| {
        if to_terminal && sources.has_at_most(FEW) { Format::Grid } else { Format::Csv }
    });
    let kept = KeptColumns::new(sources.list(), options.read.keep_columns, format)?;
    let header = match format {
        Format::Csv => text_row(COLUMNS.into_iter().chain(kept.names())),
        _ => Vec::new(),
    };
    let task = TaskRecord::new(options.limit, options.timeout, options.max_guesses);
    let mut summary = Summary::new(sources.list(), options, format, runner);

    let file = options.output.as_deref().filter(|path| is_ordinary_file(path));
    let (mut manifest, mut reservation) = (None, Reservation::default());
    if let Some(path) = file {
        refuse_inputs(Some(&Manifest::path_beside(path)), inputs)?;
        reservation.secure(path)?;
        manifest = Some(describe(options, format, &task, &sources, runner)?);
    }
    let earlier = match options.resume {
        true => Earlier::find(file.zip(manifest.as_ref()), format, &header, &mut summary)?,
        false => None,
    };
    if runner.is_cancelled() || earlier.as_ref().is_some_and(Earlier::is_finished) {
        summary.end(start.elapsed(), runner);
        return Ok(summary);
    }

    let mut output = Output::open(options.output.as_deref(), inputs, runner)?;
    file.map_or(Ok(()), |path| reservation.secure(path))?;
    let mut manifest = file.zip(manifest);
    prepare(&mut output, &header, manifest.as_mut(), earlier)?;

    let job = SolveJob::new(options, task, format, kept, sources.list(), summary.rows(), runner);
    let showing = runner.progress.show("puzzle", sources.size());
    let result = pipeline::run(runner, &mut sources, &job, |rows, tally| {
        output.write(rows)?;
        summary.add(tally);
        Ok(())
    });
    drop(showing);
    summary.end(start.elapsed(), runner);

    let recorded = manifest.map_or(Ok(()), |(path, mut manifest)| {
        conclude(&mut manifest, &summary, &sources, result.is_ok());
        manifest.write_beside(path)
    });
    result.and(recorded).map(|()| summary)
}

fn describe(
    options: &Options,
    format: Format,
    task: &TaskRecord,
    sources: &Sources,
    runner: &Runner,
) -> Result<Manifest, Error> {
    let read = &options.read;
    let shaping = [
        ("--format", Some(format.name())),
        ("--input-format", read.format.map(InputFormat::name)),
        ("--column", read.column.as_deref()),
        ("--keep-columns", read.keep_columns.then_some("true")),
    ];
    let given = |(flag, value): (&str, Option<&str>)| Some((flag.into(), value?.into()));
    Ok(Manifest {
        solvers: vec![options.solver.name().into()],
        threads: vec![runner.threads()],
        shard: options.shard,
        options: shaping.into_iter().filter_map(given).collect(),
        ..Manifest::begin("solve", task.clone(), sources.describe()?)
    })
}

/// Leaves the output ready for the next row, beside a manifest that says it is unfinished.
fn prepare(
    output: &mut Output,
    header: &[u8],
    manifest: Option<&mut (&Path, Manifest)>,
    earlier: Option<Earlier>,
) -> Result<(), Error> {
    match (manifest, earlier) {
        (Some((path, manifest)), Some(earlier)) => {
            let length = earlier.length();
            *manifest = earlier.continue_as(manifest);
            manifest.write_beside(path)?;
            return output.keep(length);
        }
        (Some((path, manifest)), None) => manifest.start_beside(path, || output.keep(0))?,
        (None, _) => {}
    }
    output.write(header)
}

fn conclude(manifest: &mut Manifest, summary: &Summary, sources: &Sources, succeeded: bool) {
    manifest.finished = succeeded && !summary.was_interrupted();
    manifest.rows = Some(summary.rows());
    manifest.elapsed_ns = manifest.resumed_on.is_empty().then(|| nanoseconds(summary.elapsed()));
    if manifest.finished {
        for (source, input) in manifest.inputs.iter_mut().enumerate() {
            input.hash = input.hash.take().or_else(|| sources.stream_hash(source));
            input.records = Some(summary.records_of(source));
        }
    }
}
