//! One run of a job, from opening its inputs to closing its summary.

use std::{iter, mem, path::Path};

use ninefold_formats::{Input, Request};
use ninefold_results::{Content, Format, Guard, Output};

use super::{
    piece::{Checked, Item, Piece},
    row_encoder::RowEncoder,
    run_summary::{RunSummary, Serial},
    settings::Settings,
    source::Source,
    sources::Sources,
    threads::Threads,
    worker::process,
};
use crate::{Error, clock::timed, lock::lock, pipeline::Chunk, runner::Context};

pub(crate) struct Run<'a> {
    pub(crate) context: &'a Context,
    pub(crate) sources: Sources,
    pub(crate) run_summary: RunSummary,
    pub(crate) settings: Settings,
    /// What its output holds. CSV has a header, and so may become Parquet.
    pub(crate) content: Content,
    /// Whether that is a row for each puzzle, which may replace the rows of another command.
    pub(crate) writes_rows: bool,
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
        let (settings, content) = (Settings::default(), Content::Text);
        Ok(Self { context, sources, run_summary, settings, content, writes_rows: false, command })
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
        if !self.settings.pools.is_empty() {
            return Ok(self.settings.pools.iter().map(|pool| lock(pool).name.clone()).collect());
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

    /// The job's output. A file is written under a temporary name until [`finish`](Self::finish).
    pub(crate) fn create(&self) -> Result<Output, Error> {
        let output = Output::create(self.run_summary.output(), self.content, &self.guard())?;
        output.backlog().inspect(|&backlog| _ = self.context.backlog.set(backlog.clone()));
        Ok(output)
    }

    pub(crate) fn guard(&self) -> Guard {
        Guard {
            command: self.command,
            inputs: self.sources.paths(),
            writes_rows: self.writes_rows,
            force: self.context.force,
        }
    }

    /// Settles the format of the rows: the one that was asked for, or else that of the output's name.
    pub(crate) fn row_format(&mut self, asked: Option<Format>) -> Format {
        let format;
        (format, self.content) = Content::of_rows(asked, self.run_summary.output());
        format
    }

    /// An encoder of rows with the columns `ours`, and with the inputs' own if the job `keeps` them.
    pub(crate) fn encoder(&self, format: Format, ours: &[&str], keeps: bool) -> RowEncoder {
        RowEncoder::new(format, ours, if keeps { self.sources.list() } else { &[] })
    }

    /// Calls [`process`] on the inputs, with a progress bar, and keeps the summary up to date.
    pub(crate) fn process<T: Default + Send>(
        &mut self,
        add_row: impl Fn(Item<'_>, Option<Checked<'_>>, &mut Piece<T>) + Sync,
        mut write: impl FnMut(&mut Piece<T>) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        self.solver_names()?;
        let Self { context, sources, run_summary, settings, .. } = self;
        let done = run_summary.rows() / settings.rows_per_record();
        settings.first_new = settings.shard.map_or(done, |shard| shard.ordinal_after(done));
        let (list, _showing) =
            (sources.list().to_vec(), context.progress.show("puzzle", sources.size()));
        let mut serial = Serial { opening: run_summary.start.elapsed(), ..Serial::default() };
        let chunks = iter::from_fn(|| timed(&mut serial.reading, || sources.next())).map(|chunk| {
            chunk.map(|it| Chunk { count: it.chunk.len(), way: it.way, unpack: || it.parse() })
        });
        let result = process(Threads::Pool(context), settings, &list, chunks, add_row, |piece| {
            run_summary.solving += piece.solving;
            if piece.starts_batch {
                run_summary.note_doubts(&piece.batch);
            }
            let written = timed(&mut serial.writing, || write(piece));
            run_summary.problems.append(mem::take(&mut piece.problems));
            written.map(|()| run_summary.new_rows += piece.rows)
        });
        run_summary.serial = serial;
        result
    }

    /// Renames the temporary output file to its real name, unless the job was cancelled.
    pub(crate) fn finish(mut self, output: Output) -> Result<RunSummary, Error> {
        self.run_summary.draft = output.finish(self.context.is_cancelled())?;
        Ok(self.close())
    }

    /// Stops the clock.
    pub(crate) fn close(mut self) -> RunSummary {
        self.run_summary.note_solvers(self.settings.pools.iter().map(|pool| lock(pool).report()));
        let has_processes = self.settings.pools.iter().any(|pool| lock(pool).outside.is_some());
        self.run_summary.end(self.sources.list(), self.settings.shard, has_processes, self.context)
    }
}
