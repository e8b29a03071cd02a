//! Races solvers on the same puzzles, and writes the measurements that a report is made from.
//!
//! ```no_run
//! use ninefold_batch::{Runner, compare::{Options, compare}, input::Input};
//! use ninefold_core::{Lanes, SolverSpec};
//!
//! let mine = SolverSpec::new("mine", Lanes::default);
//! let options = Options::new(SolverSpec::built_in().chain([mine]), "study");
//! compare(&Input::resolve(["puzzles.txt"])?, &options, &Runner::new(None)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contestant;
mod entrant;
mod latency;
mod linked;
mod options;
mod pending;
mod quota;
mod race;
mod results_file;
mod rules;
mod sample;
mod sequence;
mod summary;
mod threads;
mod throughput;

use std::fs;

use ninefold_formats::{Carry, Input, Request};
use ninefold_results::{
    Comparison, Content, FILE_NAME, FileError, Manifest, PAGE_NAME, Status, StatusCounts,
    nanoseconds,
};
use ninefold_text::printable;

use self::{
    race::race,
    results_file::{ResultsFile, finished_earlier},
    rules::Rules,
};
use crate::{
    Error, Remedy, RunSummary, Runner,
    driver::{Recording, Run},
    input::ReadOptions,
    outside::Team,
};

pub use self::{entrant::Entrant, options::Options, pending::Pending, summary::Summary};

/// Measures every solver on every input, and writes `results.csv` and its manifest.
///
/// Nothing is written until the solvers have started and the inputs have been read, and an earlier
/// study in the folder stays whole until this one is finished. The runner lends only its canceller
/// and progress bar; the threads are those of the options.
pub fn compare(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let inputs = [(inputs.into(), options.read.clone())];
    let (summary, pending) = compare_in_steps(&inputs, options, runner, |_, _| Ok(()))?;
    pending.as_ref().map(Pending::commit).transpose()?;
    Ok(summary)
}

/// [`compare`] for a caller who adds files of its own to the study. If the folder has an earlier one, the
/// new results are [`Pending`] until the caller commits them.
///
/// Each group of inputs is read in its own way. `on_start` is called once the folder is this run's, and is
/// told whether the results will be pending.
pub fn compare_in_steps(
    inputs: &[(Vec<Input>, ReadOptions)],
    options: &Options,
    runner: &Runner,
    on_start: impl FnOnce(&Manifest, bool) -> Result<(), FileError>,
) -> Result<(Summary, Option<Pending>), Error> {
    let (context, options) = (&runner.context(), &options.without_displaced());
    options.check()?;
    let mut run = Run::open("compare", &[], Request::default(), Some(&options.folder), context)?;
    let carry = if options.by.is_empty() { Carry::Nothing } else { Carry::Others };
    inputs.iter().try_for_each(|(inputs, read)| run.sources.add(inputs, read.request(carry)))?;
    let path = options.folder.join(FILE_NAME);
    run.guard().check(Some(&path), Content::Csv)?;
    let (options, left_out) = options.for_shapes_of(run.sources.list())?;
    let (options, sources) = (&options, run.sources.list().to_vec());
    let rules = Rules::new(options, sources.len(), context.cancel.clone());
    (run.settings.task, run.settings.shard) =
        (rules.terms.task.clone(), options.shard.map(|it| it.0));
    let example = run.sources.example();
    let threads = rules.threads.last().copied().unwrap_or(1);
    let showing = context.progress.show("solver", Some(options.solvers.len() as u64));
    let teams = options.solvers.iter().map(|solver| {
        context.progress.set_message(format!("(starting {})", printable(solver.name())));
        solver.start(threads, &rules.terms, &example).inspect(|_| context.progress.advance(1, 1))
    });
    let mut teams = teams.collect::<Result<Vec<_>, Error>>()?;
    context.progress.set_message(String::new());
    drop(showing);

    let mut results = ResultsFile::new(&options.kept());
    let samples = sample::draw(&mut run, options, &mut results)?;
    if context.is_cancelled() {
        return Ok((Summary::new(run.close(), &[]), None));
    }
    fs::create_dir_all(&options.folder)
        .map_err(|it| FileError::writing(Some(&options.folder), it))?;
    let mut recording =
        Recording::new(&path, describe(&run, options, &rules)?, run.sources.paths())?;
    teams.iter().for_each(|team| team.note_in_manifest(&mut recording.manifest));
    if options.resume
        && let Some(counts) = finished_earlier(&path, &results.header(), &recording)?
    {
        on_start(&recording.manifest, false)?;
        note_rows(&mut run.run_summary, counts);
        return Ok((Summary { is_kept: true, ..Summary::new(run.close(), &samples) }, None));
    }

    let has_earlier_study = path.exists() || options.folder.join(PAGE_NAME).exists();
    if has_earlier_study {
        recording.divert_to_draft();
    }
    let output = recording.begin(&results.header())?;
    on_start(&recording.manifest, has_earlier_study)?;
    let comparison = recording.manifest.comparison.get_or_insert_default();
    let turns = 2 * u64::from(rules.repeats) * rules.turns_in_a_pass * samples.len() as u64;
    let showing = context.progress.show("puzzle", Some(turns));
    let raced = results.begin(output).and_then(|()| {
        samples.iter().zip(&sources).try_for_each(|(sample, source)| {
            let able = teams
                .iter_mut()
                .zip(&options.solvers)
                .filter(|(_, it)| it.takes(&source.plan.example));
            race(sample, &rules, able.map(|(team, _)| team), context, &mut results, comparison)
        })
    });
    drop(showing);
    note_rows(&mut run.run_summary, results.written);
    note_solvers(comparison, &teams);
    run.run_summary.notes = left_out + &options.note_on_limit() + &options.note_on_groups(&sources);
    for team in &teams {
        team.note_in_run_summary(&mut run.run_summary);
        team.note_in_manifest(&mut recording.manifest);
    }
    let mut run_summary = run.end_recording(&mut recording, raced)?;
    let (rows, _reservation) = recording.into_file();
    if run_summary.was_interrupted() {
        run_summary.draft = has_earlier_study.then(|| rows.clone());
        run_summary.remedies.insert(match has_earlier_study {
            true => Remedy::Report(rows.clone(), options.folder.join("partial")),
            false => Remedy::Report(options.folder.clone(), options.folder.clone()),
        });
    }
    let is_pending = has_earlier_study && !run_summary.was_interrupted();
    let pending = is_pending.then_some(Pending { draft: rows, destination: path, _reservation });
    Ok((Summary::new(run_summary, &samples), pending))
}

fn describe(run: &Run<'_>, options: &Options, rules: &Rules) -> Result<Manifest, Error> {
    let comparison = Comparison {
        repeats: options.repeats,
        sample: options.sample as u64,
        budget_ns: nanoseconds(rules.budget),
        as_given: options.as_given,
        by: options.by.clone(),
        paper: options.paper,
        ..Comparison::default()
    };
    let mut manifest = Manifest {
        solvers: options.solvers.iter().map(|solver| solver.name().into()).collect(),
        threads: rules.threads.clone(),
        seed: Some(options.seed),
        comparison: Some(comparison),
        ..run.manifest()?
    };
    manifest.note_option("by", Some(&*options.kept().join(", ")).filter(|it| !it.is_empty()));
    run.sources.complete(&mut manifest.inputs);
    Ok(manifest)
}

fn note_rows(run_summary: &mut RunSummary, counts: StatusCounts) {
    run_summary.new_rows = counts.total();
    run_summary.is_flawed = counts[Status::Wrong] > 0;
}

/// Records what the engines have learnt about their solvers.
fn note_solvers(comparison: &mut Comparison, teams: &[Team]) {
    for team @ Team { name, .. } in teams {
        // The first engine made the rows.
        let remarks = team.engines[0].remarks();
        comparison.timed_by.insert(name.into(), remarks.timed_by.into());
        let warnings = Some(team.warnings()).filter(|warnings| !warnings.is_empty());
        comparison.warnings.extend(warnings.map(|warnings| (name.into(), warnings)));
    }
}
