//! How a command that writes its inputs' records again gets them into Parquet, or out of it.

use std::{fs::File, io, path::Path, sync::Arc};

use ninefold_formats::{Carry, Input, InputFormat, Record};
use ninefold_parquet::Writer;
use ninefold_results::{Content, FileError, Format, Output, names_parquet};
use ninefold_text::printable;

use super::{row_encoder::RowEncoder, run::Run, source::Source};
use crate::{Error, Remedy};

/// The form in which records are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// The puzzles alone, one a line.
    Puzzles,
    /// The inputs' own layout. That of Parquet is JSON Lines.
    Layout,
    /// Their columns as text, in CSV or in Parquet.
    Fields,
    /// From Parquet to Parquet, with every type.
    Typed,
}

impl Form {
    pub(crate) fn of(inputs: &[Input], output: Option<&Path>, lines: bool) -> Self {
        let parquet = inputs.iter().filter(|input| input.is_parquet()).count();
        match (parquet, names_parquet(output)) {
            _ if lines => Self::Puzzles,
            (1.., true) if parquet == inputs.len() => Self::Typed,
            (_, true) => Self::Fields,
            (1.., _) if Content::of_name(output) != Some(Content::JsonLines) => Self::Fields,
            _ => Self::Layout,
        }
    }

    /// The columns that records must carry, for a job that needs `own`.
    pub(crate) fn carry(self, own: Carry) -> Carry {
        if self == Self::Fields && own != Carry::AllInPlace { Carry::All } else { own }
    }
}

/// A job's output, for records in some form.
pub(crate) struct RecordWriter {
    pub(crate) output: Output,
    copier: Option<Copier>,
}

/// Reads the inputs a second time, in step with the job, for what text cannot hold.
struct Copier {
    writer: Writer,
    /// The input in hand, and its number.
    table: (ninefold_parquet::Table, usize),
}

impl RecordWriter {
    /// With the table that encodes the records, if the form is [`Form::Fields`]. A job that
    /// `rewrites` its records makes JSON Lines of a JSON document.
    pub(crate) fn create(
        run: &mut Run<'_>,
        form: Form,
        sources: &[Arc<Source>],
        rewrites: bool,
    ) -> Result<(Self, Option<RowEncoder>), Error> {
        let path = run.run_summary.output().map(Path::to_owned);
        if let (Form::Typed, Some(path), [first, others @ ..]) = (form, &path, sources) {
            let table = open(first)?;
            for other in others {
                if !open(other)?.is_like(&table) {
                    return Err(first.unlike(other));
                }
            }
            let (output, file) = Output::create_parquet(path, &run.guard())?;
            let writer = Writer::like(&table, file).map_err(|cause| output.failure(cause))?;
            for name in table.ordered_categories() {
                run.run_summary.notes += &format!(
                    "warning: column {} keeps its values, but not the order of its categories: set that again in pandas\n",
                    printable(&name)
                );
            }
            let copier = Some(Copier { writer, table: (table, first.index) });
            return Ok((Self { output, copier }, None));
        }
        let table = (form == Form::Fields).then(|| table_of(sources)).transpose()?;
        run.content = match (form, sources.first()) {
            (Form::Layout, Some(first)) => content_of(first, rewrites, path.as_deref()),
            _ if form == Form::Fields || names_parquet(path.as_deref()) => Content::Csv,
            _ => Content::Lines,
        };
        let mut output = run.create()?;
        match &table {
            Some(table) => run.context.write(&mut output, &table.header)?,
            None if names_parquet(path.as_deref()) => output.write(b"puzzle\n")?,
            None => {}
        }
        Ok((Self { output, copier: None }, table))
    }

    /// Writes a record in [`Form::Typed`], with new values in JSON for some columns.
    pub(crate) fn copy(
        &mut self,
        source: &Source,
        record: Record<'_>,
        changes: &[(usize, Vec<u8>)],
    ) -> Result<(), Error> {
        let Copier { writer, table: (table, index) } = self.copier.as_mut().expect("it is typed");
        if *index != source.index {
            (*table, *index) = (open(source)?, source.index);
        }
        while table.count() < record.line() {
            if !table.advance().map_err(|cause| source.error(cause))? {
                return Err(source.error("the file was changed during the run"));
            }
        }
        writer.copy(table, changes).map_err(|cause| match cause.kind() {
            io::ErrorKind::InvalidData => Remedy::PuzzlesAlone.of(source.error(cause)),
            _ => self.output.failure(cause).into(),
        })
    }

    pub(crate) fn end(self) -> Result<Output, FileError> {
        let ended = self.copier.map_or(Ok(()), |mut copier| copier.writer.finish());
        ended.map_err(|cause| self.output.failure(cause)).map(|()| self.output)
    }
}

/// What records in the layout of `source` make.
fn content_of(source: &Source, rewrites: bool, output: Option<&Path>) -> Content {
    let content = match source.plan.layout() {
        (InputFormat::Json, _) if rewrites => return Content::JsonLines,
        (InputFormat::Csv, Some(b'\t')) => Content::Tsv,
        (InputFormat::Csv, _) => Content::Csv,
        (InputFormat::Lines, _) => Content::Lines,
        (InputFormat::JsonLines, _) => Content::JsonLines,
        (InputFormat::Json, _) => Content::Json,
        (InputFormat::Xml, _) => Content::Xml,
        _ => Content::Text,
    };
    // People name tables with tabs .csv, and JSON Lines .json. A copy may be named as its input is.
    let own_name = Content::of_name(source.input.path());
    own_name.filter(|_| own_name == Content::of_name(output)).unwrap_or(content)
}

/// Refuses inputs whose values would not all have a place in one table.
fn table_of(sources: &[Arc<Source>]) -> Result<RowEncoder, Error> {
    for source in sources {
        let (first, plan) = (&sources[0], &source.plan);
        first.refuse_unlike(source)?;
        if plan.has_columns() && !plan.columns.carried().eq(first.plan.columns.carried()) {
            return Err(first.unlike(source));
        } else if plan.is_document() && !plan.has_columns() {
            return Err(Remedy::PuzzlesAlone.of(source.error("has no rows to make Parquet of")));
        }
    }
    Ok(RowEncoder::new(Format::Csv, &[], sources))
}

fn open(source: &Source) -> Result<ninefold_parquet::Table, Error> {
    let file = File::open(source.input.path().expect("Parquet is read from a file"));
    file.and_then(ninefold_parquet::Table::open).map_err(|cause| source.error(cause))
}
