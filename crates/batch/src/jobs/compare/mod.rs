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
mod crew;
mod deck;
mod engine;
mod entrant;
mod latency;
mod options;
mod outside;
mod pauses;
mod quota;
mod race;
mod results_file;
mod round;
mod sample;
mod summary;
mod throughput;

use std::time::Instant;

use engine::{Engines, Terms};
pub use entrant::Entrant;
pub use options::Options;
#[doc(hidden)]
pub use outside::host_plugin;
use pauses::Pauses;
use race::Race;
use results_file::ResultsFile;
use round::Rules;
use sample::Drawing;
pub use summary::Summary;

use crate::{
    Error, Runner,
    clock::nanoseconds,
    input::Input,
    manifest::{Comparison, Manifest},
    sources::Sources,
};

/// Measures every solver on every input, and writes `results.csv` and its manifest.
///
/// Nothing is written until the solvers have started and the inputs have been read. The runner
/// lends only its canceller and progress bar; the threads are those of the options.
pub fn compare(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let start = Instant::now();
    options.check()?;
    let mut sources = Sources::open(inputs, &options.read, context)?;
    let rules = Rules::new(options, inputs.len());
    let terms = Terms {
        task: rules.task.clone(),
        startup: options.startup,
        cancel: context.cancel.clone(),
    };
    let started = options.solvers.iter().map(|solver| solver.start(rules.most_threads(), &terms));
    let mut engines = started.collect::<Result<Vec<_>, _>>()?;
    let mut drawing = Drawing::from(&mut sources, options, context)?;
    let mut summary = Summary::new(sources.list(), &drawing, options);
    if context.is_cancelled() {
        return Ok(summary);
    }

    let manifest = describe(options, &rules, &sources, &drawing)?;
    if options.resume
        && let Some(counts) = ResultsFile::finished_earlier(&options.folder, &manifest)?
    {
        summary.keep_earlier(counts);
        return Ok(summary);
    }
    let mut results = ResultsFile::begin(&options.folder, manifest, inputs, context)?;
    let way = rules.turns_in_a_race() * drawing.samples.len() as u64;
    let showing = context.progress.show("puzzle", Some(way));
    let raced = results.copy(&mut drawing.malformed).and_then(|()| {
        drawing.samples.iter().try_for_each(|sample| {
            Race::new(sample, &rules, &options.solvers, &mut engines, context).run(&mut results)
        })
    });
    drop(showing);

    let finished = raced.is_ok() && !context.is_cancelled();
    note_solvers(results.comparison(), options, &engines);
    summary.note_warnings(results.comparison());
    summary.end(results.counts(), start.elapsed(), finished);
    raced.and(results.end(finished, start.elapsed())).map(|()| summary)
}

fn describe(
    options: &Options,
    rules: &Rules,
    sources: &Sources,
    drawing: &Drawing,
) -> Result<Manifest, Error> {
    let mut inputs = sources.describe()?;
    for (input, sample) in inputs.iter_mut().zip(&drawing.samples) {
        input.records = Some(sample.records);
    }
    let comparison = Comparison {
        repeats: options.repeats,
        sample: options.sample as u64,
        budget_ns: nanoseconds(options.budget_for(inputs.len())),
        as_given: options.as_given,
        ..Comparison::default()
    };
    Ok(Manifest {
        solvers: options.solvers.iter().map(|solver| solver.name().into()).collect(),
        threads: rules.threads.clone(),
        seed: Some(options.seed),
        shard: options.shard,
        comparison: Some(comparison),
        ..Manifest::begin("compare", rules.task.clone(), inputs, &options.read)
    })
}

/// Records what the engines have learnt about their solvers.
fn note_solvers(comparison: &mut Comparison, options: &Options, engines: &[Engines]) {
    for (solver, engines) in options.solvers.iter().zip(engines) {
        comparison.timed_by.insert(solver.name().into(), engines[0].clock().into());
        let warnings = engines.iter().map(|engine| engine.warnings()).find(|it| !it.is_empty());
        comparison.warnings.extend(warnings.map(|warnings| (solver.name().into(), warnings)));
    }
    comparison.paused_share = engines.iter().map(|it| it[0].pauses()).sum::<Pauses>().share();
}
