//! Writes inputs again without some of their records: the work of `dedupe` and `clean`.

mod classes;
mod deduplicator;
mod row;
mod solutions;
mod summary;

use std::{mem, path::PathBuf};

use ninefold_formats::{Carry, Form, Input};
use ninefold_results::{Content, Guard, Output, Reservation};
use ninefold_text::printable;

use self::{
    deduplicator::Deduplicator,
    row::{Filter, Rejection, has_rare_solution},
    solutions::Solutions,
};
use crate::{
    Error, Remedy,
    driver::{Piece, RecordWriter, Run, carry_for, form_of},
    input::ReadOptions,
    runner::Context,
};

pub use self::{solutions::SolutionColumn, summary::Summary};

/// The settings of [`dedupe`](crate::dedupe::dedupe).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Puzzles equivalent to one of these are dropped too.
    pub against: Vec<Input>,
    /// The puzzle's column in `against`.
    pub against_column: Option<String>,
    /// A CSV file to write, with a row for each record that is dropped.
    pub dropped: Option<PathBuf>,
    /// Whether to write bare puzzles, one a line, in place of the records.
    pub lines: bool,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

/// What `clean` asks beyond `dedupe`.
#[derive(Clone, Copy)]
pub(super) struct Cleaning<'a> {
    pub(super) solutions: &'a SolutionColumn,
    pub(super) keeps_duplicates: bool,
    pub(super) keeps_shared_solutions: bool,
}

/// The files of `against` are read first, as inputs that give no output.
pub(super) fn filter(
    inputs: &[Input],
    options: &Options,
    cleaning: Option<Cleaning<'_>>,
    context: &Context,
) -> Result<Summary, Error> {
    refuse_overlaps(inputs, options)?;
    let form = form_of(inputs, options.output.as_deref(), options.lines);
    let mut run = open(inputs, options, cleaning, form, context)?;
    let (sources, first_input) = (run.sources.list().to_vec(), options.against.len());
    let solutions = run.for_each_source(|source| {
        let column = cleaning.filter(|_| source.index >= first_input).map(|it| it.solutions);
        column.map(|column| Solutions::find(source, column)).transpose()
    })?;
    let keeps_duplicates = cleaning.is_some_and(|it| it.keeps_duplicates);
    let compares_solutions =
        first_input > 0 && cleaning.is_some_and(|it| !it.keeps_shared_solutions);
    let job = Filter {
        solutions,
        needs_classes: !keeps_duplicates || first_input > 0,
        compares_solutions,
    };

    if let [first, _, ..] = &sources[first_input..]
        && form == Form::Layout
        && first.plan.is_document()
    {
        let name = printable(first.input.dataset());
        let error = Error::refused(format!("{name} is a document, which other inputs cannot join"));
        return Err(Remedy::PuzzlesAlone.of(error));
    }
    let writer = RecordWriter::create(&mut run, form, &sources[first_input..], false)?;
    let guard = Guard { writes_rows: true, ..run.guard() };
    let create = |path| Output::create(Some(path), Content::Csv, &guard);
    let mut dropped = match options.dropped.as_deref().map(create).transpose() {
        Ok(dropped) => dropped,
        Err(refusal) => {
            writer.end()?.discard();
            return Err(refusal.into());
        }
    };
    let mut deduplicator =
        Deduplicator::new(&sources, first_input, form, writer, dropped.is_some());
    deduplicator.counts.keeps_duplicates = keeps_duplicates;
    let mut write_dropped =
        |deduplicator: &mut Deduplicator<'_>| match (&mut dropped, &mut deduplicator.dropped) {
            (Some(file), Some(rows)) => context.write(file, &mem::take(rows)),
            _ => Ok(()),
        };
    let cleans = cleaning.is_some();
    run.settings.needs_solving = Box::new(move |item| match item.source().index < first_input {
        true => compares_solutions && has_rare_solution(item),
        false => cleans,
    });
    run.process(
        |item, checked, piece: &mut Piece<Vec<_>>| {
            // One form of a large grid can take seconds.
            if context.is_cancelled() {
                return piece.interrupt();
            }
            let row = job.assess(item, checked);
            piece.report_problem(item, row.as_ref().err().and_then(Rejection::problem));
            piece.data.push(row);
        },
        |piece| deduplicator.take(piece).and_then(|()| write_dropped(&mut deduplicator)),
    )?;
    write_dropped(&mut deduplicator)?;
    deduplicator.finish()?;
    dropped.map(|file| file.finish(context.is_cancelled())).transpose()?;

    let mut answers: Vec<_> =
        job.solutions.into_iter().flatten().map(|it| it.description).collect();
    answers.dedup();
    let run_summary = run.finish(deduplicator.writer.end()?)?;
    Ok(Summary { run_summary, answers, counts: deduplicator.counts })
}

fn open<'a>(
    inputs: &[Input],
    options: &Options,
    cleaning: Option<Cleaning<'_>>,
    form: Form,
    context: &'a Context,
) -> Result<Run<'a>, Error> {
    let against = ReadOptions {
        format: None,
        column: options.against_column.clone(),
        ..options.read.clone()
    }
    .request(Carry::Nothing);
    let command = if cleaning.is_some() { "clean" } else { "dedupe" };
    let opened = Run::open(command, &options.against, against, options.output.as_deref(), context);
    let mut run = opened.map_err(|error| {
        // These files have an option of their own for the column, and none for the rest.
        let has_column = error.remedies.contains(&Remedy::Column);
        Error { remedies: Vec::from_iter(has_column.then_some(Remedy::AgainstColumn)), ..error }
    })?;
    let carry = carry_for(form, cleaning.map_or(Carry::Nothing, |_| Carry::AllInPlace));
    let mut request = options.read.request(carry);
    if let Some(SolutionColumn::Given(column)) = cleaning.map(|it| it.solutions) {
        request.answer_column = Some(column.clone());
    }
    run.sources.add(inputs, request)?;
    Ok(run)
}

fn refuse_overlaps(inputs: &[Input], options: &Options) -> Result<(), Error> {
    if inputs.iter().chain(&options.against).filter(|input| input.is_stdin()).count() > 1 {
        return Err(Error::refused("standard input can be read only once"));
    }
    let [dropped, output] =
        [&options.dropped, &options.output].map(|it| it.as_deref().and_then(Reservation::key));
    if dropped.is_some() && dropped == output {
        return Err(Error::refused("the dropped records and the output would go to the same file"));
    }
    Ok(())
}
