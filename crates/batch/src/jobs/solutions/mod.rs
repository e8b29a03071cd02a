//! Lists or counts every solution of each puzzle, in constant memory.

mod options;
mod summary;
mod tally;

pub use options::{Format, Options};
pub use summary::Summary;
use tally::Tally;

use crate::{
    Error, Runner, account::Account, input::Input, output::Output, runner::Context,
    sources::Sources,
};

/// Goes through the records in turn. Listing uses one thread, so that its order is always the
/// same; counting uses them all.
pub fn solutions(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let sources = Sources::open(inputs, &options.read, context)?;
    let mut output = Output::create(options.output.as_deref(), inputs, &context.progress)?;
    let mut summary = Summary::new(Account::begin(options.output.as_deref(), context));
    let showing = context.progress.show("solution", None);
    match write_all(sources, options, context, &mut output, &mut summary) {
        Err(Error::OutputClosed) => summary.output_closed = true,
        result => result?,
    }
    drop(showing);
    summary.account.end(output, context)?;
    Ok(summary)
}

fn write_all(
    sources: Sources,
    options: &Options,
    context: &Context,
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
        let tally = Tally::new(options.limit.unwrap_or(u64::MAX), context);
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
