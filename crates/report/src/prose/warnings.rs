//! What a reader must know before trusting any figure.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use ninefold_results::KEPT_MARK;
use ninefold_text::counted;

use super::{
    alarms::alarms,
    caveats::Caveats,
    conduct::{about_solvers, busy_machine},
    extent,
    machines::unlike_shards,
    notice::Notice,
};
use crate::{
    groups::Groups,
    read::{ResultFile, Run, published_name},
    study::{Dataset, Study},
    words::list,
};

pub(crate) struct Warnings {
    pub(crate) alarms: Vec<Notice>,
    pub(crate) cautions: Vec<Notice>,
    pub(crate) caveats: Caveats,
    /// Whether no caution is about missing or doubled rows.
    pub(crate) is_complete: bool,
}

impl Warnings {
    pub(crate) fn new(study: &Study, baseline: Option<&Study>) -> Self {
        let mut cautions = extent::flaws(&study.runs);
        let earlier = baseline.into_iter().flat_map(|baseline| extent::flaws(&baseline.runs));
        cautions.extend(earlier.map(in_baseline));
        let is_complete = cautions.is_empty();
        cautions.extend(about_study(study));
        cautions.extend(baseline.into_iter().flat_map(|baseline| about_baseline(baseline, study)));
        let cautions = cautions.into_iter().map(Notice::from).chain(about_solvers(&study.runs));
        let caveats = Caveats::new(study, baseline);
        Self { alarms: alarms(study), cautions: cautions.collect(), caveats, is_complete }
    }
}

fn in_baseline(sentence: String) -> String {
    format!("In the baseline: {sentence}")
}

fn about_study(study: &Study) -> Vec<String> {
    let mut cautions: Vec<_> = about_runs(&study.runs);
    let repeated = study.repeated.iter();
    cautions.extend(
        repeated.map(|path| format!("{} was named twice and counts once.", published_name(path))),
    );
    cautions.extend(about_conditions(&study.runs));
    cautions.extend(study.groupings.iter().filter(|it| it.hides_a_column).map(|it| {
        let name = &it.name;
        format!(
            "The groups by {name} are Ninefold's own. {KEPT_MARK}{name} stands for the kept column."
        )
    }));
    let entered = entrants(&study.runs);
    cautions.extend(study.datasets.iter().flat_map(|it| about_dataset(it, entered.of(&it.input))));
    cautions.extend(about_outsiders(study));
    if study.series().any(|series| series.runs().len() > 1) {
        cautions.push(
            "Where several runs have the same dataset and solver and no known difference in \
             machine or task, they are pooled as further rounds."
                .into(),
        );
    }
    cautions
}

fn about_outsiders(study: &Study) -> Vec<String> {
    let mut builds = BTreeMap::<_, BTreeSet<_>>::new();
    for series in study.series().filter(|series| series.outside.is_some()) {
        builds.entry(&series.solver).or_default().insert(series.hash());
    }
    let rebuilt = builds.into_iter().filter(|(_, hashes)| hashes.len() > 1).map(|(solver, _)| {
        format!("Different programs or libraries were named {solver}. Their times are not pooled.")
    });
    let counters =
        BTreeSet::from_iter(study.series().filter(|it| it.counts_only()).map(|it| &it.name));
    let counters = counters.into_iter().map(|name| {
        format!("{name} gives no solutions. Only its counts are checked, against other solvers'.")
    });
    rebuilt.chain(counters).collect()
}

fn about_runs(runs: &[Run]) -> Vec<String> {
    let mut cautions = Vec::new();
    for run in runs {
        cautions.extend(busy_machine(run));
        cautions.extend(unlike_shards(run));
        cautions.extend(run.files.iter().filter_map(about_file));
        if run.is_from_a_debug_build() {
            cautions.push(format!("A debug build made {}, so the times mean little.", run.name()));
        }
    }
    cautions
}

fn about_file(file: &ResultFile) -> Option<String> {
    let path = file.name();
    let Some(manifest) = &file.manifest else {
        return Some(format!(
            "{path} has no manifest, so its machine, task and time-out are unknown, and so is \
             whether the run finished."
        ));
    };
    let first = &manifest.machine.processor;
    let other = manifest.resumed_on.iter().map(|it| &it.processor).find(|&it| it != first)?;
    // The machines of shards are named together.
    manifest.shard.is_none().then(|| {
        format!("{path} began on {first} and was resumed on {other}; its times are pooled.")
    })
}

/// One sentence for each set of conditions after the first.
fn about_conditions(runs: &[Run]) -> Vec<String> {
    let mut seen = HashSet::new();
    let known = runs.iter().enumerate().filter(|(_, run)| run.manifest().is_some());
    let kinds: Vec<_> = known.filter(|(_, run)| seen.insert(run.conditions())).collect();
    let name = |(index, run): (usize, &Run)| format!("{} ({})", index + 1, run.name());
    let sentence = |&other: &(usize, &Run)| {
        format!(
            "Runs {} and {} differ in {}. Their times are not pooled, and any comparison between \
             them includes that difference.",
            name(kinds[0]),
            name(other),
            kinds[0].1.differences(other.1).join(", "),
        )
    };
    kinds.iter().skip(1).map(sentence).collect()
}

/// The solvers that comparisons entered on each classic input, each once and in order. Not all of
/// them take other shapes.
fn entrants(runs: &[Run]) -> Groups<&str, &String> {
    let mut pairs = BTreeSet::new();
    for run in runs.iter().filter(|run| run.comparison().is_some()) {
        let inputs = run.inputs();
        for solver in run.manifest().iter().flat_map(|manifest| &manifest.solvers) {
            let classic = inputs.iter().filter(|(_, record)| record.shape.is_none());
            pairs.extend(classic.map(|(&input, _)| (input, solver)));
        }
    }
    pairs.into_iter().collect()
}

fn about_dataset(dataset: &Dataset, entered: &[&String]) -> Vec<String> {
    let (name, mut cautions) = (&dataset.name, Vec::new());
    if *name != dataset.input {
        let input = &dataset.input;
        cautions.push(format!("Different files were named {input}; one appears as {name}."));
    }
    if let Some(malformed) = dataset.most_malformed() {
        cautions.push(format!(
            "{name} has {}, which no figure includes. The first is on line {}: {}.",
            counted(malformed.count, "malformed record"),
            malformed.first_line,
            malformed.first_cause,
        ));
    }
    let is_absent = |solver: &&&String| dataset.series.iter().all(|it| it.solver != ***solver);
    let absent: Vec<_> = entered.iter().filter(is_absent).collect();
    if !absent.is_empty() {
        cautions.push(format!("{name} has no rows from {}.", list(&absent)));
    }
    cautions
}

fn about_baseline(baseline: &Study, study: &Study) -> Vec<String> {
    let mut cautions: Vec<_> = about_runs(&baseline.runs);
    let mut differences: Vec<String> = Vec::new();
    for run in &study.runs {
        let found = baseline.runs.iter().flat_map(|earlier| earlier.differences(run));
        differences.extend(found.filter(|it| !differences.contains(it)).collect::<Vec<_>>());
    }
    if !differences.is_empty() {
        cautions.push(format!(
            "The baseline and this run differ in {}. A change may come from that and not from \
             the solver.",
            differences.join(", ")
        ));
    }
    for earlier in study.altered_since(baseline) {
        cautions.push(format!("{} is not the file that the baseline solved.", earlier.name));
    }
    let alarms = alarms(baseline).into_iter();
    cautions.extend(alarms.map(|alarm| in_baseline(alarm.headline)));
    cautions
}
