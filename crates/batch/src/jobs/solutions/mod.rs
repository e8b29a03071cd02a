//! Lists or counts every solution of each puzzle, in constant memory.

mod search;

use std::{fmt, path::PathBuf};

use ninefold_formats::{Carry, Input};
use ninefold_results::{Content, Output};
use ninefold_text::{counted, shown};

use self::search::Enumeration;
use crate::{
    Error, ErrorKind, RunSummary, Runner,
    driver::{Batch, Run, job_summary},
    input::ReadOptions,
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
    let context = &runner.context();
    let request = options.read.request(Carry::Nothing);
    let mut run = Run::open("solutions", inputs, request, options.output.as_deref(), context)?;
    run.content = if options.format == Format::Grid { Content::Text } else { Content::Lines };
    let (mut output, mut found) = (run.create()?, Found::default());
    let showing = context.progress.show("solution", None);
    match write_all(&mut run, options, &mut output, &mut found) {
        Err(Error { kind: ErrorKind::OutputClosed, .. }) => {
            found.stop = Some("The output was closed")
        }
        result => result?,
    }
    drop(showing);
    let mut run_summary = run.finish(output)?;
    found.stop = run_summary.was_interrupted().then_some("Interrupted").or(found.stop);
    run_summary
        .notes
        .extend(found.stop.map(|cause| format!("{cause}: the count is a lower bound\n")));
    run_summary.notes.extend(
        run_summary.draft.as_deref().map(|it| format!("What was found is in {}\n", shown(it))),
    );
    Ok(Summary { run_summary, found })
}

/// The driver shares records among the threads. Here they all search one puzzle.
fn write_all(
    run: &mut Run<'_>,
    options: &Options,
    output: &mut Output,
    found: &mut Found,
) -> Result<(), Error> {
    let context = run.context;
    for chunk in &mut run.sources {
        let batch = chunk?.parse()?;
        run.run_summary.note_doubts(&batch);
        let Batch { source, records, first } = batch;
        for (record, ordinal) in records.iter().zip(first..).take_while(|_| !context.is_cancelled())
        {
            if options.format != Format::Count && ordinal > 0 {
                context.write(output, b"\n")?;
            }
            let puzzle = match record.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    run.run_summary.problems.add(|| source.place(record.line()), cause);
                    context.write(output, b"malformed\n")?;
                    continue;
                }
            };
            let search = Enumeration::new(options.limit.unwrap_or(u64::MAX), context);
            let written = if options.format == Format::Count {
                search.count(puzzle);
                context.write(output, format!("{}\n", search.within_limit()).as_bytes())
            } else {
                search.list(puzzle, options.format, output)
            };
            found.puzzles += 1;
            found.solutions += search.within_limit();
            found.stop = found.stop.or(search.is_past_limit().then_some("Stopped at the limit"));
            written?;
        }
    }
    Ok(())
}

#[derive(Clone, Debug, Default)]
struct Found {
    puzzles: u64,
    solutions: u64,
    /// What cut a search short.
    stop: Option<&'static str>,
}

/// The number of solutions and the time. It displays as ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
    found: Found,
}

job_summary!(", and no record was malformed");

impl Summary {
    /// The puzzles that were searched.
    pub fn puzzles(&self) -> u64 {
        self.found.puzzles
    }

    /// Their solutions. After an interruption or at the limit, there may be more.
    pub fn solutions(&self) -> u64 {
        self.found.solutions
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.found.stop.is_some() { "At least " } else { "" };
        write!(f, "{}{bound}{}", self.warnings(), counted(self.solutions(), "solution"))?;
        if self.puzzles() != 1 {
            write!(f, " of {}", counted(self.puzzles(), "puzzle"))?;
        }
        writeln!(f, " in {}", self.run_summary.time())
    }
}
