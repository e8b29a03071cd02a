//! Explains every record of the inputs step by step. Steps are written as they are made, so a
//! long search takes no memory.

mod account;
mod json;
mod text;

use std::{fmt, path::PathBuf, time::Duration};

use account::{Ending, Opening, StepCounts};
use ninefold_core::{Grid, Logic, Step, Technique, Techniques};

use crate::{
    Error, Runner,
    error::shown,
    input::{Input, ReadOptions},
    manifest::TaskRecord,
    output::Output,
    pipeline::Chunk,
    problems::Problems,
    sources::{Batch, Sources},
};

/// Text is handed to the output when there is this much, and at the end of each puzzle.
const BUFFER_BYTES: usize = 16 << 10;

/// How an explanation is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A sentence for each step.
    Text,
    /// One JSON object for each record, on a line of its own.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Json];

    /// The word after `--format`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
        }
    }
}

/// The steps before which the candidates are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Candidates {
    /// Every step.
    All,
    /// Every step but the singles.
    Stuck,
}

impl Candidates {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::All, Self::Stuck];

    /// The word after `--candidates=`.
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Stuck => "stuck",
        }
    }

    fn are_shown_for(self, step: &Step) -> bool {
        self == Self::All || step.technique().is_none_or(|used| used > Technique::HiddenSingle)
    }
}

/// The settings of [`explain`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The techniques to reason with.
    pub techniques: Techniques,
    /// How the steps are written.
    pub format: Format,
    /// Where to show the candidates, if anywhere.
    pub candidates: Option<Candidates>,
    /// The time budget of one explanation, writing included.
    pub timeout: Option<Duration>,
    /// The guess budget of one explanation.
    pub max_guesses: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// Every technique and no budget, as text on standard output.
impl Default for Options {
    fn default() -> Self {
        Self {
            techniques: Techniques::ALL,
            format: Format::Text,
            candidates: None,
            timeout: None,
            max_guesses: None,
            read: ReadOptions::default(),
            output: None,
        }
    }
}

/// The records that were not explained to the end. It displays as a warning for each.
pub struct Summary {
    problems: Problems,
    /// The unfinished file of an interrupted run.
    draft: Option<PathBuf>,
}

impl Summary {
    /// Whether every record was a puzzle, and was explained to the end.
    pub fn is_complete(&self) -> bool {
        self.problems.count() == 0
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problems.fmt(f)?;
        self.draft.iter().try_for_each(|path| {
            writeln!(f, "Interrupted; the steps so far are in {}", shown(path))
        })
    }
}

/// One way to write an explanation.
trait Style {
    fn begin(&mut self, opening: &Opening<'_>, out: &mut Vec<u8>);
    fn step(&mut self, step: &Step, with_candidates: bool, out: &mut Vec<u8>);
    fn end(&mut self, ending: &Ending, out: &mut Vec<u8>);
}

/// Explains each record in turn.
pub fn explain(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let sources = Sources::open(inputs, &options.read, runner)?;
    let list = sources.list().to_vec();
    let mut writer = Writer {
        options,
        runner,
        style: match options.format {
            Format::Text => Box::new(text::Text::default()),
            Format::Json => Box::new(json::Json),
        },
        buffer: Vec::new(),
        output: Output::create(options.output.as_deref(), inputs, runner)?,
    };
    let mut problems = Problems::default();
    for chunk in sources {
        let Batch { source, records } = chunk?.unpack().items;
        for record in records.iter() {
            let Some(opening) = Opening::new(&list[source], record, options, runner) else { break };
            if let Some(cause) = writer.explain(&opening)?.problem() {
                problems.add(|| opening.place(), cause);
            }
        }
    }
    Ok(Summary { problems, draft: writer.output.finish(runner)? })
}

struct Writer<'a> {
    options: &'a Options,
    runner: &'a Runner,
    style: Box<dyn Style>,
    buffer: Vec<u8>,
    output: Output,
}

impl Writer<'_> {
    fn explain(&mut self, opening: &Opening<'_>) -> Result<Ending, Error> {
        self.style.begin(opening, &mut self.buffer);
        let ending = match opening.puzzle() {
            Some(puzzle) => self.steps(puzzle)?,
            None => Ending::default(),
        };
        let ending = ending.after(opening);
        self.style.end(&ending, &mut self.buffer);
        self.flush().map(|()| ending)
    }

    fn steps(&mut self, puzzle: &Grid) -> Result<Ending, Error> {
        let &Options { techniques, candidates, timeout, max_guesses, .. } = self.options;
        let (logic, task) = (Logic::from(techniques), TaskRecord::new(1, timeout, max_guesses));
        let mut counts = StepCounts::default();
        let outcome = logic.explain(puzzle, &task.to_task(self.runner.cancel), |step| {
            counts.add(step);
            let with_candidates = candidates.is_some_and(|when| when.are_shown_for(step));
            self.style.step(step, with_candidates, &mut self.buffer);
            if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
        })?;
        Ok(Ending::new(puzzle, logic, &outcome, counts))
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.output.write(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
