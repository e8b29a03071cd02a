//! Rates every record of the inputs: its class, its hardest technique and its effort figure.

mod job;
mod summary;

use std::{path::PathBuf, time::Duration};

use job::RateJob;
pub use summary::Summary;

use crate::{
    Error, Runner,
    account::Account,
    input::{Input, ReadOptions},
    output::{Output, text_row},
    pipeline,
    solving::TaskRecord,
    sources::{KeptColumns, Sources},
};

const COLUMNS: [&str; 10] = [
    "dataset",
    "line",
    "id",
    "status",
    "clues",
    "puzzle",
    "difficulty",
    "hardest_technique",
    "effort",
    "error",
];

/// The settings of [`rate`]. The default has no budget and writes to standard output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The time budget for a puzzle's status, and again for its effort figure.
    pub timeout: Option<Duration>,
    /// The guess budget for a puzzle's status, and again for its effort figure.
    pub max_guesses: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// Whether the input's other columns follow ours.
    pub keep_columns: bool,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// Writes a CSV row for each record, in input order.
pub fn rate(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let mut account = Account::begin(options.output.as_deref(), context);
    let read = ReadOptions { keep_columns: options.keep_columns, ..options.read.clone() };
    let mut sources = Sources::open(inputs, &read, context)?;
    account.add_sources(sources.list());
    let mut output = Output::create_csv(options.output.as_deref(), inputs, &context.progress)?;
    let kept = KeptColumns::new(sources.list(), &COLUMNS);
    output.write(&text_row(COLUMNS.into_iter().chain(kept.names())))?;

    let task = TaskRecord::new(2, options.timeout, options.max_guesses);
    let job = RateJob::new(task, sources.list(), kept, context);
    let mut tally = summary::Tally::default();
    let showing = context.progress.show("puzzle", sources.size());
    pipeline::run(context, &mut sources, &job, |rows, later| {
        output.write(rows)?;
        tally.append(later);
        Ok(())
    })?;
    drop(showing);
    account.end(output, context)?;
    Ok(Summary::new(account, tally))
}
