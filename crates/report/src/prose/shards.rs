//! What is amiss with a run's shards.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    read::{MACHINE_FACTS, ResultFile, Run},
    words::{list, ranges, spans},
};

/// The shards that keep `run` from being its whole job, and any of `others` that look like them.
pub(crate) fn gaps(run: &Run, others: &[Run]) -> Vec<String> {
    let Some(count) = run.shard_count() else { return Vec::new() };
    let (name, mut gaps) = (run.name(), Vec::new());
    if run.lacks_shards() {
        let present = || run.shard_numbers().map(u64::from);
        let (before, after) =
            ([0].into_iter().chain(present()), present().chain([u64::from(count) + 1]));
        let missing = before.zip(after).map(|(before, after)| before + 1..=after - 1);
        let missing = spans(missing.filter(|span| !span.is_empty()));
        gaps.push(format!("Missing shards of {count}: {missing}. That job has only {name}."));
        gaps.extend(others.iter().filter_map(|other| stranger(run, other)));
    }
    let unfinished = ranges(run.files.iter().filter(|file| file.is_unfinished()).flat_map(number));
    if !unfinished.is_empty() {
        gaps.push(format!("Unfinished shards of {count}: {unfinished}. That job has {name}."));
    }
    gaps
}

pub(super) fn cautions(run: &Run, others: &[Run]) -> Vec<String> {
    let Some(count) = run.shard_count() else { return Vec::new() };
    let mut cautions = gaps(run, others);
    if !run.doubles.is_empty() {
        let doubled = ranges(run.doubles.iter().flat_map(number).collect::<BTreeSet<_>>());
        let paths: Vec<_> =
            run.doubles.iter().map(|file| file.path.display().to_string()).collect();
        cautions.push(format!(
            "Doubled shards of {count}: {doubled}. Each counts once, which leaves out {}.",
            list(&paths)
        ));
    }
    let unlike = unlike_machines(run);
    if !unlike.is_empty() {
        cautions.push(format!(
            "The times of {} are pooled, but their machines differ in {}.",
            run.name(),
            unlike.join(", and in ")
        ));
    }
    cautions
}

/// Of two runs that both lack shards, only the later one speaks.
fn stranger(run: &Run, other: &Run) -> Option<String> {
    let is_later = other.lacks_shards() && other.files[0].path >= run.files[0].path;
    let theirs = other.manifest().filter(|it| it.shard.is_some() && !is_later)?;
    let difference = theirs.job_difference(run.manifest()?)?;
    Some(format!(
        "Shards of different jobs are not merged: {} and {} differ in {difference}.",
        other.files[0].path.display(),
        run.files[0].path.display(),
    ))
}

/// Each fact that is not the same for all shards, with the shards that have each value.
fn unlike_machines(run: &Run) -> Vec<String> {
    let mut unlike = Vec::new();
    for (name, fact) in MACHINE_FACTS {
        let mut shards = BTreeMap::<String, BTreeSet<u32>>::new();
        for manifest in run.manifests() {
            for machine in manifest.machines() {
                shards
                    .entry(fact(machine))
                    .or_default()
                    .extend(manifest.shard.map(|it| it.number()));
            }
        }
        if shards.len() > 1 {
            let describe = |(value, numbers): (String, BTreeSet<u32>)| {
                let noun = if numbers.len() == 1 { "shard" } else { "shards" };
                format!("{value} for {noun} {}", ranges(numbers))
            };
            let values: Vec<_> = shards.into_iter().map(describe).collect();
            unlike.push(format!("{name} ({})", values.join("; ")));
        }
    }
    unlike
}

fn number(file: &ResultFile) -> Option<u32> {
    file.shard().map(|shard| shard.number())
}
