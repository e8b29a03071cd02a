//! What a reader must know before trusting any figure.

use ninefold_batch::text::{counted, grouped};

use super::{
    alarms::{Alarm, alarms},
    shards,
};
use crate::{
    read::{ResultFile, Run},
    study::{Dataset, Study},
    words::list,
};

pub(crate) struct Warnings {
    pub(crate) alarms: Vec<Alarm>,
    pub(crate) cautions: Vec<String>,
}

impl Warnings {
    pub(crate) fn new(study: &Study, baseline: Option<&Study>) -> Self {
        let mut cautions = cautions(study);
        cautions.extend(baseline.into_iter().flat_map(|earlier| about_baseline(earlier, study)));
        Self { alarms: alarms(study), cautions }
    }
}

fn cautions(study: &Study) -> Vec<String> {
    let mut cautions: Vec<_> = about_runs(&study.runs);
    let repeated = study.repeated.iter();
    cautions.extend(
        repeated.map(|path| format!("{} was named twice and counts once.", path.display())),
    );
    cautions.extend(about_conditions(&study.runs));
    cautions.extend(study.datasets.iter().flat_map(|dataset| about_dataset(dataset, &study.runs)));
    if study.series().any(|series| series.runs().len() > 1) {
        cautions.push(
            "Where several runs have the same dataset and solver and no known difference in \
             machine or task, they are pooled as further rounds."
                .into(),
        );
    }
    cautions
}

fn about_runs(runs: &[Run]) -> Vec<String> {
    let mut cautions = Vec::new();
    for run in runs {
        cautions.extend(shards::cautions(run, runs));
        cautions.extend(run.files.iter().flat_map(about_file));
        if run.machines().any(|machine| machine.profile == "debug") {
            cautions.push(format!("A debug build made {}, so the times mean little.", run.name()));
        }
    }
    cautions
}

/// What goes for shards is said once for all of them.
fn about_file(file: &ResultFile) -> Vec<String> {
    let (path, rows) = (file.path.display(), file.rows.unwrap_or(0));
    let Some(manifest) = &file.manifest else {
        return vec![format!(
            "{path} has no manifest, so its machine, task and time limit are unknown, and so is \
             whether the run finished."
        )];
    };
    let mut cautions = Vec::new();
    if !manifest.finished && manifest.shard.is_none() {
        let rows = counted(rows, "row");
        cautions.push(format!("The run behind {path} is unfinished: it has only {rows} so far."));
    }
    if let Some(promised) = manifest.rows.filter(|&promised| promised != rows) {
        let (rows, promised) = (counted(rows, "row"), grouped(promised));
        cautions.push(format!("{path} has {rows}, but its manifest says {promised}."));
    }
    if let Some(other) =
        manifest.resumed_on.iter().find(|it| it.processor != manifest.machine.processor)
        && manifest.shard.is_none()
    {
        let (first, second) = (&manifest.machine.processor, &other.processor);
        cautions.push(format!(
            "{path} began on {first} and was resumed on {second}; its times are pooled."
        ));
    }
    cautions
}

/// One sentence for each set of conditions after the first.
fn about_conditions(runs: &[Run]) -> Vec<String> {
    let mut kinds: Vec<(usize, &Run)> = Vec::new();
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.manifest().is_some()) {
        if kinds.iter().all(|(_, known)| known.conditions() != run.conditions()) {
            kinds.push((index, run));
        }
    }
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

fn about_dataset(dataset: &Dataset, runs: &[Run]) -> Vec<String> {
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
    let comparisons = runs.iter().filter(|run| run.comparison().is_some());
    let manifests = comparisons.filter(|run| run.input(&dataset.input).is_some());
    let entered = manifests.flat_map(|run| run.manifest()).flat_map(|manifest| &manifest.solvers);
    let mut absent: Vec<_> =
        entered.filter(|&solver| dataset.series.iter().all(|it| it.solver != *solver)).collect();
    absent.sort();
    absent.dedup();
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
    for earlier in &baseline.datasets {
        let now = study.datasets.iter().find(|dataset| dataset.input == earlier.input);
        let hashes = now.and_then(|dataset| dataset.hash.as_ref()).zip(earlier.hash.as_ref());
        if hashes.is_some_and(|(now, then)| now != then) {
            cautions.push(format!("{} is not the file that the baseline solved.", earlier.name));
        }
    }
    let alarms = alarms(baseline).into_iter();
    cautions.extend(alarms.map(|alarm| format!("In the baseline: {}", alarm.headline)));
    cautions
}
