//! How a run differs from its whole job with each row once.

use std::collections::BTreeSet;

use ninefold_text::{counted, grouped};

use crate::{
    read::{ResultFile, Run},
    words::{list, ranges, spans},
};

/// A sentence for each flaw of runs that have been read. Without a manifest, none can be seen.
pub(super) fn flaws(runs: &[Run]) -> Vec<String> {
    let mut flaws = Vec::new();
    for run in runs {
        flaws.extend(lacking_shards(run, runs));
        flaws.extend(doubled_shards(run));
        flaws.extend(run.files.iter().flat_map(lacking_rows));
        flaws.extend(run.files.iter().filter(|file| file.doubled_rows > 0).map(|file| {
            let rows = counted(file.doubled_rows, "doubled row");
            format!(
                "{} has {rows}, for records that have one already; others may be missing.",
                file.name()
            )
        }));
    }
    flaws
}

/// The shards that are missing or unfinished, and any of `others` that look like the missing ones.
pub(crate) fn lacking_shards(run: &Run, others: &[Run]) -> Vec<String> {
    let Some(count) = run.shard_count() else { return Vec::new() };
    let mut sentences = Vec::new();
    if run.lacks_shards() {
        let present = || run.shard_numbers().map(u64::from);
        let (before, after) =
            ([0].into_iter().chain(present()), present().chain([u64::from(count) + 1]));
        let missing = before.zip(after).map(|(before, after)| before + 1..=after - 1);
        let missing = spans(missing.filter(|span| !span.is_empty()));
        sentences.push(sentence(run, &missing, "missing"));
        sentences.extend(others.iter().filter_map(|other| stranger(run, other)));
    }
    let unfinished = run.files.iter().filter(|file| file.is_unfinished());
    let unfinished = ranges(unfinished.filter_map(ResultFile::shard_number));
    if !unfinished.is_empty() {
        sentences.push(sentence(run, &unfinished, "unfinished"));
    }
    sentences
}

pub(crate) fn doubled_shards(run: &Run) -> Option<String> {
    run.doubles.first()?;
    let numbers: BTreeSet<_> = run.doubles.iter().filter_map(ResultFile::shard_number).collect();
    let paths: Vec<_> = run.doubles.iter().map(ResultFile::name).collect();
    let doubled = sentence(run, &ranges(numbers), "doubled");
    Some(format!("{doubled} Each counts once, which leaves out {}.", list(&paths)))
}

fn lacking_rows(file: &ResultFile) -> impl Iterator<Item = String> {
    let (path, rows) = (file.name(), file.rows.unwrap_or(0));
    // Unfinished shards are named together.
    let unfinished = (file.is_unfinished() && file.shard_number().is_none()).then(|| {
        format!("The run behind {path} is unfinished: it has only {} so far.", counted(rows, "row"))
    });
    unfinished.into_iter().chain(miscount(file, rows).map(|words| format!("{path} {words}.")))
}

/// Words to follow the file's name, if its manifest has another number of rows.
pub(crate) fn miscount(file: &ResultFile, rows: u64) -> Option<String> {
    let promised = file.manifest.as_ref()?.rows.filter(|&promised| promised != rows)?;
    Some(format!("has {}, but its manifest says {}", counted(rows, "row"), grouped(promised)))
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
        other.files[0].name(),
        run.files[0].name(),
    ))
}
