//! Keeps the first record of each class of equivalent puzzles.

mod classes;
mod job;
mod sieve;
mod splice;
mod summary;

use std::path::{self, PathBuf};

use job::Wanted;
use sieve::{MATCH_COLUMNS, Sieve};
use splice::Splicer;
pub use summary::Summary;

use crate::{
    Error, Runner,
    account::Account,
    input::{Input, InputFormat, ReadOptions},
    output::{Output, is_ordinary_file, text_row},
    pipeline::{self, recount},
    runner::Context,
    sources::{Source, Sources},
    text::printable,
};

/// The settings of [`dedupe`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Puzzles equivalent to one of these are dropped too.
    pub against: Vec<Input>,
    /// The puzzle's column in `against`.
    pub against_column: Option<String>,
    /// A CSV file to write, with a row for each record that is dropped.
    pub matches: Option<PathBuf>,
    /// Whether to write bare puzzles, one a line, in place of the records.
    pub lines: bool,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// Writes the inputs again in their own layout, without duplicates, leaks and malformed records.
pub fn dedupe(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let mut account = Account::begin(options.output.as_deref(), context);
    let all_inputs = [inputs, &options.against].concat();
    refuse_overlaps(&all_inputs, options)?;
    let mut sources = Sources::open(inputs, &options.read, context)?;
    let mut against = open_against(options, context)?;
    account.add_sources(&[sources.list(), against.list()].concat());
    let first = sources.list().first().filter(|_| !options.lines);
    if let Some(first) = first {
        sources.list()[1..].iter().try_for_each(|other| refuse_joining(first, other))?;
    }
    let create = |path| Output::create(path, &all_inputs, context);
    let mut matches = options.matches.as_deref().map(|path| create(Some(path))).transpose()?;
    let mut output = create(options.output.as_deref())?;

    let splicer = Splicer::new(first.map(|first| &first.layout));
    let mut sieve = Sieve::new(against.list(), sources.list(), splicer, Summary::new(account));
    sieve.matches = matches.is_some().then(|| text_row(MATCH_COLUMNS));
    let mut flush = |sieve: &mut Sieve, is_end| {
        if let (Some(file), Some(rows)) = (&mut matches, &mut sieve.matches) {
            file.write(&std::mem::take(rows))?;
        }
        sieve.splicer.flush(is_end, |text| output.write(text))
    };
    let size = sources.size().zip(against.size()).map(|(own, other)| own + other);
    let showing = context.progress.show("puzzle", size);
    pipeline::run(context, &mut against, &Wanted::Nothing, |bytes, piece| {
        sieve.learn(bytes, piece)
    })?;
    let wanted = if options.lines { Wanted::Line } else { Wanted::Text };
    pipeline::run(
        context,
        recount(&mut sources, |records| records + 1),
        &wanted,
        |bytes, piece| {
            sieve.sift(bytes, piece)?;
            flush(&mut sieve, false)
        },
    )?;
    flush(&mut sieve, true)?;
    drop(showing);
    matches.map(|file| file.finish(context)).transpose()?;
    sieve.summary.account.end(output, context)?;
    Ok(sieve.summary)
}

fn open_against(options: &Options, context: &Context) -> Result<Sources, Error> {
    let read = ReadOptions { column: options.against_column.clone(), ..ReadOptions::default() };
    Sources::open(&options.against, &read, context).map_err(|error| match error {
        Error::Input(error) => error.with_flag("--column", "--against-column").into(),
        error => error,
    })
}

fn refuse_overlaps(inputs: &[Input], options: &Options) -> Result<(), Error> {
    if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
        return Err(Error::Refused("standard input can be read only once".into()));
    }
    let file = |path: &Option<PathBuf>| {
        let path = path::absolute(path.as_deref().filter(|path| is_ordinary_file(path))?).ok()?;
        let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder)
    };
    if file(&options.matches).is_some_and(|matches| Some(matches) == file(&options.output)) {
        return Err(Error::Refused("--matches and --output name the same file".into()));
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
