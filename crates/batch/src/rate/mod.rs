//! Rates every record of the inputs: its class, its hardest technique and its effort figure.

mod job;
mod summary;

use std::{path::PathBuf, time::Duration};

use job::RateJob;
pub use summary::Summary;

use crate::{
    Error, Runner,
    account::Account,
    csv_row::text_row,
    input::{Input, ReadOptions},
    manifest::TaskRecord,
    output::Output,
    pipeline,
    sources::Sources,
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
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// Writes a CSV row for each record, in input order.
pub fn rate(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let mut account = Account::begin(options.output.as_deref(), runner);
    let mut sources = Sources::open(inputs, &options.read, runner)?;
    let mut output = Output::create(options.output.as_deref(), inputs, runner)?;
    output.write(&text_row(COLUMNS))?;

    let task = TaskRecord::new(2, options.timeout, options.max_guesses);
    let job = RateJob::new(task, sources.list(), runner);
    let mut tally = summary::Tally::default();
    let showing = runner.progress.show("puzzle", sources.size());
    pipeline::run(runner, &mut sources, &job, |rows, later| {
        output.write(rows)?;
        tally.append(later);
        Ok(())
    })?;
    drop(showing);
    account.end(output, runner)?;
    Ok(Summary::new(account, tally))
}
