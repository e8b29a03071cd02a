//! One run of a job, from opening its inputs to closing its account.

use std::{iter, path::Path, sync::Mutex};

use ninefold_formats::{Carry, Input, Request};
use ninefold_results::{Format, Manifest, Output, is_ordinary_file};

use super::{
    account::{Account, Serial},
    hired::Hired,
    job::{Item, Job, Part, Piece, Settings},
    recording::Recording,
    source::Source,
    sources::Sources,
    worker::{Done, Driver, Hand, LEAST_BATCH, copied},
};
use crate::{
    JobError, Remedy,
    clock::timed,
    lock::lock,
    outside::Team,
    pipeline::{self, Claim},
    runner::Context,
    solving::{TimedSolver, task_of},
};

pub(crate) struct Run<'a> {
    pub(crate) context: &'a Context,
    pub(crate) sources: Sources,
    pub(crate) account: Account,
    pub(crate) settings: Settings,
    /// It takes the place of the settings' solver.
    pub(crate) outside: Option<Mutex<Team>>,
}

/// What a manifest says of a job, beyond its settings and its inputs.
pub(crate) struct Recorded {
    pub(crate) command: &'static str,
    /// The name of the rows' format, and how they are read back if they can be.
    pub(crate) format: (&'static str, Option<Format>),
    /// An option of the job's own that is on, and shapes its rows.
    pub(crate) switch: Option<&'static str>,
    pub(crate) resume: bool,
}

impl<'a> Run<'a> {
    /// Starts the clock and finds how to read every input, so that a bad one is refused before
    /// anything is written.
    pub(crate) fn open(
        inputs: &[Input],
        request: Request,
        output: Option<&Path>,
        context: &'a Context,
    ) -> Result<Self, JobError> {
        let (account, mut sources) = (Account::begin(output, context), Sources::new(context));
        sources.add(inputs, request)?;
        Ok(Self { context, sources, account, settings: Settings::default(), outside: None })
    }

    /// What `find` makes of each input. One that was interrupted while it was opened has no
    /// columns to find.
    pub(crate) fn for_each_source<T>(
        &self,
        find: impl Fn(&Source) -> Result<T, JobError>,
    ) -> Result<Vec<T>, JobError> {
        let sources = self.sources.list().iter().filter(|_| !self.context.is_cancelled());
        sources.map(|source| find(source)).collect()
    }

    /// The solvers that the rows will name, each once. An input that has none is an error.
    pub(crate) fn solver_names(&self) -> Result<Vec<String>, JobError> {
        if let Some(team) = &self.outside {
            return Ok(vec![lock(team).name.clone()]);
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

    /// The job's output, as a draft.
    pub(crate) fn create(&self) -> Result<Output, JobError> {
        Ok(Output::create(self.account.output(), &self.sources.paths())?)
    }

    /// Gives each record's row to the sink, which has two halves: `encode` takes the row on the
    /// worker that made it, and `write` takes what that has gathered, in input order.
    pub(crate) fn drive<J: Job, T: Default + Send>(
        &mut self,
        job: &J,
        encode: impl for<'r> Fn(Item<'r>, J::Row<'r>, &mut Part<'_, T>) + Sync,
        mut write: impl FnMut(Piece<'_, T>) -> Result<(), JobError> + Send,
    ) -> Result<(), JobError> {
        self.solver_names()?;
        let Self { context, sources, account, settings, outside } = self;
        let outside = outside.as_ref();
        let is_batched = sources.list().iter().map(|it| &it.plan.example).all(|example| {
            let spec = settings.solver.for_puzzles_like(example);
            spec.is_some_and(|spec| TimedSolver::new(&spec).batches(example))
        });
        let least_piece =
            if is_batched && outside.is_none() { LEAST_BATCH.min(settings.handful) } else { 1 };
        let driver = &Driver {
            settings,
            task: task_of(&settings.task, &context.cancel),
            first_new: settings.shard.map_or(account.rows(), |it| it.ordinal_after(account.rows())),
            job,
            encode,
        };
        let new_worker = || {
            let mut hand = outside.map_or(Hand::BuiltIn(None), |it| Hand::Hired(Hired::from(it)));
            move |batch: &_, claim: &mut Claim<'_>, bytes: &mut _| {
                driver.work(&mut hand, batch, claim, bytes)
            }
        };
        let _showing = context.progress.show("puzzle", sources.size());
        let mut serial = Serial { opening: account.start.elapsed(), ..Serial::default() };
        let chunks = iter::from_fn(|| timed(&mut serial.reading, || sources.next()))
            .map(|chunk| Ok(copied(chunk?, settings.copies)));
        let result = pipeline::run(context, chunks, least_piece, new_worker, |bytes, done| {
            let Done { batch, first, is_first, rows, gathered, problems } = done;
            account.problems.append(problems);
            if is_first {
                account.note_doubts(&batch);
            }
            let piece = Piece { batch: &batch, first, bytes, gathered, account };
            timed(&mut serial.writing, || write(piece))?;
            account.new_rows += rows;
            Ok(())
        });
        account.serial = serial;
        result
    }

    /// Drives a job whose rows go to its output as they are encoded, below `header`. `count` takes
    /// what else was gathered.
    ///
    /// A file is written as a draft. If the job is `recorded`, it is written in place instead,
    /// beside a manifest that says whether it is finished.
    pub(crate) fn write_rows<J: Job, T: Default + Send>(
        mut self,
        job: &J,
        header: &[u8],
        recorded: Option<Recorded>,
        encode: impl for<'r> Fn(Item<'r>, J::Row<'r>, &mut Part<'_, T>) + Sync,
        mut count: impl FnMut(T) + Send,
    ) -> Result<Account, JobError> {
        let context = self.context;
        let mut recording = recorded.map(|it| self.record(it, header)).transpose()?.flatten();
        let mut output = match &mut recording {
            Some(it) if it.is_finished() || context.is_cancelled() => return Ok(self.close()),
            Some(recording) => recording.begin(header)?,
            None => {
                let mut output = self.create()?;
                output.write(header).map(|()| output)?
            }
        };
        let result = self.drive(job, encode, |piece| {
            count(piece.gathered);
            context.write(&mut output, piece.bytes)
        });
        match recording {
            Some(recording) => self.end_recording(recording, result),
            None => result.and_then(|()| self.finish(output)),
        }
    }

    /// The manifest of this run, as it begins.
    pub(crate) fn manifest(&self, command: &str) -> Result<Manifest, JobError> {
        let mut manifest =
            Manifest::begin(command, self.settings.task.clone(), self.sources.describe()?);
        manifest.shard = self.settings.shard;
        self.outside.iter().for_each(|team| lock(team).note_in_manifest(&mut manifest));
        let requests = || self.sources.list().iter().map(|source| &*source.request);
        let mut note = |name, value: fn(&Request) -> Option<String>| {
            // Inputs that are read in different ways each have their value.
            let mut values = Vec::from_iter(requests().map(|it| value(it).unwrap_or_default()));
            if values.iter().all(|it| *it == values[0]) {
                values.truncate(1);
            }
            manifest.note_option(name, Some(&*values.join("; ")).filter(|it| !it.is_empty()));
        };
        note("input-format", |it| it.format.map(|format| format.to_string()));
        note("column", |it| it.column.clone());
        note("symbols", |it| it.symbols.clone());
        note("blanks", |it| it.blanks.clone());
        note("size", |it| it.shape.side.map(|side| side.to_string()));
        note("rules", |it| Some(it.shape.to_string()));
        if command != "compare" {
            note("keep-columns", |it| (it.carry == Carry::Others).then(|| "true".into()));
        }
        Ok(manifest)
    }

    /// `None` for a stream, beside which no manifest can lie.
    fn record(&mut self, job: Recorded, header: &[u8]) -> Result<Option<Recording>, JobError> {
        let Recorded { command, format: (name, format), switch, resume } = job;
        let path = self.account.output().filter(|path| is_ordinary_file(path));
        if resume && path.zip(format).is_none() {
            return Err(
                Remedy::FileOfRows.of(JobError::refused("only rows in a file can be resumed"))
            );
        }
        let Some(path) = path else { return Ok(None) };
        let mut manifest = self.manifest(command)?;
        manifest.solvers = self.solver_names()?;
        manifest.threads = vec![self.context.threads()];
        manifest.note_option("format", Some(name));
        switch.inspect(|switch| manifest.note_option(switch, Some("true")));
        let mut recording = Recording::new(path, manifest, self.sources.paths())?;
        if let Some(format) = format.filter(|_| resume) {
            self.account.earlier =
                recording.resume(format, header, self.sources.again(), self.context)?;
        }
        self.account.can_resume = format.is_some();
        Ok(Some(recording))
    }

    /// Writes the manifest again, with how the run ended.
    pub(crate) fn end_recording(
        self,
        mut recording: Recording,
        result: Result<(), JobError>,
    ) -> Result<Account, JobError> {
        let is_finished = result.is_ok() && !self.context.is_cancelled();
        if is_finished {
            self.sources.complete(&mut recording.manifest.inputs);
        }
        self.outside.iter().for_each(|team| lock(team).note_in_manifest(&mut recording.manifest));
        let account = self.close();
        result.and(recording.end(is_finished, &account)).map(|()| account)
    }

    /// Gives a draft its name, unless the job was cancelled.
    pub(crate) fn finish(mut self, output: Output) -> Result<Account, JobError> {
        self.account.draft = output.finish(self.context.is_cancelled())?;
        Ok(self.close())
    }

    /// Stops the clock.
    pub(crate) fn close(mut self) -> Account {
        self.outside.iter().for_each(|team| lock(team).note_in_account(&mut self.account));
        self.account.end(self.sources.list(), self.settings.shard, self.context)
    }
}
