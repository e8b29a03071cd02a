//! Solves every record of the inputs, and writes a result row for each record and solver.

mod options;
mod side_by_side;
mod summary;
mod text;
mod times;

use std::io::{self, IsTerminal};

use ninefold_formats::{Carry, Input};
use ninefold_results::{COLUMNS, Content, ResultRow, TaskRecord};
use ninefold_text::printable;

use self::{
    text::{write_grid, write_line},
    times::{Times, Timings},
};
use crate::{
    Error, Runner,
    compare::Entrant,
    driver::{Checked, Item, ManifestOptions, Piece, Run, Settings},
    solving::EngineConfig,
};

pub use self::{
    options::{Format, Options},
    summary::Summary,
};

/// Up to this many puzzles solved to a terminal are drawn as grids.
const FEW: u64 = 10;

/// Writes a row for each record and solver, in input order, and a manifest beside an output file.
pub fn solve(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let mut solvers = options.solvers.clone();
    solvers.extend(solvers.is_empty().then(|| options.solver.clone().into()));
    Entrant::check_list(&solvers, options.limit)?;
    let (context, output) = (&runner.context(), options.output.as_deref());
    let carry = if options.keep_columns { Carry::Others } else { Carry::Nothing };
    let mut run = Run::open("solve", inputs, options.read.request(carry), output, context)?;
    run.settings = Settings {
        solver: options.solver.clone(),
        task: TaskRecord::new(options.limit, options.timeout, options.max_guesses),
        batch_size: usize::MAX,
        shard: options.shard.map(|shard| shard.0),
        ..Settings::default()
    };
    start(&mut run, &solvers, options)?;
    let (names, has_several) = (run.solver_names()?, run.settings.pools.len() > 1);
    let to_terminal = output.is_none() && io::stdout().is_terminal();
    let for_columns = run.row_format(options.format.and_then(Format::of_table));
    let format = match options.format {
        Some(format) => format,
        None if to_terminal && !options.keep_columns && run.sources.has_at_most(FEW) => {
            Format::Grid
        }
        None if Format::Jsonl.of_table() == Some(for_columns) => Format::Jsonl,
        None => Format::Csv,
    };
    run.content = match format {
        Format::Lines => Content::Lines,
        Format::Grid => Content::Text,
        Format::Csv | Format::Jsonl => run.content,
    };
    let table = format.of_table().map(|format| run.encoder(format, COLUMNS, true));
    if options.keep_columns && table.is_none() {
        return Err(Error::cannot_keep_columns());
    } else if has_several && format == Format::Lines {
        return Err(Error::refused(
            "lines have no place for a solver's name, so they take one solver",
        ));
    }

    let header = table.as_ref().map_or(&[][..], |table| &table.header);
    let recorded = ManifestOptions {
        format: (format.name(), format.of_table()),
        switches: Vec::new(),
        resume: options.resume,
    };
    let mut times = vec![Times::default(); run.settings.pools.len().max(1)];
    let run_summary = run.write_rows(
        header,
        Some(recorded),
        |item, checked, piece: &mut Piece<Vec<Timings>>| {
            let checked = checked.expect("every puzzle is solved");
            let (place, row) = (checked.solver_index, row(item, checked));
            match row.verdict.problem() {
                Some(cause) if has_several && row.measurement.is_some() => {
                    piece.report_problem(item, Some(&format!("{}: {cause}", row.solver.as_str())));
                }
                cause => piece.report_problem(item, cause.filter(|_| place == 0)),
            }
            if piece.data.len() == place {
                piece.data.push(Timings::default());
            }
            piece.data[place].add(item.source().index, &row);
            match &table {
                Some(table) => table.write(item, &row, &mut piece.text),
                None if format == Format::Lines => write_line(&row, &mut piece.text),
                None => {
                    let is_alone =
                        inputs.len() == 1 && item.batch.first == 0 && item.batch.records.len() == 1;
                    write_grid(&row, !is_alone, has_several, &mut piece.text);
                }
            }
        },
        |timings| times.iter_mut().zip(timings).for_each(|(times, more)| times.add(more)),
    )?;
    Ok(Summary { run_summary, solvers: names, format, times })
}

/// Gives the run its solvers. One built-in solver alone needs no pool.
fn start(run: &mut Run<'_>, solvers: &[Entrant], options: &Options) -> Result<(), Error> {
    if let [only] = solvers
        && let Some(spec) = only.plain_built_in()
    {
        run.settings.solver = spec.clone();
        return Ok(());
    }
    let (task, cancel) = (run.settings.task.clone(), run.context.cancel.clone());
    let (config, example) = (
        EngineConfig { task, startup: options.startup, limits: options.outside_limits, cancel },
        run.sources.example(),
    );
    for solver in solvers {
        match run.sources.list().iter().find(|source| !solver.takes(&source.plan.example)) {
            None => run
                .settings
                .pools
                .push(solver.start(run.context.threads(), &config, &example)?.into()),
            Some(source) if solver.is_optional => {
                let (name, dataset) = (solver.name(), printable(source.input.dataset()));
                run.run_summary.notes +=
                    &format!("note: {name} cannot take {dataset}, and is left out\n");
            }
            Some(source) => return Err(source.refuse_solver(solver.name())),
        }
    }
    Ok(())
}

#[inline]
pub(crate) fn row<'a>(item: Item<'a>, checked: Checked<'a>) -> ResultRow<'a> {
    let Checked { solver, verdict, measurement, .. } = checked;
    let (dataset, line, id) = (&item.source().dataset, item.record.line(), item.record.id());
    ResultRow { dataset, line, id, solver, repeat: 1, verdict, measurement }
}
