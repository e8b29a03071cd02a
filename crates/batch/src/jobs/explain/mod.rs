//! Explains every record of the inputs step by step. Steps are written as they are made, so a
//! long search takes no memory.

mod frame;
mod json;
mod options;
mod text;

use std::fmt;

use frame::{Ending, Opening, StepCounts, Style};
use ninefold_core::{Grid, Logic};
pub use options::{Candidates, Format, Options};

use crate::{
    Error, Runner, account::Account, input::Input, output::Output, runner::Context,
    solving::TaskRecord, sources::Sources,
};

/// Text is handed to the output when there is this much, and at the end of each puzzle.
const BUFFER_BYTES: usize = 16 << 10;

/// The records that were not explained to the end. It displays as a warning for each.
#[derive(Clone, Debug)]
pub struct Summary {
    account: Account,
}

impl Summary {
    /// Whether the run came to its end, and every record was a puzzle and was explained in full.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean()
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names records and tells of an interruption, which is all of it.
    pub fn warnings(&self) -> impl fmt::Display {
        self
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.account.problems)?;
        match self.account.draft() {
            Some(draft) => writeln!(f, "Interrupted; the steps so far are in {draft}"),
            None => Ok(()),
        }
    }
}

/// Explains each record in turn.
pub fn explain(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let mut account = Account::begin(options.output.as_deref(), context);
    let sources = Sources::open(inputs, &options.read, context)?;
    let mut writer = Writer {
        options,
        context,
        style: match options.format {
            Format::Text => Box::new(text::Text::default()),
            Format::Json => Box::new(json::Json),
        },
        buffer: Vec::new(),
        output: Output::create(options.output.as_deref(), inputs, &context.progress)?,
    };
    sources.for_each_record(|source, record| {
        if let Some(opening) = Opening::new(source, record, options, context)
            && let Some(cause) = writer.explain(&opening)?.problem()
        {
            account.problems.add(|| opening.place(), cause);
        }
        Ok(())
    })?;
    account.end(writer.output, context)?;
    Ok(Summary { account })
}

struct Writer<'a> {
    options: &'a Options,
    context: &'a Context,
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
        let outcome = logic.explain(puzzle, &task.to_task(&self.context.cancel), |step| {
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
