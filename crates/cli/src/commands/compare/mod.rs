//! A command line becomes a plan too, so every study takes the same way.

mod datasets;
mod plan;
mod record;
mod settings;

use std::{
    env,
    ffi::OsString,
    num::NonZeroUsize,
    path::{self, Path, PathBuf},
    slice,
};

use anyhow::{Context, anyhow};
use clap::{Args, ValueHint};
use ninefold_batch::{
    compare::{self, Pending, Summary},
    input::Input,
};
use ninefold_report::{Prepared, Report};
use ninefold_results::{FILE_NAME, draft_of};
use ninefold_text::shown;

use self::{
    datasets::Source,
    plan::{Dataset, OWN_KEYS, Plan},
    record::Record,
    settings::Settings,
};
use super::report::announce;
use crate::{
    arguments::{Replacing, Voice, folder},
    entrants::COMMAND_FLAGS,
    exit::{Ending, tell},
    flags::{Complaint, Flag, Flags},
};

/// Race solvers on the same puzzles, and write a report
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold compare easy.txt hard.txt -o study
  ninefold compare hard.txt -o study --solvers mrv,dlx,singles=logic:naked-single --budget none
  ninefold compare --plan study.toml -o study
  ninefold compare easy.txt -o study --program 'mine=python3 solver.py'
  ninefold compare easy.txt -o marks --solvers band --programs class --sample 20 --budget none
  ninefold compare hard.txt -o study --solvers none --plugin mine=./libmine.so:solve")]
pub(crate) struct Compare {
    /// A file (text, CSV, JSON, Parquet, .xlsx), - for standard input, or a puzzle on one line
    #[arg(value_name = "INPUT", default_value = "-", value_hint = ValueHint::FilePath)]
    inputs: Vec<OsString>,

    /// The folder for the results and the report; an earlier study there is replaced once this one is
    /// complete
    #[arg(short, long, value_name = "DIR", value_parser = folder())]
    output: PathBuf,

    #[command(flatten)]
    replacing: Replacing,

    /// Run the study that this TOML file describes. Other flags overrule its keys
    ///
    /// Its keys are these flags' names, and each `[[dataset]]` has `file` or `generate`, and may have
    /// a `label`. Every run leaves a plan.toml in its folder, which repeats it.
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["inputs", "program", "programs", "external", "plugin"])]
    plan: Option<PathBuf>,

    /// Let the plan run the commands and load the libraries that it names
    #[arg(long, requires = "plan")]
    allow_commands: bool,

    /// Keep the folder's results if they are a finished run of this job
    #[arg(long)]
    resume: bool,

    #[command(flatten)]
    voice: Voice,

    #[command(flatten)]
    settings: Settings,
}

/// A finished race whose rows and plan have yet to replace those of an earlier study.
type Replacement = (Pending, Record);

impl Compare {
    pub(super) fn run(self, flags: &Flags) -> anyhow::Result<Ending> {
        let mut plan = self.plan().map_err(|it| self.error(it))?;
        let given = flags.given_for::<Settings>().or(&plan.settings);
        let parsed = given.parse::<Settings>(&OWN_KEYS).map_err(|it| self.error(it))?;
        let settings = parsed.value;
        plan.settings = parsed.flags;

        let (is_shard, force) = (given.get("shard").is_some(), self.replacing.force);
        if !is_shard && !force {
            let has_outsiders = commands_in(&given).next().is_some();
            Report::check_folder(&self.output, !settings.contents.by.is_empty(), has_outsiders)?;
        }

        let Some((summary, replacement)) =
            self.in_directory_of(plan, |plan, it| self.race(plan, &settings, it))?
        else {
            return Ok(Ending::Flawed);
        };
        self.voice.conclude(&summary);
        if summary.was_interrupted() {
            return Ok(Ending::Flawed);
        }

        // The earlier study stays whole until every file of this one is ready.
        let rows = self.output.join(FILE_NAME);
        let rows = if replacement.is_some() { draft_of(&rows) } else { rows };
        let is_empty = is_shard && summary.rows() == 0;
        let load = || Report::load(slice::from_ref(&rows), &settings.contents.options());
        let report = (!is_empty).then(load).transpose()?;
        let published = report.as_ref().filter(|_| !is_shard);
        let prepared = published.map(|report| report.prepare(&self.output, force)).transpose();
        let prepared = prepared
            .inspect_err(|_| tell(format_args!("note: the new rows are in {}\n", shown(&rows))))?;
        if let Some((pending, record)) = replacement {
            pending.commit()?;
            record.write()?;
            // A shard has no report to take the place of the earlier one.
            is_shard.then(|| Report::remove_from(&self.output)).transpose()?;
        }
        prepared.map(Prepared::commit).transpose()?;

        let has_alarms = report.as_ref().is_some_and(Report::has_alarms);
        if let Some(report) = published {
            announce(report, &self.output, &self.voice)?;
        } else if has_alarms {
            tell("warning: a solver is wrong in this shard; `ninefold report` says where\n");
        }
        Ok(Ending::clean_if(summary.is_clean() && !has_alarms))
    }

    fn plan(&self) -> Result<Plan, Complaint> {
        let Some(path) = &self.plan else {
            let file = |file: &OsString| Flags(vec![Flag::single("file", file.to_string_lossy())]);
            let datasets =
                self.inputs.iter().map(|it| Dataset { flags: file(it), ..Dataset::default() });
            return Ok(Plan { datasets: datasets.collect(), ..Plan::default() });
        };
        let plan = Plan::read(path)?;
        // A misspelt key is the likelier cause, and is named first.
        plan.settings.parse::<Settings>(&OWN_KEYS)?;
        if plan.datasets.is_empty() {
            return Err(Complaint(None, "it has no [[dataset]]".into()));
        }
        let commands = Vec::from_iter(
            commands_in(&plan.settings).map(|(key, value)| format!("{key} {value:?}")),
        );
        if !commands.is_empty() && !self.allow_commands {
            let cause = format!(
                "it would run {}; add --allow-commands if you trust them",
                commands.join(", ")
            );
            return Err(Complaint(None, cause));
        }
        Ok(plan)
    }

    fn error(&self, Complaint(line, cause): Complaint) -> anyhow::Error {
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let plan = self.plan.as_ref().map(|path| format!("{}: ", path.display()));
        anyhow!("{}{line}{cause}", plan.unwrap_or_default())
    }

    /// Does `work` where the plan's files and commands are, and gives it the output folder from there.
    fn in_directory_of<T>(
        &self,
        plan: Plan,
        work: impl FnOnce(Plan, PathBuf) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let Some(path) = &self.plan else { return work(plan, self.output.clone()) };
        let directory = Path::new(".").join(path.with_file_name("")).join(&plan.directory);
        let (before, output) = (env::current_dir()?, path::absolute(&self.output)?);
        env::set_current_dir(&directory).map_err(|cause| {
            self.error(Complaint(None, format!("directory: {}: {cause}", directory.display())))
        })?;
        let result = work(plan, output);
        env::set_current_dir(before).context("the working directory is gone")?;
        result
    }

    /// `None` if it was interrupted before any solver started.
    fn race(
        &self,
        mut plan: Plan,
        settings: &Settings,
        folder: PathBuf,
    ) -> anyhow::Result<Option<(Summary, Option<Replacement>)>> {
        let mut options = settings.options(folder)?;
        options.resume = self.resume;
        let sources = match self.plan {
            Some(_) => datasets::sources(&mut plan, settings.seed).map_err(|it| self.error(it))?,
            None => {
                let inputs = settings.read.or_typed(Input::resolve(&self.inputs)?)?;
                vec![Source::Found(inputs, settings.read.options())]
            }
        };
        let generates = sources.iter().any(|source| matches!(source, Source::Recipe(..)));
        let runner =
            self.voice.runner((!generates).then_some(NonZeroUsize::MIN), &self.replacing)?;
        let inputs: Result<Option<Vec<_>>, _> =
            sources.into_iter().map(|it| it.inputs(&runner)).collect();
        let Some(mut inputs) = inputs.map_err(|it| self.error(it))? else { return Ok(None) };
        Input::tell_apart(inputs.iter_mut().flat_map(|(inputs, _)| inputs).collect())?;

        let mut waiting = None;
        let on_start = |manifest: &_, has_earlier_study| {
            let record = waiting.insert(Record::new(plan, manifest, &options.folder)?);
            if has_earlier_study { Ok(()) } else { record.write() }
        };
        let (summary, pending) = compare::compare_in_steps(&inputs, &options, &runner, on_start)?;
        Ok(Some((summary, pending.zip(waiting))))
    }
}

/// Each key that names other people's code, with each of its values.
fn commands_in(settings: &Flags) -> impl Iterator<Item = (&str, &String)> {
    let flags =
        settings.0.iter().filter(|it| it.name == "programs" || COMMAND_FLAGS.contains(&&*it.name));
    flags.flat_map(|flag| flag.values.iter().map(|value| (flag.name.as_str(), value)))
}
