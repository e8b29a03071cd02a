//! How the results were made, and how the report treats them.

use itertools::{Itertools, chain};
use maud::{Markup, html};
use ninefold_results::{Clock, Comparison, Manifest, StoredRun};
use ninefold_text::{counted, duration, grouped, list, printable};

use crate::{
    analysis::Analysis,
    caveats::describe_pauses,
    runs::{conditions, is_comparison, rows_read},
};

/// Runs past this many are left out of the page.
const MOST_RUNS: usize = 200;

/// The dates, processors and number of rows, for the line under the title.
pub(super) fn byline(analysis: &Analysis) -> String {
    let distinct = |fact: fn(&Manifest) -> &str| {
        let manifests = analysis.runs.iter().flat_map(StoredRun::manifests);
        list(manifests.map(fact).filter(|fact| !fact.is_empty()).sorted().dedup())
    };
    let facts = [
        "Ninefold report".into(),
        distinct(|manifest| manifest.started.split('T').next().unwrap_or_default()),
        distinct(|manifest| &manifest.machine.processor),
        counted(analysis.runs.iter().map(rows_read).sum(), "row"),
    ];
    facts.into_iter().filter(|fact| !fact.is_empty()).join(" · ")
}

const ROUNDS: &str = "In each round, every solver got the same puzzles in the same order, and went as \
    far as its budget allowed. Single puzzles were timed on one thread, and rates come from separate \
    passes with one timer around many puzzles. Answers were checked off the clock.";
const SINGLE_RUNS: &str = "The rate of a result file from solve is its rows over the sum of their \
    times. Solvers from different files did not take turns, so a change in the machine's speed looks \
    like a difference between them.";
const CLOCK: &str = "A solver is not charged for the time in which other programs had the processor. \
    A rate on several threads is by the wall clock, and is kept only if the cores were free.";
const INTERVALS: &str = "A rate is all puzzles over all their time, and a speed-up is one rate over \
    another. A 95% interval adds two jackknife variances of the logarithm, between rounds and between \
    puzzles, and uses Student's t with Welch–Satterthwaite degrees of freedom.";
const VERDICTS: &str = "A solver is faster if the whole interval of its speed-up is more than 5% above \
    1, or if it is 10 times as fast as one that ran out of time. Two are no different if no gap shows \
    and any gap is under 2×. Otherwise the run is inconclusive. A solver that finished clearly fewer \
    puzzles is never called faster, and no time-out or wrong answer is dropped.";

pub(super) fn method(analysis: &Analysis) -> Markup {
    let runs = &analysis.runs;
    let earlier = analysis.baseline.iter().flat_map(|baseline| &baseline.runs);
    let mut clocks = runs.iter().flat_map(StoredRun::manifests).map(|it| it.clock);
    html! {
        @if runs.iter().any(is_comparison) { p { (ROUNDS) } }
        @if !runs.iter().all(is_comparison) { p { (SINGLE_RUNS) } }
        @if clocks.contains(&Clock::Corrected) { p { (CLOCK) } }
        p { (INTERVALS) }
        p { (VERDICTS) }
        @for (number, run) in (1..=MOST_RUNS).zip(runs) { (facts_of(&format!("Run {number}"), run)) }
        @if runs.len() > MOST_RUNS { p { "The manifests describe the other runs." } }
        @for run in earlier { (facts_of("Baseline", run)) }
    }
}

fn facts_of(title: &str, run: &StoredRun) -> Markup {
    let own = [("results", run.name()), ("rows", grouped(rows_read(run)))];
    let facts = chain(own, run.manifest().into_iter().flat_map(|it| manifest_facts(run, it)));
    html! {
        h3 { (title) }
        dl { @for (name, fact) in facts.filter(|(_, fact)| !fact.is_empty()).unique() {
            div { dt { (name) } dd { (printable(&fact)) } }
        } }
    }
}

fn manifest_facts(run: &StoredRun, manifest: &Manifest) -> Vec<(&'static str, String)> {
    let started = run.manifests().map(|it| it.started.clone()).min();
    let mut facts = vec![("started", started.unwrap_or_default())];
    facts.extend(run.shard_count().map(|count| ("shards", format!("{} of {count}", run.shards()))));
    let elapsed: Option<f64> = run.manifests().map(|it| Some(it.elapsed_ns? as f64)).sum();
    let label = if run.files.len() > 1 { "wall time of all shards" } else { "wall time" };
    facts.extend(elapsed.map(|elapsed| (label, duration(elapsed))));
    facts.extend(conditions(run));
    facts.push(("threads used", list(run.manifests().flat_map(|it| &it.threads).sorted().dedup())));
    facts.push(("clock overhead", duration(manifest.machine.clock_overhead_ns as f64)));
    facts.extend(manifest.seed.map(|seed| ("seed", seed.to_string())));
    if let Some(Comparison { repeats, sample, budget_ns, .. }) = manifest.comparison {
        let budget = format!("{} a solver and dataset", duration(budget_ns as f64));
        facts.push(("rounds", repeats.to_string()));
        facts.push(("sample", format!("at most {} a dataset", counted(sample, "puzzle"))));
        facts.push(("budget", if budget_ns == u64::MAX { "none".into() } else { budget }));
    }
    facts.extend(describe_pauses(run).map(|words| ("paused", words)));
    // Solvers with the same clock share a line.
    let clocks = run.comparisons().flat_map(|it| &it.timed_by).map(|(solver, it)| (it, solver));
    for (clock, solvers) in clocks.unique().into_group_map().into_iter().sorted() {
        facts.push(("timed by", format!("{}: {clock}", list(solvers))));
    }
    for (name, outside) in &manifest.outside {
        facts.push(("solver", format!("{name}, {}", outside.hash)));
        facts.extend(outside.process.iter().map(|it| ("each program", it.protection.clone())));
    }
    let hashes = manifest.inputs.iter().filter_map(|it| Some((&it.dataset, it.hash.as_ref()?)));
    facts.extend(hashes.map(|(dataset, hash)| ("input", format!("{dataset}, {hash}"))));
    facts
}
