//! Scores the answers that stand beside the puzzles of a table.

mod places;
mod row;
mod score;
mod summary;

use std::path::PathBuf;

use ninefold_formats::{Carry, Input, Request};
use ninefold_results::Row;

use self::{
    places::Places,
    summary::{Accuracy, Scores},
};
use crate::{
    Error, Runner,
    driver::{Piece, Run, Threads},
    input::ReadOptions,
    results,
};

pub(crate) use self::row::{Scored, Scorer};
pub use self::{places::Grouping, score::Verdict, summary::Summary};

/// The settings of [`check`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The answer's column, by name or by number from 1, in place of the detected one.
    pub answer_column: Option<String>,
    /// A breakdown for the summary.
    pub by: Option<Grouping>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
    /// `None` means CSV, but JSON Lines for a file named `.jsonl` or `.ndjson`.
    pub format: Option<results::Format>,
}

/// Writes a row with a verdict for each record, in input order.
pub fn check(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let (context, output) = (&runner.context(), options.output.as_deref());
    let Options { answer_column, by, .. } = options;
    let request = Request {
        answer_column: answer_column.clone(),
        pairs: answer_column.is_none(),
        ..options.read.request(Carry::All)
    };
    let mut run = Run::open("check", inputs, request, output, context)?;
    let places =
        run.for_each_source(|source| Places::find(source, answer_column.as_deref(), by.as_ref()))?;
    run.sources.read_answers(places.iter().map(|it| it.answer.clone()).collect());
    let scorer = Scorer { places, threads: Threads::Pool(context) };
    run.settings.needs_solving = scorer.needs_solving();

    let format = run.row_format(options.format);
    let table = run.encoder(format, Scored::COLUMNS, false);
    let mut accuracy = Accuracy::default();
    let run_summary = run.write_rows(
        &table.header,
        None,
        |item, checked, piece: &mut Piece<Scores>| {
            let Some(row) = scorer.row(item, checked) else { return piece.interrupt() };
            piece.report_problem(item, (row.verdict == Verdict::Malformed).then_some(&row.error));
            piece.data.add(&row);
            table.write(item, &row, &mut piece.text);
        },
        |scores| accuracy.add(scores),
    );
    let found_flaw = accuracy.has_flaw();
    let mut run_summary = run_summary.map_err(|error| Error { found_flaw, ..error })?;
    run_summary.is_flawed = found_flaw;
    Ok(Summary::new(run_summary, &scorer.places, accuracy))
}
