//! Lists or counts every solution of each puzzle, in constant memory.

mod summary;
mod tally;

use std::path::PathBuf;

pub use summary::Summary;
use tally::Tally;

use crate::{
    Error, Runner,
    account::Account,
    input::{Input, ReadOptions},
    output::Output,
    sources::Sources,
};

/// What is written for a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each solution on a line. An empty line stands between two puzzles.
    #[default]
    Lines,
    /// Each solution drawn.
    Grid,
    /// One line with the number of solutions.
    Count,
}

/// The settings of [`solutions`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What is written.
    pub format: Format,
    /// The most solutions to list or count for one puzzle.
    pub limit: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// Goes through the records in turn. Listing uses one thread, so that its order is always the
/// same; counting uses them all.
pub fn solutions(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let sources = Sources::open(inputs, &options.read, runner)?;
    let mut output = Output::create(options.output.as_deref(), inputs, runner)?;
    let mut summary = Summary::new(Account::begin(options.output.as_deref(), runner));
    let showing = runner.progress.show("solution", None);
    match write_all(sources, options, runner, &mut output, &mut summary) {
        Err(Error::OutputClosed) => summary.output_closed = true,
        result => result?,
    }
    drop(showing);
    summary.account.end(output, runner)?;
    Ok(summary)
}

fn write_all(
    sources: Sources,
    options: &Options,
    runner: &Runner,
    output: &mut Output,
    summary: &mut Summary,
) -> Result<(), Error> {
    sources.for_each_record(|source, record| {
        let problems = &mut summary.account.problems;
        if options.format != Format::Count && summary.puzzles + problems.count() > 0 {
            output.write(b"\n")?;
        }
        let puzzle = match record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                problems.add(|| source.place(record.line()), cause);
                return output.write(b"malformed\n");
            }
        };
        let tally = Tally::new(options.limit.unwrap_or(u64::MAX), runner);
        let written = match options.format {
            Format::Count => output.write(format!("{}\n", tally.count(puzzle)).as_bytes()),
            format => tally.list(puzzle, format, output),
        };
        summary.puzzles += 1;
        summary.solutions += tally.within_limit();
        summary.passed_limit |= tally.is_past_limit();
        written
    })
}
