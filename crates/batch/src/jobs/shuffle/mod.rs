//! Writes uniformly random equivalents of each puzzle.

mod rewrite;

use std::{fmt, num::NonZeroU32, path::PathBuf};

use ninefold_core::{Random, Transform};
use rewrite::Form;

use crate::{
    Error, Runner,
    account::{Account, Problems},
    input::{Input, ReadOptions},
    output::Output,
    pipeline::{self, Claim, Job, recount},
    sources::{Batch, Source, Sources},
    text::counted,
};

/// A piece of work ends at this many bytes, so that memory does not grow with the copies.
const PIECE_BYTES: usize = 1 << 20;

/// The settings of [`shuffle`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// With the input and the number of copies, it fixes the output.
    pub seed: u64,
    /// How many equivalents each puzzle gets.
    pub copies: NonZeroU32,
    /// Whether to write bare puzzles, one a line, even for a table.
    pub lines: bool,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

impl Options {
    /// One copy of each puzzle, to standard output.
    pub fn new(seed: u64) -> Self {
        let read = ReadOptions::default();
        Self { seed, copies: NonZeroU32::MIN, lines: false, read, output: None }
    }
}

/// Writes the copies in input order. A table stays a table, JSON objects become JSON Lines, and
/// every other grid in such a record gets its puzzle's transformation.
pub fn shuffle(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let mut account = Account::begin(options.output.as_deref(), context);
    let mut read = options.read.clone();
    read.whole_table_rows = !options.lines;
    let mut sources = Sources::open(inputs, &read, context)?;
    account.add_sources(sources.list());
    let form = if options.lines { Form::Lines } else { Form::common_to(sources.list())? };
    let mut output = Output::create(options.output.as_deref(), inputs, &context.progress)?;
    output.write(form.header())?;

    let copies = options.copies.get() as usize;
    let job = ShuffleJob { seed: options.seed, copies, form, sources: sources.list().into() };
    let showing = context.progress.show("puzzle", sources.size());
    let (chunks, mut written) = (recount(&mut sources, |records| records * copies), 0);
    pipeline::run(context, chunks, &job, |rows, (count, problems)| {
        written += count;
        account.problems.append(problems);
        output.write(rows)
    })?;
    drop(showing);
    account.end(output, context)?;
    Ok(Summary { account, written })
}

struct ShuffleJob {
    seed: u64,
    copies: usize,
    form: Form,
    sources: Vec<Source>,
}

impl Job<Batch> for ShuffleJob {
    type Worker = ();
    /// The puzzles written, and the records left out.
    type Note = (u64, Problems);

    fn worker(&self) {}

    fn work(
        &self,
        (): &mut (),
        batch: &Batch,
        claim: &mut Claim<'_>,
        output: &mut Vec<u8>,
    ) -> Self::Note {
        let (source, (mut written, mut problems)) =
            (&self.sources[batch.source], Self::Note::default());
        while output.len() < PIECE_BYTES
            && let Some(item) = claim.next()
        {
            let (record, length) = (batch.records.get(item / self.copies), output.len());
            let transform =
                Transform::random(&mut Random::new(self.seed, claim.base() + item as u64));
            match self.form.write(record, &source.layout, &transform, output) {
                Ok(()) => written += 1,
                Err(cause) if item % self.copies == 0 => {
                    output.truncate(length);
                    problems.add(|| source.place(record.line()), &cause);
                }
                Err(_) => output.truncate(length),
            }
        }
        claim.vouch(claim.taken().len());
        (written, problems)
    }
}

/// The counts of a shuffle. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    account: Account,
    written: u64,
}

impl Summary {
    /// Whether the run came to its end, and no record was malformed.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean()
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names malformed records.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.account.problems
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.account.write_opening(f, "Made", self.written, "puzzle")?;
        if let count @ 1.. = self.account.problems.count() {
            writeln!(f, "Left out {}", counted(count, "malformed record"))?;
        }
        self.account.write_closing(f, self.written, "puzzle")
    }
}
