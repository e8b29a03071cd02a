//! Sentences about one dataset.

use std::ops::Range;

use itertools::Itertools;
use ninefold_results::Status;
use ninefold_text::{counted, grouped, list};

use super::phrases::basis;
use crate::{
    analysis::{Basis, Entry, Race, Verdict},
    stats::Estimate,
    words::{factor, if_any, interval, number, percent, remark, spelled, time},
};

/// Who was best on one dataset, and by how much.
pub(crate) fn lead(race: &Race) -> String {
    let dataset = &race.dataset;
    let [others, programs] = race.lists.clone().map(|list| leader_of(race, list));
    match (others, programs) {
        (None, _) => format!("On {dataset}, no solver can be ranked."),
        (Some(others), None) => format!("On {dataset}, {others}"),
        (Some(others), Some(programs)) => {
            format!("On {dataset}, {others} Among the programs, {programs}")
        }
    }
}

fn leader_of(race: &Race, places: Range<usize>) -> Option<String> {
    let (first, rest) = race.entries[places.clone()].split_first()?;
    let (name, rate) = (first.name(), first.rate());
    let speed = format!("{} puzzles a second {}", spelled(&rate.estimate, number), basis(rate));
    let Some(runner_up) = rest.first() else {
        let in_detail = (race.ranked().len() == 1).then(|| format!(" {}", in_detail(first)));
        return Some(format!("{name} solved {speed}.{}", in_detail.unwrap_or_default()));
    };
    let (second, speedup) = (runner_up.name(), &race.speedups[&(places.start, places.start + 1)]);
    let (ratio, interval) =
        (spelled(&speedup.estimate, factor), labelled_interval(&speedup.estimate));
    let finished = |it: &Entry| percent(it.series.finished(), it.series.attempts());
    Some(match speedup.verdict {
        Verdict::Faster => format!(
            "{name} was fastest, with {speed}. It was {ratio} as fast as the runner-up, {second} \
             ({interval})."
        ),
        Verdict::FinishedMore => format!(
            "{name} came first, with {speed}. It finished {} of its attempts, and {second} only {}.",
            finished(first),
            finished(runner_up),
        ),
        Verdict::Hidden => format!(
            "{name} led with {speed}. Start-up hides whether it solves faster than {second}, which \
             came next."
        ),
        verdict => format!(
            "{name} led with {speed}, but was not clearly faster than {second} ({ratio}, {interval}: \
             {}).",
            verdict.words(),
        ),
    })
}

/// A solver's times and statuses, for a dataset on which it is the only one ranked.
fn in_detail(entry: &Entry) -> String {
    let rates = entry.throughput.by_threads.iter();
    let whole = rates.rev().find(|rate| rate.basis == Basis::WallClock).map(|rate| {
        let speed = spelled(&rate.estimate, number);
        format!("With reading, checking and writing it was {speed} {}. ", basis(rate))
    });
    let (timing, times) = entry.series.main_times();
    let (median, longest) = (time(times.percentile(50)), time(times.maximum()));
    let counts = Status::ALL.iter().map(|&status| (status, entry.series.statuses[status]));
    let statuses =
        counts.filter(|it| it.1 > 0).map(|(status, it)| format!("{} {status}", grouped(it)));
    format!(
        "{}Its median {timing} time was {median} and its longest {longest}. By status: {}.",
        whole.unwrap_or_default(),
        list(statuses)
    )
}

/// How much of a dataset the solvers met.
pub(crate) fn coverage(race: &Race) -> String {
    let most = race.most_puzzles();
    let scope = match race.puzzles_in_file {
        Some(all) if all > most => {
            format!("{} of the file's {}", grouped(most), counted(all, "puzzle"))
        }
        Some(all) if all == most && most > 1 => format!("all {}", counted(most, "puzzle")),
        _ => counted(most, "puzzle"),
    };
    let is_drawn = race.entries.iter().all(|entry| entry.rate().basis == Basis::Passes);
    let choice = remark(is_drawn && most > 1, ", in a seeded random order");
    let fewer = race.entries.iter().filter(|entry| entry.series.puzzles() < most);
    let fewer = fewer.map(|it| format!("{} ({})", it.name(), grouped(it.series.puzzles())));
    let note =
        if_any(fewer, |it| format!(" Some solvers reached fewer: {it}.")).unwrap_or_default();
    format!("The results cover {scope}{choice}.{note}")
}

fn labelled_interval(estimate: &Estimate) -> String {
    match estimate.interval {
        Some(_) => format!("95% interval {}", interval(estimate)),
        None => "no interval".into(),
    }
}

/// The names of the ranked pairs that are no different, among those whose places are `wanted`.
pub(super) fn tied_pairs(race: &Race, wanted: impl Fn(usize, usize) -> bool) -> Vec<[&str; 2]> {
    let tied = race.speedups.iter().filter(|&(&(a, b), it)| {
        it.verdict == Verdict::NoDifferent && b < race.ranked().len() && wanted(a, b)
    });
    tied.map(|(&(a, b), _)| [race.entries[a].name(), race.entries[b].name()]).collect()
}

/// The pairs that are no different on one dataset, except the first two, which [`lead`] describes.
pub(crate) fn ties(race: &Race) -> Option<String> {
    let is_in_lead = |a, b| b == a + 1 && race.lists.iter().any(|list| list.start == a);
    no_different(&tied_pairs(race, |a, b| !is_in_lead(a, b)), "")
}

pub(super) fn no_different(pairs: &[[&str; 2]], scope: &str) -> Option<String> {
    const MOST: usize = 6;
    let named = pairs.iter().take(MOST).map(list).join("; ");
    let more = format!("; and {} more", pairs.len().saturating_sub(MOST));
    match pairs.len() {
        0 => None,
        1 => Some(format!("{named} are no different{scope}: the gap is within noise.")),
        count => Some(format!(
            "These pairs are no different{scope}, within noise: {named}{}.",
            remark(count > MOST, &more)
        )),
    }
}
