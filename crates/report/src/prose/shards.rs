//! What is amiss with a run's shards.

use std::collections::{BTreeMap, BTreeSet};

use ninefold_batch::manifest::Manifest;

use crate::{
    read::{MACHINE_FACTS, ResultFile, Run},
    words::{list, ranges, spans},
};

/// The shards that keep `run` from being its whole job, and any of `others` that look like them.
pub(crate) fn gaps(run: &Run, others: &[Run]) -> Vec<String> {
    let Some(count) = run.shard_count() else { return Vec::new() };
    let mut gaps = Vec::new();
    if run.lacks_shards() {
        let present = || run.shard_numbers().map(u64::from);
        let (before, after) =
            ([0].into_iter().chain(present()), present().chain([u64::from(count) + 1]));
        let missing = before.zip(after).map(|(before, after)| before + 1..=after - 1);
        let missing = spans(missing.filter(|span| !span.is_empty()));
        gaps.push(sentence(run, &missing, "missing"));
        gaps.extend(others.iter().filter_map(|other| stranger(run, other)));
    }
    let unfinished = ranges(run.files.iter().filter(|file| file.is_unfinished()).flat_map(number));
    if !unfinished.is_empty() {
        gaps.push(sentence(run, &unfinished, "unfinished"));
    }
    gaps
}

pub(super) fn cautions(run: &Run, others: &[Run]) -> Vec<String> {
    if run.shard_count().is_none() {
        return Vec::new();
    }
    let mut cautions = gaps(run, others);
    if !run.doubles.is_empty() {
        let doubled = ranges(run.doubles.iter().flat_map(number).collect::<BTreeSet<_>>());
        let paths: Vec<_> =
            run.doubles.iter().map(|file| file.path.display().to_string()).collect();
        let doubled = sentence(run, &doubled, "doubled");
        cautions.push(format!("{doubled} Each counts once, which leaves out {}.", list(&paths)));
    }
    let unlike = unlike_machines(run);
    if !unlike.is_empty() {
        cautions.push(format!(
            "The times of {} are pooled, but they differ in {}.",
            run.name(),
            unlike.join(", and in ")
        ));
    }
    cautions
}

fn sentence(run: &Run, numbers: &str, state: &str) -> String {
    let (noun, verb) =
        if numbers.contains([',', '-']) { ("Shards", "are") } else { ("Shard", "is") };
    let count = run.shard_count().unwrap_or(1);
    format!("{noun} {numbers} of {count} {verb} {state}, in the job behind {}.", run.name())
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

/// Each fact about the machines that is not the same for all shards.
fn unlike_machines(run: &Run) -> Vec<String> {
    let facts = MACHINE_FACTS
        .map(|(name, fact)| variety(run, name, |manifest| manifest.machines().map(fact).collect()));
    let threads = variety(run, "threads used", |manifest| {
        vec![list(&manifest.threads.iter().map(usize::to_string).collect::<Vec<_>>())]
    });
    facts.into_iter().chain([threads]).flatten().collect()
}

/// The shards that have each value of a fact, if it has several.
fn variety(run: &Run, name: &str, values: impl Fn(&Manifest) -> Vec<String>) -> Option<String> {
    let mut shards = BTreeMap::<String, BTreeSet<u32>>::new();
    for (file, manifest) in run.files.iter().zip(run.manifests()) {
        for value in values(manifest) {
            shards.entry(value).or_default().extend(number(file));
        }
    }
    let describe = |(value, numbers): (String, BTreeSet<u32>)| {
        let noun = if numbers.len() == 1 { "shard" } else { "shards" };
        format!("{value} for {noun} {}", ranges(numbers))
    };
    let groups: Vec<_> = shards.into_iter().map(describe).collect();
    (groups.len() > 1).then(|| format!("{name} ({})", groups.join("; ")))
}

fn number(file: &ResultFile) -> Option<u32> {
    file.shard().map(|shard| shard.number())
}
