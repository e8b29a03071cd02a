//! Rates every record of the inputs: its class, its hardest technique, its effort figure, and whether it
//! is minimal.

mod row;
mod summary;

use std::{path::PathBuf, time::Duration};

use ninefold_formats::{Carry, Input};
use ninefold_results::Row;

use self::summary::Classes;
use crate::{
    Error, Runner, Shard,
    driver::{ManifestOptions, Piece, Run, Settings, Source, Threads},
    input::ReadOptions,
    results,
    solving::one_at_a_time,
};

pub(crate) use self::row::{Rated, Rater, WithSe};
pub use self::summary::Summary;

/// Rating is slow, and only records that no worker has taken can be shared.
pub(crate) const BATCH_SIZE: usize = 32;

/// The settings of [`rate`]. The default has no budget and writes to standard output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The time budget for a puzzle's status, and again for its class, its effort, its minimality and its
    /// rating by Sudoku Explainer.
    pub timeout: Option<Duration>,
    /// The guess budget for a puzzle's status, and again for its effort figure.
    pub max_guesses: Option<u64>,
    /// Whether to leave the effort figure empty. It takes most of the time.
    pub skip_effort: bool,
    /// Whether to leave open if a puzzle is minimal, which takes a search for each clue.
    pub skip_minimal: bool,
    /// Whether to add Sudoku Explainer's rating, which only classic puzzles have.
    pub se: bool,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// Whether the input's other columns follow ours.
    pub keep_columns: bool,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
    /// `None` means CSV, but JSON Lines for a file named `.jsonl` or `.ndjson`.
    pub format: Option<results::Format>,
    /// Whether to go on from the rows that an earlier run with `resume` or `shard` left in the output.
    pub resume: bool,
    /// The part of the records to rate, counting through all inputs; `None` for all of them.
    pub shard: Option<Shard>,
}

/// Writes a row for each record, in input order. With `resume` or `shard`, an output file is
/// written in place and has a manifest beside it.
pub fn rate(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let (context, output) = (&runner.context(), options.output.as_deref());
    let carry = if options.keep_columns { Carry::Others } else { Carry::Nothing };
    let mut run = Run::open("rate", inputs, options.read.request(carry), output, context)?;
    if options.se {
        run.for_each_source(Source::require_classic)?;
    }
    let rater = Rater::new(options, Threads::Pool(context));
    run.settings = Settings {
        task: options.task(),
        batch_size: options.batch_size(),
        shard: options.shard.map(|shard| shard.0),
        ..Settings::default()
    };

    if options.se {
        run.settings.solver = one_at_a_time().clone();
    }
    let format = run.row_format(options.format);
    let table =
        run.encoder(format, if options.se { WithSe::COLUMNS } else { Rated::COLUMNS }, true);
    let switches = [
        (options.skip_effort, "skip-effort"),
        (options.skip_minimal, "skip-minimal"),
        (options.se, "se"),
    ];
    let manifest_options = ManifestOptions {
        format: (format.name(), Some(format)),
        switches: switches.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).collect(),
        resume: options.resume,
    };
    let mut classes = Classes::default();
    let run_summary = run.write_rows(
        &table.header,
        (options.resume || options.shard.is_some()).then_some(manifest_options),
        |item, checked, piece: &mut Piece<Classes>| {
            let Some(row) = rater.row(item, checked) else { return piece.interrupt() };
            piece.report_problem(item, row.problem());
            piece.data.add(&row);
            match options.se {
                true => table.write(item, &WithSe(row), &mut piece.text),
                false => table.write(item, &row, &mut piece.text),
            }
        },
        |more| classes += more,
    )?;
    Ok(Summary { run_summary, classes })
}
