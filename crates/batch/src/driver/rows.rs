//! A run that writes a row for each record, and perhaps a manifest beside them.

use std::mem;

use ninefold_formats::{Carry, Request};
use ninefold_results::{
    Content, Format, Guard, Manifest, PARQUET, is_ordinary_file, names_parquet,
};

use super::{
    piece::{Checked, Item, Piece},
    recording::Recording,
    run::Run,
    run_summary::RunSummary,
};
use crate::{Error, Remedy, clock, lock::lock};

/// What a manifest says of a job, beyond its settings and its inputs.
pub(crate) struct ManifestOptions {
    /// The name of the rows' format, and how they are read back if they can be.
    pub(crate) format: (&'static str, Option<Format>),
    /// The options of the job's own that are on, and shape its rows.
    pub(crate) switches: Vec<&'static str>,
    pub(crate) resume: bool,
}

impl Run<'_> {
    /// Processes a job whose pieces' text goes to the output, below `header`. `count` takes their data.
    ///
    /// A file is written under a temporary name. If the job is `recorded`, it gets a manifest, and text
    /// is written in place: the manifest says whether it is finished.
    pub(crate) fn write_rows<T: Default + Send>(
        mut self,
        header: &[u8],
        recorded: Option<ManifestOptions>,
        add_row: impl Fn(Item<'_>, Option<Checked<'_>>, &mut Piece<T>) + Sync,
        mut count: impl FnMut(T) + Send,
    ) -> Result<RunSummary, Error> {
        self.writes_rows = true;
        let context = self.context;
        let is_parquet = self.content == Content::Csv && names_parquet(self.run_summary.output());
        let manifest = recorded.as_ref().map(|it| self.job_manifest(it, is_parquet));
        let (mut manifest, mut recording) = (manifest.transpose()?.flatten(), None);
        if let Some((job, manifest)) = recorded.zip(manifest.take_if(|_| !is_parquet)) {
            recording = Some(self.record(job, manifest, header)?);
        }
        let mut output = match &mut recording {
            Some(it) if it.is_finished() || context.is_cancelled() => return Ok(self.close()),
            Some(recording) => recording.begin(header)?,
            None => {
                let mut output = self.create()?;
                output.write(header).map(|()| output)?
            }
        };
        let result = self.process(add_row, |piece| {
            count(mem::take(&mut piece.data));
            context.write(&mut output, &piece.text)
        });
        if let Some(recording) = &mut recording {
            self.run_summary.output().inspect(|path| self.guard().stamp(path));
            return self.end_recording(recording, result);
        }
        result?;
        self.run_summary.draft = output.finish(context.is_cancelled())?;
        match manifest.zip(self.run_summary.output()).filter(|_| self.run_summary.draft.is_none()) {
            Some((manifest, path)) => {
                let mut recording = Recording::new(path, manifest, self.sources.paths())?;
                self.end_recording(&mut recording, Ok(()))
            }
            None => Ok(self.close()),
        }
    }

    /// The manifest of this run, as it begins.
    pub(crate) fn manifest(&self) -> Result<Manifest, Error> {
        let command = self.command;
        let mut manifest =
            Manifest::begin(command, self.settings.task.clone(), self.sources.describe()?);
        manifest.shard = self.settings.shard;
        manifest.clock = clock::kind();
        self.settings.pools.iter().for_each(|pool| lock(pool).note_in_manifest(&mut manifest));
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
    fn job_manifest(
        &self,
        job: &ManifestOptions,
        is_parquet: bool,
    ) -> Result<Option<Manifest>, Error> {
        let &ManifestOptions { format: (name, format), ref switches, resume } = job;
        let is_file = self.run_summary.output().is_some_and(is_ordinary_file);
        if resume && (is_parquet || !is_file || format.is_none()) {
            return Err(Remedy::FileOfRows.of(Error::refused(match is_parquet {
                true => "Parquet is whole only at its end, so it cannot be resumed",
                false => "only rows in a file can be resumed",
            })));
        } else if !is_file {
            return Ok(None);
        }
        let mut manifest = self.manifest()?;
        manifest.solvers = self.solver_names()?;
        manifest.rows_per_record =
            (self.settings.pools.len() > 1).then(|| self.settings.rows_per_record());
        manifest.threads = vec![self.context.threads()];
        manifest.note_option("format", Some(if is_parquet { PARQUET } else { name }));
        switches.iter().for_each(|switch| manifest.note_option(switch, Some("true")));
        Ok(Some(manifest))
    }

    fn record(
        &mut self,
        job: ManifestOptions,
        manifest: Manifest,
        header: &[u8],
    ) -> Result<Recording, Error> {
        let (path, (_, format)) =
            (self.run_summary.output().expect("it has a manifest"), job.format);
        let mut recording = Recording::new(path, manifest, self.sources.paths())?;
        // Resuming has its own checks, and a run that was killed may have left any part of its header.
        let guard = self.guard();
        Guard { force: guard.force || job.resume, ..guard }.check(Some(path), self.content)?;
        if let Some(format) = format.filter(|_| job.resume) {
            self.run_summary.earlier =
                recording.resume(format, header, self.sources.again(), self.context)?;
        }
        self.run_summary.can_resume = format.is_some();
        Ok(recording)
    }

    /// Writes the manifest again, with how the run ended.
    pub(crate) fn end_recording(
        self,
        recording: &mut Recording,
        result: Result<(), Error>,
    ) -> Result<RunSummary, Error> {
        let is_finished = result.is_ok() && !self.context.is_cancelled();
        if is_finished {
            self.sources.complete(&mut recording.manifest.inputs);
        }
        self.settings
            .pools
            .iter()
            .for_each(|pool| lock(pool).note_in_manifest(&mut recording.manifest));
        let run_summary = self.close();
        result.and(recording.end(is_finished, &run_summary)).map(|()| run_summary)
    }
}
