//! Sentences about one dataset.

use std::slice;

use ninefold_batch::{
    results::Status,
    text::{counted, grouped},
};

use crate::{
    analysis::{Basis, Entry, Race, Speedup, Verdict},
    stats::Estimate,
    words::{basis, factor, interval, list, number, spelled, time},
};

/// Who was fastest on one dataset, and by how much.
pub(crate) fn lead(race: &Race) -> String {
    let dataset = &race.dataset.name;
    let [first, rest @ ..] = race.ranked() else {
        return format!("On {dataset}, every solver either finished nothing or answered wrongly.");
    };
    let (name, rate) = (first.name(), first.rate());
    let speed = format!("{} puzzles a second {}", spelled(&rate.estimate, number), basis(rate));
    let Some(second) = rest.first().map(Entry::name) else {
        return format!("On {dataset}, {name} solved {speed}. {}", portrait(first));
    };
    match race.speedups.get(&(0, 1)) {
        Some(speedup) if Verdict::of(&speedup.estimate) == Verdict::Faster => format!(
            "On {dataset}, {name} was fastest, with {speed}. On {}, it was {} as fast as the \
             runner-up, {second} ({}).",
            common_ground(speedup),
            spelled(&speedup.estimate, factor),
            labelled_interval(&speedup.estimate),
        ),
        Some(speedup) => format!(
            "On {dataset}, {name} had the highest throughput, {speed}, but was not clearly faster \
             than {second} on {} ({}, {}: {}).",
            common_ground(speedup),
            spelled(&speedup.estimate, factor),
            labelled_interval(&speedup.estimate),
            Verdict::of(&speedup.estimate).words(),
        ),
        None => format!(
            "On {dataset}, {name} had the highest throughput, {speed}. It shares no grid with \
             {second}, which came next, so there is no paired speed-up."
        ),
    }
}

/// What there is to say about a solver with no rival.
fn portrait(entry: &Entry) -> String {
    let rates = entry.throughput.by_threads.iter();
    let whole = rates.rev().find(|rate| rate.basis == Basis::WallClock).map(|rate| {
        let speed = spelled(&rate.estimate, number);
        format!("With reading, checking and writing it was {speed} {}. ", basis(rate))
    });
    let (timing, times) = entry.series.main_times();
    let (median, longest) = (time(times.percentile(50)), time(times.maximum()));
    let statuses = entry.series.statuses.iter();
    let statuses: Vec<_> =
        statuses.map(|(status, &count)| format!("{} {status}", grouped(count))).collect();
    format!(
        "{}Its median {timing} time was {median} and its longest {longest}. By status: {}.",
        whole.unwrap_or_default(),
        list(&statuses)
    )
}

/// How much of a dataset the solvers met.
pub(crate) fn coverage(race: &Race) -> String {
    let most = race.entries.iter().map(|entry| entry.series.puzzles()).max().unwrap_or(0);
    let malformed = race.dataset.most_malformed().map_or(0, |malformed| malformed.count);
    let scope = match race.dataset.records.map(|records| records.saturating_sub(malformed)) {
        Some(all) if all > most => {
            format!("{} of the file's {}", grouped(most), counted(all, "puzzle"))
        }
        Some(all) if all == most && most > 1 => format!("all {}", counted(most, "puzzle")),
        _ => counted(most, "puzzle"),
    };
    let is_drawn = race.entries.iter().all(|entry| entry.rate().basis == Basis::Passes);
    let choice = if is_drawn && most > 1 { ", in a seeded random order" } else { "" };
    let fewer = race.entries.iter().filter(|entry| entry.series.puzzles() < most);
    let fewer: Vec<_> =
        fewer.map(|it| format!("{} ({})", it.name(), grouped(it.series.puzzles()))).collect();
    match fewer.len() {
        0 => format!("The results cover {scope}{choice}."),
        _ => format!(
            "The results cover {scope}{choice}. Some solvers reached fewer: {}.",
            list(&fewer)
        ),
    }
}

fn common_ground(speedup: &Speedup) -> String {
    let puzzles = counted(speedup.puzzles, "puzzle");
    let choice = if speedup.is_sampled { "a sample of" } else { "the" };
    format!("{choice} {puzzles} that both attempted")
}

fn labelled_interval(estimate: &Estimate) -> String {
    match estimate.interval {
        Some(_) => format!("95% interval {}", interval(estimate)),
        None => "no interval".into(),
    }
}

pub(super) fn tied_pairs(race: &Race) -> Vec<[&str; 2]> {
    let ranked = race.speedups.keys().filter(|&&(_, second)| second < race.ranked().len());
    let tied = ranked.filter(|&&(a, b)| race.verdict(a, b) == Some(Verdict::WithinNoise));
    tied.map(|&(a, b)| [race.entries[a].name(), race.entries[b].name()]).collect()
}

/// The pairs that one dataset could not tell apart.
pub(crate) fn ties(race: &Race) -> Option<String> {
    no_different(&tied_pairs(race), "", slice::from_ref(race))
}

pub(super) fn no_different(pairs: &[[&str; 2]], scope: &str, races: &[Race]) -> Option<String> {
    const MOST: usize = 6;
    let is_cut_short = |name: &&str| {
        races
            .iter()
            .filter_map(|race| race.entry(name))
            .any(|it| it.series.count(Status::Timeout) > 0)
    };
    let name = |pair: &[&str; 2]| {
        list(pair) + if pair.iter().any(is_cut_short) { " (with time-outs)" } else { "" }
    };
    let named: Vec<_> = pairs.iter().take(MOST).map(name).collect();
    match pairs.len() {
        0 => None,
        1 => Some(format!("{} are no different{scope}: the gap is within noise.", named[0])),
        count => {
            let more =
                if count > MOST { format!("; and {} more", count - MOST) } else { "".into() };
            let named = named.join("; ");
            Some(format!("These pairs are no different{scope}, within noise: {named}{more}."))
        }
    }
}
