//! How the results were made, and how the report treats them.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use ninefold_results::{Clock, Manifest, StoredRun};
use ninefold_text::{counted, duration, grouped, list, printable};

use crate::{
    analysis::Analysis,
    prose,
    runs::{conditions, is_comparison, rows_read, wall_clock},
    warnings::describe_pauses,
    words::number,
};

/// Runs past this many are left out of the page.
const MOST_RUNS: usize = 200;

/// The dates, processors and number of rows, for the line under the title.
pub(super) fn byline(analysis: &Analysis) -> String {
    let distinct = |fact: fn(&Manifest) -> &str| {
        let manifests = analysis.runs.iter().flat_map(StoredRun::manifests);
        list(BTreeSet::from_iter(manifests.map(fact).filter(|fact| !fact.is_empty())))
    };
    let facts = [
        "Ninefold report".into(),
        distinct(|manifest| manifest.started.split('T').next().unwrap_or_default()),
        distinct(|manifest| &manifest.machine.processor),
        counted(analysis.runs.iter().map(rows_read).sum(), "row"),
    ];
    facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub(super) fn method(analysis: &Analysis) -> Markup {
    let runs = &analysis.runs;
    let earlier = analysis.baseline.iter().flat_map(|baseline| &baseline.runs);
    html! {
        section #method {
            h2 { "Method and machine" }
            @if runs.iter().any(is_comparison) {
                p {
                    strong { "Measurement. " }
                    "In each round of a comparison, every solver got the same grids in the same \
                     seeded order, and went as far as its budget allowed. It took part in a \
                     further round only if it had time for the whole sample again. Times per \
                     puzzle come from a pass on one thread. Throughput comes from separate passes \
                     with no timer around single puzzles. Answers were checked outside the timer."
                }
            }
            @if !runs.iter().all(is_comparison) {
                p {
                    strong { "Single runs. " }
                    "A result file from " code { "solve" } " is one round with no throughput \
                     pass. Its throughput is the number of rows over the sum of their times, \
                     which is the speed of one thread's solving. Solvers from different files \
                     were not interleaved, so a change in the machine's speed between them reads \
                     as a difference between the solvers."
                }
            }
            @if runs.iter().flat_map(StoredRun::manifests).any(|it| it.clock == Clock::Corrected) {
                p {
                    strong { "The corrected clock. " }
                    "A solver is not charged for the time in which it was ready to run while other \
                     programs had the processor. Its own sleeping and its own threads count. \
                     Throughput on several threads is wall time, and is kept only if the cores \
                     were free."
                }
            }
            (statistics())
            @for (place, run) in runs.iter().enumerate().take(MOST_RUNS) {
                (facts_of(&format!("Run {}", place + 1), run))
            }
            @if runs.len() > MOST_RUNS { p { "The manifests describe the other runs." } }
            @for run in earlier { (facts_of("Baseline", run)) }
        }
    }
}

fn statistics() -> Markup {
    html! {
        p {
            strong { "Intervals. " }
            "A throughput is total puzzles over total time. A speed-up is one solver's \
             throughput over another's. Each 95% interval adds two jackknife variances of the \
             ratio's logarithm, one between rounds and one between puzzles, and uses Student's t with \
             Welch–Satterthwaite degrees of freedom. A round or a puzzle that two solvers \
             share is left out of both at once. For passes, each puzzle counts with its \
             median time if that gives the smaller variance. The variance between puzzles is left \
             out of a gain from threads, and of a change since a baseline that \
             met the same grids in several rounds. Guesses have only the variance between puzzles. "
            (prose::phrases::VERDICTS)
        }
        p {
            strong { "Unfinished puzzles. " }
            "Time-outs and wrong answers are never dropped. Each counts with the time that it \
             used, which makes a percentile, a throughput or a speed-up that includes it a bound. \
             Percentiles are nearest ranks over every row. Measured and amortised times never \
             share a distribution; only their totals are compared."
        }
    }
}

fn facts_of(title: &str, run: &StoredRun) -> Markup {
    let mut facts = vec![("results", run.name())];
    facts.push(("rows", grouped(rows_read(run))));
    match run.manifest() {
        Some(manifest) => facts.extend(manifest_facts(run, manifest)),
        None => facts.push(("machine and task", "unknown: there is no manifest".into())),
    }
    facts.retain(|(_, fact)| !fact.is_empty());
    html! {
        h3 { (title) }
        dl { @for (name, fact) in facts { div { dt { (name) } dd { (printable(&fact)) } } } }
    }
}

fn manifest_facts(run: &StoredRun, manifest: &Manifest) -> Vec<(&'static str, String)> {
    let threads: BTreeSet<_> = run.manifests().flat_map(|it| &it.threads).collect();
    let started = run.manifests().map(|it| it.started.clone()).min();
    let mut facts = vec![("started", started.unwrap_or_default())];
    let shards = |count| ("shards", format!("{} of {count}", run.shards()));
    facts.extend(run.shard_count().map(shards));
    let elapsed: Option<f64> = run.manifests().map(|it| Some(it.elapsed_ns? as f64)).sum();
    let label = if run.files.len() > 1 { "wall time of all shards" } else { "wall time" };
    facts.extend(elapsed.map(|elapsed| (label, duration(elapsed))));
    facts.extend(wall_clock(run).map(|(_, elapsed)| {
        let rate = number(rows_read(run) as f64 * 1e9 / elapsed.max(1) as f64);
        ("wall-clock rate", format!("{rate} records a second"))
    }));
    facts.extend(conditions(run));
    facts.push(("threads used", list(threads)));
    facts.push(("clock overhead", duration(manifest.machine.clock_overhead_ns as f64)));
    facts.extend(manifest.seed.map(|seed| ("seed", seed.to_string())));
    if let Some(comparison) = &manifest.comparison {
        facts.push(("rounds", comparison.repeats.to_string()));
        facts.push((
            "sample",
            format!("at most {} a dataset", counted(comparison.sample, "puzzle")),
        ));
        let budget = format!("{} a solver and dataset", duration(comparison.budget_ns as f64));
        facts.push((
            "budget",
            if comparison.budget_ns == u64::MAX { "none".into() } else { budget },
        ));
    }
    facts.extend(describe_pauses(run).map(|words| ("paused", words)));
    // Solvers with the same clock share a line.
    let mut by_clock = BTreeMap::<_, BTreeSet<_>>::new();
    for (solver, clock) in run.comparisons().flat_map(|comparison| &comparison.timed_by) {
        by_clock.entry(clock).or_default().insert(solver);
    }
    facts.extend(by_clock.iter().map(|(clock, it)| ("timed by", format!("{}: {clock}", list(it)))));
    facts.extend(
        manifest.outside.iter().map(|(name, it)| ("solver", format!("{name}, {}", it.hash))),
    );
    let protections =
        manifest.outside.values().filter_map(|it| Some(&it.process.as_ref()?.protection));
    facts.extend(
        BTreeSet::from_iter(protections).into_iter().map(|it| ("each program", it.clone())),
    );
    facts.extend(manifest.inputs.iter().filter_map(|input| {
        Some(("input", format!("{}, {}", input.dataset, input.hash.as_ref()?)))
    }));
    facts
}
