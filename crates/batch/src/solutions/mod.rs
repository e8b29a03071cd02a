//! Lists or counts every solution of each puzzle, in constant memory.

use std::{
    fmt,
    io::Write,
    path::PathBuf,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use ninefold_core::{Grid, Solutions};

use crate::{
    Error, Runner,
    error::shown,
    input::{Input, ReadOptions},
    output::Output,
    pipeline::Chunk,
    problems::Problems,
    sources::{Batch, Sources},
    text::{counted, duration},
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

/// What cut a search short.
#[derive(Clone, Copy)]
enum Stop {
    Limit,
    Interrupted,
    OutputClosed,
}

/// The number of solutions and the time. It displays as ended lines for a terminal.
#[derive(Default)]
pub struct Summary {
    puzzles: u64,
    solutions: u64,
    stop: Option<Stop>,
    elapsed: Duration,
    problems: Problems,
    draft: Option<PathBuf>,
}

/// Goes through the records in turn. Listing uses one thread, so that its order is always the
/// same; counting uses them all.
pub fn solutions(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let sources = Sources::open(inputs, &options.read, runner)?;
    let mut output = Output::create(options.output.as_deref(), inputs, runner)?;
    let (start, mut summary) = (Instant::now(), Summary::default());
    let showing = runner.progress.show("solution", None);
    match write_all(sources, options, runner, &mut output, &mut summary) {
        Err(Error::OutputClosed) => summary.stop = Some(Stop::OutputClosed),
        result => result?,
    }
    summary.elapsed = start.elapsed();
    drop(showing);
    if runner.is_cancelled() {
        summary.stop = Some(Stop::Interrupted);
    }
    summary.draft = output.finish(runner)?;
    Ok(summary)
}

fn write_all(
    sources: Sources,
    options: &Options,
    runner: &Runner,
    output: &mut Output,
    summary: &mut Summary,
) -> Result<(), Error> {
    let list = sources.list().to_vec();
    let limit = options.limit.unwrap_or(u64::MAX);
    for chunk in sources {
        let Batch { source, records } = chunk?.unpack().items;
        for record in records.iter().take_while(|_| !runner.is_cancelled()) {
            if options.format != Format::Count && summary.puzzles + summary.problems.count() > 0 {
                output.write(b"\n")?;
            }
            let puzzle = match record.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    summary.problems.add(|| list[source].place(record.line()), cause);
                    output.write(b"malformed\n")?;
                    continue;
                }
            };
            // Looking for one more than the limit tells an exact count from a bound.
            let tally = Tally { found: AtomicU64::new(0), limit, runner };
            let written = match options.format {
                Format::Count => output.write(format!("{}\n", tally.count(puzzle)).as_bytes()),
                format => tally.list(puzzle, format, output),
            };
            summary.puzzles += 1;
            summary.solutions += tally.within_limit();
            summary.stop = summary.stop.or(tally.is_past_limit().then_some(Stop::Limit));
            written?;
        }
    }
    Ok(())
}

/// The solutions of one puzzle so far.
struct Tally<'a> {
    found: AtomicU64,
    limit: u64,
    runner: &'a Runner,
}

impl Tally<'_> {
    fn add(&self, solutions: u64) {
        self.found.fetch_add(solutions, Relaxed);
        self.runner.progress.advance(solutions, 0);
    }

    fn within_limit(&self) -> u64 {
        self.found.load(Relaxed).min(self.limit)
    }

    fn is_past_limit(&self) -> bool {
        self.found.load(Relaxed) > self.limit
    }

    fn wants_more_of(&self, search: &Solutions) -> bool {
        !search.is_exhausted() && !self.is_past_limit() && !self.runner.is_cancelled()
    }

    fn list(&self, puzzle: &Grid, format: Format, output: &mut Output) -> Result<(), Error> {
        let (mut search, mut text) = (Solutions::new(puzzle), Vec::new());
        while self.wants_more_of(&search) {
            let (room, mut found) = (self.limit - self.within_limit(), 0);
            text.clear();
            search.visit_some(|solution| {
                found += 1;
                match format {
                    _ if found > room => {}
                    Format::Grid => _ = writeln!(text, "{solution:#}"),
                    _ => text.extend(solution.to_ascii().iter().chain(b"\n")),
                }
            });
            self.add(found);
            output.write(&text)?;
        }
        Ok(())
    }

    fn count(&self, puzzle: &Grid) -> u64 {
        let mut search = Solutions::new(puzzle);
        // Most puzzles end here, sooner than a thread could be woken.
        self.add(search.count_some());
        if self.wants_more_of(&search) {
            let idle = AtomicUsize::new(self.runner.threads() - 1);
            self.runner.pool.scope(|scope| self.count_and_share(search, &idle, scope));
        }
        self.within_limit()
    }

    fn count_and_share<'s>(
        &'s self,
        mut search: Solutions,
        idle: &'s AtomicUsize,
        scope: &rayon::Scope<'s>,
    ) {
        while self.wants_more_of(&search) {
            if idle.fetch_update(Relaxed, Relaxed, |threads| threads.checked_sub(1)).is_ok() {
                match search.split() {
                    Some(part) => scope.spawn(move |scope| self.count_and_share(part, idle, scope)),
                    None => _ = idle.fetch_add(1, Relaxed),
                }
            }
            self.add(search.count_some());
        }
        idle.fetch_add(1, Relaxed);
    }
}

impl Summary {
    /// Whether every record was a puzzle.
    pub fn all_were_puzzles(&self) -> bool {
        self.problems.count() == 0
    }

    /// The part of the display that names bad records, and says if the count is a lower bound.
    pub fn warnings(&self) -> impl fmt::Display {
        let stop = self.stop.map(|stop| match stop {
            Stop::Limit => "Stopped at the limit",
            Stop::Interrupted => "Interrupted",
            Stop::OutputClosed => "The output was closed",
        });
        let stop = stop.map(|cause| format!("{cause}: the count is a lower bound\n"));
        let draft =
            self.draft.as_ref().map(|path| format!("What was found is in {}\n", shown(path)));
        format!("{}{}{}", self.problems, stop.unwrap_or_default(), draft.unwrap_or_default())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.stop.is_some() { "At least " } else { "" };
        write!(f, "{}{bound}{}", self.warnings(), counted(self.solutions, "solution"))?;
        if self.puzzles != 1 {
            write!(f, " of {}", counted(self.puzzles, "puzzle"))?;
        }
        writeln!(f, " in {}", duration(self.elapsed.as_nanos() as f64))
    }
}
