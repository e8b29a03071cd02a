//! Solves every record of the inputs, and writes one result row for each.

mod options;
mod summary;
mod text;

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use ninefold_formats::{Carry, Input};
use ninefold_results::{COLUMNS, ResultRow, TaskRecord};

use self::{
    summary::{Times, Timings},
    text::{write_grid, write_line},
};
use crate::{
    Error, JobError, Remedy, Runner,
    compare::Entrant,
    driver::{Checked, Item, Job, Part, Recorded, Run, Settings},
    results,
    solving::Terms,
};

pub use self::{
    options::{Format, Options},
    summary::Summary,
};

/// Up to this many puzzles solved to a terminal are drawn as grids.
const FEW: u64 = 10;

/// Writes a row for each record, in input order, and a manifest beside an output file.
pub fn solve(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    run(inputs, options, runner).map_err(|failure| failure.error)
}

#[doc(hidden)]
pub fn run(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, JobError> {
    let entrant =
        options.outside.as_ref().map_or_else(|| options.solver.clone().into(), |it| it.0.clone());
    entrant.require_counting(options.limit)?;
    let (context, output) = (&runner.context(), options.output.as_deref());
    let carry = if options.keep_columns { Carry::Others } else { Carry::Nothing };
    let mut run = Run::open(inputs, options.read.request(carry), output, context)?;
    run.settings = Settings {
        solver: options.solver.clone(),
        task: TaskRecord::new(options.limit, options.timeout, options.max_guesses),
        handful: usize::MAX,
        copies: 1,
        shard: options.shard.map(|shard| shard.0),
    };
    if let Some((_, startup)) = options.outside {
        hire(&mut run, &entrant, startup)?;
    }
    let solver = run.solver_names()?.join(" and ");
    let to_terminal = output.is_none() && io::stdout().is_terminal();
    let format = match options.format {
        Some(format) => format,
        None if to_terminal && !options.keep_columns && run.sources.has_at_most(FEW) => {
            Format::Grid
        }
        None if results::Format::of_name(output)? == results::Format::Jsonl => Format::Jsonl,
        None => Format::Csv,
    };
    let table = format.of_table().map(|format| run.table(format, COLUMNS, true));
    if options.keep_columns && table.is_none() {
        return Err(Remedy::RowFormat
            .of(JobError::refused("only CSV, Parquet and JSON Lines can keep columns")));
    }

    let header = table.as_ref().map_or(&[][..], |table| &table.header);
    let recorded = Recorded {
        command: "solve",
        format: (format.name(), format.of_table()),
        switch: None,
        resume: options.resume,
    };
    let mut times = Times::default();
    let account = run.write_rows(
        &Solving,
        header,
        Some(recorded),
        |item, row, part: &mut Part<'_, Timings>| {
            part.note(item, row.verdict.problem());
            part.gathered.add(item.source().index, &row);
            match &table {
                Some(table) => table.write(item, &row, part.bytes),
                None if format == Format::Lines => write_line(&row, part.bytes),
                None => {
                    let is_alone =
                        inputs.len() == 1 && item.batch.first == 0 && item.batch.records.len() == 1;
                    write_grid(&row, !is_alone, part.bytes);
                }
            }
        },
        |timings| times.add(timings),
    )?;
    Ok(Summary { account, solver, format, times })
}

fn hire(run: &mut Run<'_>, entrant: &Entrant, startup: Duration) -> Result<(), JobError> {
    let sources = run.sources.list();
    if let Some(source) = sources.iter().find(|source| !entrant.takes(&source.plan.example)) {
        return Err(source.refuse_solver(entrant.name()));
    }
    let example = run.sources.example();
    let terms =
        Terms { task: run.settings.task.clone(), startup, cancel: run.context.cancel.clone() };
    run.outside = Some(entrant.start(run.context.threads(), &terms, &example)?.into());
    Ok(())
}

pub(crate) struct Solving;

impl Job for Solving {
    type Look = ();
    type Row<'a> = ResultRow<'a>;

    #[inline]
    fn row<'a>(
        &self,
        item: Item<'a>,
        (): (),
        checked: Option<Checked<'a>>,
    ) -> Option<ResultRow<'a>> {
        let Checked { solver, verdict, measurement } = checked?;
        let (dataset, line, id) = (&item.source().dataset, item.record.line(), item.record.id());
        Some(ResultRow { dataset, line, id, solver, repeat: 1, verdict, measurement })
    }
}
