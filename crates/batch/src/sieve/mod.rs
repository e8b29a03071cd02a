//! Writes inputs again without some of their records: the work of `dedupe` and `clean`.

mod classes;
mod job;
mod rejection;
mod sink;
mod splice;
mod summary;

use std::path::{self, Path};

use job::{SieveJob, Wanted};
pub(crate) use rejection::{Inspector, NoInspection, Rejection};
use sink::{DROPPED_COLUMNS, Sink};
use splice::Splicer;
pub use summary::Summary;

use crate::{
    Error,
    account::Account,
    input::{Input, InputFormat, ReadOptions},
    output::{Output, is_ordinary_file, text_row},
    pipeline::{self, recount},
    runner::Context,
    sources::{Source, Sources},
    text::printable,
};

pub(crate) struct Settings<'a> {
    pub(crate) read: ReadOptions,
    pub(crate) against: &'a [Input],
    pub(crate) against_column: Option<&'a str>,
    pub(crate) keeps_duplicates: bool,
    pub(crate) lines: bool,
    pub(crate) output: Option<&'a Path>,
    pub(crate) dropped: Option<&'a Path>,
}

/// Keeps the records that pass the inspector, and are neither duplicates of such nor leaks.
pub(crate) fn sift<I: Inspector>(
    inputs: &[Input],
    settings: &Settings<'_>,
    inspector: impl FnOnce(&[Source]) -> Result<I, Error>,
    context: &Context,
) -> Result<Summary, Error> {
    let mut account = Account::begin(settings.output, context);
    let all_inputs = [inputs, settings.against].concat();
    refuse_overlaps(&all_inputs, settings)?;
    let mut sources = Sources::open(inputs, &settings.read, context)?;
    let mut against = open_against(settings, context)?;
    account.add_sources(&[sources.list(), against.list()].concat());
    // An input that was interrupted while it was opened has no columns to find.
    let inspector = inspector(if context.is_cancelled() { &[] } else { sources.list() })?;
    let first = sources.list().first().filter(|_| !settings.lines);
    if let Some(first) = first {
        sources.list()[1..].iter().try_for_each(|other| refuse_joining(first, other))?;
    }
    let create = |path| Output::create_csv(Some(path), &all_inputs, &context.progress);
    let mut dropped = settings.dropped.map(create).transpose()?;
    let mut output = Output::create(settings.output, &all_inputs, &context.progress)?;

    let splicer = Splicer::new(first.map(|first| &first.layout));
    let summary = Summary::new(account, inspector.description(), settings.keeps_duplicates);
    let mut sink = Sink::new(against.list(), sources.list(), splicer, summary);
    sink.dropped = dropped.is_some().then(|| text_row(DROPPED_COLUMNS));
    let mut flush = |sink: &mut Sink, is_end| {
        if let (Some(file), Some(rows)) = (&mut dropped, &mut sink.dropped) {
            file.write(&std::mem::take(rows))?;
        }
        sink.splicer.flush(is_end, |text| output.write(text))
    };
    let size = sources.size().zip(against.size()).map(|(own, other)| own + other);
    let showing = context.progress.show("puzzle", size);
    let job = SieveJob { wanted: Wanted::Nothing, needs_classes: true, inspector: NoInspection };
    pipeline::run(context, &mut against, &job, |bytes, piece| sink.learn(bytes, piece))?;

    let job = SieveJob {
        wanted: if settings.lines { Wanted::Line } else { Wanted::Text },
        needs_classes: !settings.keeps_duplicates || !settings.against.is_empty(),
        inspector,
    };
    let chunks = recount(&mut sources, |records| records + 1);
    pipeline::run(context, chunks, &job, |bytes, piece| {
        sink.sift(bytes, piece)?;
        flush(&mut sink, false)
    })?;
    flush(&mut sink, true)?;
    drop(showing);
    dropped.map(|file| file.finish(context.is_cancelled())).transpose()?;
    sink.summary.account.end(output, context)?;
    Ok(sink.summary)
}

fn open_against(settings: &Settings<'_>, context: &Context) -> Result<Sources, Error> {
    let read =
        ReadOptions { column: settings.against_column.map(Into::into), ..ReadOptions::default() };
    Sources::open(settings.against, &read, context).map_err(|error| match error {
        Error::Input(error) => error.with_flag("--column", "--against-column").into(),
        error => error,
    })
}

fn refuse_overlaps(inputs: &[Input], settings: &Settings<'_>) -> Result<(), Error> {
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(Error::Refused("standard input can be read only once".into()));
    }
    let file = |path: Option<&Path>| {
        let path = path::absolute(path.filter(|path| is_ordinary_file(path))?).ok()?;
        let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder)
    };
    if file(settings.dropped).is_some_and(|dropped| Some(dropped) == file(settings.output)) {
        return Err(Error::Refused("--dropped and --output name the same file".into()));
    }
    Ok(())
}

fn refuse_joining(first: &Source, other: &Source) -> Result<(), Error> {
    if matches!(first.layout.format(), InputFormat::Json | InputFormat::Xml) {
        return Err(Error::Refused(format!(
            "{} is a document, which other inputs cannot join: --lines writes the puzzles alone",
            printable(first.input.dataset())
        )));
    }
    first.refuse_unlike(other)
}
