//! Scores the answers that stand beside the puzzles of a table.

mod job;
mod plan;
mod score;
mod summary;

use std::path::PathBuf;

use job::CheckJob;
use plan::Plan;
pub use summary::Summary;

use crate::{
    Error, Runner,
    account::Account,
    csv_row::text_row,
    input::{Input, ReadOptions},
    output::Output,
    pipeline,
    sources::Sources,
};

const COLUMNS: [&str; 11] = [
    "dataset",
    "line",
    "id",
    "verdict",
    "cell",
    "blanks",
    "blanks_correct",
    "group",
    "puzzle",
    "answer",
    "error",
];

/// What the accuracy is broken down by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The values of a column, given by name or by number from 1. If no column is named
    /// `difficulty`, that name means [`Difficulty`](Self::Difficulty).
    Column(String),
    /// The puzzle's difficulty class.
    Difficulty,
}

/// The settings of [`check`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The answer's column, by name or by number from 1, in place of the detected one.
    pub answer_column: Option<String>,
    /// A breakdown for the summary.
    pub by: Option<Grouping>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// Writes a CSV row with a verdict for each record, in input order.
pub fn check(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let mut account = Account::begin(options.output.as_deref(), runner);
    let answer_column = options.answer_column.clone();
    let read = ReadOptions { whole_rows: true, answer_column, ..options.read.clone() };
    let mut sources = Sources::open(inputs, &read, runner)?;
    account.add_sources(sources.list());
    let plans = sources.list().iter().map(|source| Plan::new(source, options));
    // An input that was interrupted while it was opened has no columns to find.
    let plans = if runner.is_cancelled() { Vec::new() } else { plans.collect::<Result<_, _>>()? };
    let mut summary = Summary::new(account, &plans);
    let mut output = Output::create(options.output.as_deref(), inputs, runner)?;
    output.write(&text_row(COLUMNS))?;

    let showing = runner.progress.show("puzzle", sources.size());
    pipeline::run(runner, &mut sources, &CheckJob::new(plans, runner), |rows, tally| {
        summary.add(tally);
        output.write(rows)
    })?;
    drop(showing);
    summary.account.end(output, runner)?;
    Ok(summary)
}
