//! Writes random equivalents of each puzzle.

use std::{fmt, num::NonZeroU32, path::PathBuf};

use ninefold_core::Random;
use ninefold_formats::{Carry, Copies, Form, Input, Refusal, has_loose_grids};
use ninefold_text::{counted, printable};

use crate::{
    Error, Remedy, RunSummary, Runner,
    driver::{Item, Piece, RecordWriter, Run, Settings, form_of, job_summary},
    input::ReadOptions,
};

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
/// every other grid in such a record gets its puzzle's transformation. A field that cannot get it
/// ends the run with an error.
pub fn shuffle(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let (context, output) = (&runner.context(), options.output.as_deref());
    let carry = if options.lines { Carry::Nothing } else { Carry::All };
    let mut run = Run::open("shuffle", inputs, options.read.request(carry), output, context)?;
    let (copies, sources) = (options.copies.get(), run.sources.list().to_vec());
    run.settings = Settings { copies: copies as usize, ..Settings::without_solving() };
    let are_bare = !sources.iter().any(|it| it.plan.has_more_than_puzzles());
    let form = form_of(inputs, output, options.lines || are_bare);
    let mut writer = RecordWriter::create(&mut run, form, &sources, true)?;
    let mut written = 0;
    run.process(
        |item, _, piece: &mut Piece<Made>| {
            let random = &mut random_for(options.seed, item);
            match piece.data.copies.transform(item.record, form, random, &mut piece.text) {
                Ok(()) => piece.data.count += 1,
                Err(Refusal::Damaged(cause)) => piece.report_problem(item, item.ordinal.is_multiple_of(copies.into()).then_some(&cause)),
                Err(Refusal::Unfit(cause)) => {
                    piece.data.refusal.get_or_insert_with(|| format!("{}: {cause}", item.source().place(item.record.line())));
                }
            }
        },
        |Piece { batch, first, text, data, .. }| {
            if !options.lines && *first == 0 && has_loose_grids(&batch.records) {
                let cause = "has grids apart from their puzzles, such as a list of solutions, which would be lost";
                return Err(Remedy::PuzzlesAlone.of(batch.source.error(cause)));
            }
            data.refusal.take().map_or(Ok(()), |cause| Err(Remedy::PuzzlesAlone.of(Error::refused(printable(&cause)))))?;
            written += data.count;
            writer.write(batch, &mut data.copies, text)
        },
    )?;
    let mut run_summary = run.finish(writer.end()?)?;
    if written == 0 && form != Form::Puzzles && run_summary.problems.count() > 0 {
        run_summary.remedies.insert(Remedy::PuzzlesAlone);
    }
    Ok(Summary { run_summary, written })
}

/// What a worker has made of some records.
#[derive(Default)]
struct Made {
    count: u64,
    copies: Copies,
    /// Why the first record that had an unfit field cannot be transformed.
    refusal: Option<String>,
}

/// The numbers that settle a copy's transformation.
pub(crate) fn random_for(seed: u64, copy: Item<'_>) -> Random {
    Random::new(seed, copy.ordinal)
}

/// The counts of a shuffle. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
    written: u64,
}

impl Summary {
    /// The number of puzzles written.
    pub fn puzzles(&self) -> u64 {
        self.written
    }
}

job_summary!(", and no record was malformed");

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run_summary.write_opening(f, "Made", self.written, "puzzle")?;
        if let count @ 1.. = self.run_summary.problems.count() {
            writeln!(f, "Left out {}", counted(count, "malformed record"))?;
        }
        self.run_summary.write_closing(f, self.written, "puzzle")
    }
}
