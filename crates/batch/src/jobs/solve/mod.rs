//! Solves every record of the inputs, and writes one result row for each.

mod job;
mod options;
mod resume;
mod summary;

use std::{
    io::{self, IsTerminal},
    path::Path,
    time::Instant,
};

use job::SolveJob;
pub use options::{Format, Options};
use resume::Earlier;
pub use summary::Summary;

use crate::{
    Error, Runner,
    clock::nanoseconds,
    input::{Input, ReadOptions},
    manifest::Manifest,
    output::{Output, Reservation, is_ordinary_file, refuse_inputs, refuse_json_name, text_row},
    pipeline,
    results::COLUMNS,
    runner::Context,
    solving::TaskRecord,
    sources::{KeptColumns, Sources},
};

/// Up to this many puzzles solved to a terminal are drawn as grids.
const FEW: usize = 10;

/// Writes a row for each record, in input order, and a manifest beside an output file.
pub fn solve(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let start = Instant::now();
    let read = ReadOptions { keep_columns: options.keep_columns, ..options.read.clone() };
    let mut sources = Sources::open(inputs, &read, context)?;
    let to_terminal = options.output.is_none() && io::stdout().is_terminal();
    let format = match options.given_format() {
        Some(format) => format,
        None if to_terminal && !options.keep_columns && sources.has_at_most(FEW) => Format::Grid,
        None => refuse_json_name(options.output.as_deref()).map(|()| Format::Csv)?,
    };
    if options.keep_columns && !format.has_columns() {
        return Err(Error::Refused("--keep-columns needs --format csv or jsonl".into()));
    }
    let kept = KeptColumns::new(sources.list(), &COLUMNS);
    let header = match format {
        Format::Csv => text_row(COLUMNS.into_iter().chain(kept.names())),
        _ => Vec::new(),
    };
    let task = TaskRecord::new(options.limit, options.timeout, options.max_guesses);
    let mut summary = Summary::new(sources.list(), options, format, context);

    let file = options.output.as_deref().filter(|path| is_ordinary_file(path));
    let (mut manifest, mut reservation) = (None, Reservation::default());
    if let Some(path) = file {
        refuse_inputs(Some(&Manifest::path_beside(path)), inputs)?;
        reservation.secure(path)?;
        manifest = Some(describe(options, format, &task, &sources, context)?);
    }
    let earlier = match options.resume {
        true => Earlier::find(file.zip(manifest.as_ref()), format, &header)?,
        false => None,
    };
    summary.earlier_counts = earlier.as_ref().map(|it| it.rows.counts).unwrap_or_default();
    if context.is_cancelled() || earlier.as_ref().is_some_and(Earlier::is_finished) {
        summary.end(start.elapsed(), context);
        return Ok(summary);
    }

    let mut output = Output::open(options.output.as_deref(), inputs, &context.progress)?;
    file.map_or(Ok(()), |path| reservation.secure(path))?;
    let mut manifest = file.zip(manifest);
    prepare(&mut output, &header, manifest.as_mut(), earlier)?;

    let job = SolveJob::new(options, task, format, kept, sources.list(), summary.rows(), context);
    let showing = context.progress.show("puzzle", sources.size());
    let result = pipeline::run(context, &mut sources, &job, |rows, tally| {
        output.write(rows)?;
        summary.add(tally);
        Ok(())
    });
    drop(showing);
    summary.end(start.elapsed(), context);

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
    context: &Context,
) -> Result<Manifest, Error> {
    let mut manifest = Manifest {
        solvers: vec![options.solver.name().into()],
        threads: vec![context.threads()],
        shard: options.shard,
        ..Manifest::begin("solve", task.clone(), sources.describe()?, &options.read)
    };
    manifest.note_option("--format", Some(format.name()));
    manifest.note_option("--keep-columns", options.keep_columns.then_some("true"));
    Ok(manifest)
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
            let length = earlier.rows.length;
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
