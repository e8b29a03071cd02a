//! Scores the answers that stand beside the puzzles of a table.

mod job;
mod options;
mod plan;
mod score;
mod summary;

use job::CheckJob;
pub use options::{Grouping, Options};
use plan::Plan;
pub use summary::Summary;

use crate::{
    Error, Runner,
    account::Account,
    input::{Input, ReadOptions},
    output::{Output, text_row},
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

/// Writes a CSV row with a verdict for each record, in input order.
pub fn check(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let mut account = Account::begin(options.output.as_deref(), context);
    let answer_column = options.answer_column.clone();
    let read = ReadOptions { whole_rows: true, answer_column, ..options.read.clone() };
    let mut sources = Sources::open(inputs, &read, context)?;
    account.add_sources(sources.list());
    let plans = sources.list().iter().map(|source| Plan::new(source, options));
    // An input that was interrupted while it was opened has no columns to find.
    let plans =
        if context.is_cancelled() { Vec::new() } else { plans.collect::<Result<_, _>>()? };
    let mut summary = Summary::new(account, &plans);
    let mut output = Output::create_csv(options.output.as_deref(), inputs, &context.progress)?;
    output.write(&text_row(COLUMNS))?;

    let showing = context.progress.show("puzzle", sources.size());
    pipeline::run(context, &mut sources, &CheckJob::new(plans, context), |rows, tally| {
        summary.add(tally);
        output.write(rows)
    })?;
    drop(showing);
    summary.account.end(output, context)?;
    Ok(summary)
}
