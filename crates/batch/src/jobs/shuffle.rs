//! Writes random equivalents of each puzzle.

use std::{collections::BTreeSet, fmt, num::NonZeroU32, path::PathBuf};

use ninefold_core::Random;
use ninefold_formats::{Carry, Input, Rewriter, changed_values};
use ninefold_text::{counted, unguard_formula};

use crate::{
    Error, Remedy, RunSummary, Runner,
    driver::{Form, Item, Piece, RecordWriter, Run, Settings, job_summary},
    input::ReadOptions,
};

const MOST_NAMED: usize = 10;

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
    let output = options.output.as_deref();
    let form = Form::of(inputs, output, options.lines);
    let carry = form.carry(if options.lines { Carry::Nothing } else { Carry::AllInTables });
    let mut run = Run::open("shuffle", inputs, options.read.request(carry), output, context)?;
    let copies = options.copies.get();
    run.settings = Settings { copies: copies as usize, ..Settings::without_solving() };
    let sources = run.sources.list().to_vec();
    let model = sources
        .first()
        .filter(|_| !options.lines && sources.iter().any(|it| it.plan.has_columns()));
    if let Some(first) = model {
        sources.iter().try_for_each(|other| first.refuse_unlike(other))?;
        if first.input.is_parquet() && first.plan.columns.puzzle.len() > 1 {
            let cause = "Parquet with a column for each cell cannot be shuffled in place";
            return Err(Remedy::PuzzlesAlone.of(first.error(cause)));
        }
    }

    let form = model.map_or(Form::Puzzles, |_| form);
    let rewriter = Rewriter::new(model.map(|first| &*first.plan));
    let (mut writer, table) = RecordWriter::create(&mut run, form, &sources, true)?;
    if form == Form::Layout {
        writer.output.write(&rewriter.header())?;
    }
    let write = |item: Item<'_>, random: &mut Random, piece: &mut Piece<Made>| {
        let (Item { record, .. }, source, start) = (item, item.source(), piece.text.len());
        piece.data.stale.extend(rewriter.write(record, &source.plan, random, &mut piece.text)?);
        if let Some(table) = &table {
            let new = record.with_text(piece.text.split_off(start));
            table.write_with(
                source,
                |at| unguard_formula(new.get(0).field(at)),
                &(),
                &mut piece.text,
            );
        } else if form == Form::Typed {
            let index = (item.ordinal / u64::from(copies) - item.batch.first) as usize;
            piece.data.changes.push((index, changed_values(record, &piece.text[start..])?));
        }
        Ok::<_, String>(())
    };
    let (mut written, mut stale) = (0, BTreeSet::new());
    run.process(
        |item, _, piece: &mut Piece<Made>| {
            let length = piece.text.len();
            match write(item, &mut random_for(options.seed, item), piece) {
                Ok(()) => piece.data.count += 1,
                Err(cause) => {
                    piece.text.truncate(length);
                    piece.note(item, item.ordinal.is_multiple_of(copies.into()).then_some(&cause));
                }
            }
        },
        |Piece { batch, text: bytes, data: gathered, .. }| {
            written += gathered.count;
            stale.extend(
                std::mem::take(&mut gathered.stale)
                    .into_iter()
                    .take(MOST_NAMED.saturating_sub(stale.len())),
            );
            match form {
                Form::Typed => gathered.changes.iter().try_for_each(|(index, changes)| {
                    writer.copy(&batch.source, batch.records.get(*index), changes)
                }),
                _ => context.write(&mut writer.output, bytes),
            }
        },
    )?;
    let mut run_summary = run.finish(writer.end()?)?;
    for column in stale {
        run_summary.notes += &format!(
            "warning: column {column} has text about the old puzzle, which is no whole grid and stays as it was\n"
        );
    }
    if written == 0 && model.is_some() && run_summary.problems.count() > 0 {
        run_summary.remedies.insert(Remedy::PuzzlesAlone);
    }
    Ok(Summary { run_summary, written })
}

/// What a worker has made of some records.
#[derive(Default)]
struct Made {
    count: u64,
    /// The columns that still tell of the old puzzles.
    stale: BTreeSet<String>,
    /// For [`Form::Typed`]: each copy's record, and its new values.
    changes: Vec<(usize, Changes)>,
}

type Changes = Vec<(usize, Vec<u8>)>;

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
