//! Writes each puzzle's canonical form, which it shares with exactly its equivalents.

use std::{fmt, path::PathBuf};

use ninefold_core::AnyGrid;
use ninefold_formats::{Carry, Input};
use ninefold_results::{Content, Fields, Row, Status};
use ninefold_text::counted;

use crate::{
    Error, RunSummary, Runner,
    driver::{Item, Piece, Run, Settings, job_summary},
    input::ReadOptions,
    results,
};

/// The word for a puzzle whose form takes more than the bound of work.
pub(super) const NO_FORM: &str = "no_form";

/// The settings of [`canonical`]. The default writes lines to standard output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the inputs are read.
    pub read: ReadOptions,
    /// Whether the input's other columns follow ours.
    pub keep_columns: bool,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
    /// `None` means lines, but rows if columns are kept or the file's name promises rows.
    pub format: Option<Format>,
}

/// How the forms are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line a record: its form, or else `malformed` or `no_form`.
    Lines,
    /// CSV with a header.
    Csv,
    /// One JSON object a line, with the same columns.
    Jsonl,
}

ninefold_core::names!(Format {
    Lines => "lines",
    Csv => "csv",
    Jsonl => "jsonl",
});

/// Writes a line or a row for each record, in input order.
pub fn canonical(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let (context, output) = (&runner.context(), options.output.as_deref());
    let carry = if options.keep_columns { Carry::Others } else { Carry::Nothing };
    let mut run = Run::open("canonical", inputs, options.read.request(carry), output, context)?;
    run.settings = Settings::without_solving();
    let format = match options.format {
        Some(Format::Csv) => Some(run.row_format(Some(results::Format::Csv))),
        Some(Format::Jsonl) => Some(run.row_format(Some(results::Format::Jsonl))),
        None if options.keep_columns || Content::of_name(output).is_some() => {
            Some(run.row_format(None))
        }
        _ if options.keep_columns => return Err(Error::cannot_keep_columns()),
        _ => {
            run.content = Content::Lines;
            None
        }
    };
    let table = format.map(|format| run.encoder(format, Formed::COLUMNS, true));
    let run_summary = run.write_rows(
        table.as_ref().map_or(&[], |table| &table.header),
        None,
        |item, _, piece: &mut Piece<()>| {
            // One form of a large grid can take seconds.
            if context.is_cancelled() {
                return piece.interrupt();
            }
            let form = match item.record.puzzle() {
                Ok(puzzle) => puzzle.canonical().map_err(|cause| (NO_FORM, cause.to_string())),
                Err(cause) => Err((Status::Malformed.name(), cause.to_string())),
            };
            let error = form.as_ref().err().map(|(_, cause)| cause.as_str());
            piece.report_problem(item, error);
            if let Some(table) = &table {
                let row =
                    Formed { item, form: form.as_ref().ok(), error: error.unwrap_or_default() };
                return table.write(item, &row, &mut piece.text);
            }
            match &form {
                Ok(form) => form.write_line(&mut piece.text),
                Err((word, _)) => piece.text.extend_from_slice(word.as_bytes()),
            }
            piece.text.push(b'\n');
        },
        |()| (),
    )?;
    Ok(Summary { run_summary })
}

struct Formed<'a> {
    item: Item<'a>,
    form: Option<&'a AnyGrid>,
    error: &'a str,
}

impl Row for Formed<'_> {
    const COLUMNS: &'static [&'static str] =
        &["dataset", "line", "id", "puzzle", "canonical", "error"];

    fn fields<F: Fields>(&self, to: F) -> F {
        let record = self.item.record;
        to.name(&self.item.source().dataset)
            .number(Some(record.line()))
            .text(record.id())
            .puzzle(record.puzzle().ok())
            .puzzle(self.form)
            .text(self.error.as_bytes())
    }
}

/// The counts of a run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
}

impl Summary {
    /// The number of forms written.
    pub fn forms(&self) -> u64 {
        self.run_summary.rows() - self.run_summary.problems.count()
    }
}

job_summary!(", and every record has a form");

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run_summary.write_opening(f, "Found", self.forms(), "form")?;
        if let count @ 1.. = self.run_summary.problems.count() {
            writeln!(f, "No form  {}", counted(count, "record"))?;
        }
        self.run_summary.write_closing(f, self.run_summary.rows(), "record")
    }
}
