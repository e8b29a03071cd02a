//! One run of a job, from opening its inputs to closing its summary.

use std::{iter, path::Path, sync::Mutex};

use ninefold_formats::{Input, Request};
use ninefold_results::{Content, Format, Guard, Output};

use super::{
    engines::WorkerEngines,
    job::{Item, Job, Part, Piece, Settings},
    run_summary::{RunSummary, Serial},
    source::Source,
    sources::Sources,
    table::Table,
    worker::{Done, Driver, WorkerSolver, copied, least_piece},
};
use crate::{
    Error,
    clock::timed,
    lock::lock,
    pipeline::{self, Claim},
    runner::Context,
    solving::{EnginePool, task_of},
};

pub(crate) struct Run<'a> {
    pub(crate) context: &'a Context,
    pub(crate) sources: Sources,
    pub(crate) run_summary: RunSummary,
    pub(crate) settings: Settings,
    /// If there are any, they take the place of the settings' solver, and a record has a row for each.
    pub(crate) teams: Vec<Mutex<EnginePool>>,
    /// What its output holds. CSV has a header, and so may become Parquet.
    pub(crate) content: Content,
    pub(super) command: &'static str,
}

impl<'a> Run<'a> {
    /// Starts the clock and finds how to read every input, so that a bad one is refused before
    /// anything is written.
    pub(crate) fn open(
        command: &'static str,
        inputs: &[Input],
        request: Request,
        output: Option<&Path>,
        context: &'a Context,
    ) -> Result<Self, Error> {
        let (run_summary, mut sources) =
            (RunSummary::begin(output, context), Sources::new(context));
        sources.add(inputs, request)?;
        let settings = Settings::default();
        Ok(Self {
            context,
            sources,
            run_summary,
            settings,
            teams: Vec::new(),
            content: Content::Text,
            command,
        })
    }

    /// What `find` makes of each input. One that was interrupted while it was opened has no
    /// columns to find.
    pub(crate) fn for_each_source<T>(
        &self,
        find: impl Fn(&Source) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let sources = self.sources.list().iter().filter(|_| !self.context.is_cancelled());
        sources.map(|source| find(source)).collect()
    }

    /// The solvers that the rows will name, each once. An input that has none is an error.
    pub(crate) fn solver_names(&self) -> Result<Vec<String>, Error> {
        if !self.teams.is_empty() {
            return Ok(self.teams.iter().map(|team| lock(team).name.clone()).collect());
        }
        let (asked, mut names) = (&self.settings.solver, Vec::new());
        for source in self.sources.list() {
            let spec = asked
                .for_puzzles_like(&source.plan.example)
                .ok_or_else(|| source.refuse_solver(asked.name()))?;
            if !names.iter().any(|name| name == spec.name()) {
                names.push(spec.name().to_owned());
            }
        }
        Ok(if names.is_empty() { vec![asked.name().into()] } else { names })
    }

    pub(super) fn rows_per_record(&self) -> u64 {
        self.teams.len().max(1) as u64
    }

    /// The job's output, as a draft.
    pub(crate) fn create(&self) -> Result<Output, Error> {
        Ok(Output::create(self.run_summary.output(), self.content, &self.guard())?)
    }

    pub(crate) fn guard(&self) -> Guard {
        Guard {
            command: self.command,
            inputs: self.sources.paths(),
            writes_rows: matches!(self.command, "solve" | "rate" | "check" | "compare"),
            force: self.context.force,
        }
    }

    /// Settles the format of the rows: the one that was asked for, or else that of the output's name.
    pub(crate) fn row_format(&mut self, asked: Option<Format>) -> Format {
        let format;
        (format, self.content) = Content::of_rows(asked, self.run_summary.output());
        format
    }

    /// The table with the columns `ours` that the job writes, and with the carried ones if it `keeps`.
    pub(crate) fn table(&self, format: Format, ours: &[&str], keeps: bool) -> Table {
        Table::new(format, ours, if keeps { self.sources.list() } else { &[] })
    }

    /// Gives each record's row to the sink, which has two halves: `encode` takes the row on the
    /// worker that made it, and `write` takes what that has gathered, in input order.
    pub(crate) fn drive<J: Job, T: Default + Send>(
        &mut self,
        job: &J,
        encode: impl for<'r> Fn(Item<'r>, J::Row<'r>, &mut Part<'_, T>) + Sync,
        mut write: impl FnMut(Piece<'_, T>) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        self.solver_names()?;
        let records_done = self.run_summary.rows() / self.rows_per_record();
        let Self { context, sources, run_summary, settings, teams, .. } = self;
        let teams = &teams[..];
        let examples = sources.list().iter().map(|it| &it.plan.example);
        let least_piece = if teams.is_empty() { least_piece(settings, examples) } else { 1 };
        let driver = &Driver {
            settings,
            task: task_of(&settings.task, &context.cancel),
            first_new: settings.shard.map_or(records_done, |it| it.ordinal_after(records_done)),
            job,
            encode,
        };
        let new_worker = || {
            let mut solver = match teams {
                [] => WorkerSolver::BuiltIn(None),
                _ => WorkerSolver::Engines(WorkerEngines::from(teams)),
            };
            move |batch: &_, claim: &mut Claim<'_>, bytes: &mut _| {
                driver.work(&mut solver, batch, claim, bytes)
            }
        };
        let _showing = context.progress.show("puzzle", sources.size());
        let mut serial = Serial { opening: run_summary.start.elapsed(), ..Serial::default() };
        let chunks = iter::from_fn(|| timed(&mut serial.reading, || sources.next()))
            .map(|chunk| Ok(copied(chunk?, settings.copies)));
        let result = pipeline::run(context, chunks, least_piece, new_worker, |bytes, done| {
            let Done { batch, first, is_first, rows, gathered, problems, elapsed } = done;
            run_summary.solving += elapsed;
            run_summary.problems.append(problems);
            if is_first {
                run_summary.note_doubts(&batch);
            }
            let piece = Piece { batch: &batch, first, bytes, gathered, run_summary };
            timed(&mut serial.writing, || write(piece))?;
            run_summary.new_rows += rows;
            Ok(())
        });
        run_summary.serial = serial;
        result
    }

    /// Gives a draft its name, unless the job was cancelled.
    pub(crate) fn finish(mut self, output: Output) -> Result<RunSummary, Error> {
        self.run_summary.draft = output.finish(self.context.is_cancelled())?;
        Ok(self.close())
    }

    /// Stops the clock.
    pub(crate) fn close(mut self) -> RunSummary {
        self.run_summary.note_solvers(self.teams.iter().map(|team| lock(team).report()));
        let has_processes = self.teams.iter().any(|team| lock(team).outside.is_some());
        self.run_summary.end(self.sources.list(), self.settings.shard, has_processes, self.context)
    }
}
