//! Sentences about one dataset.

use std::ops::Range;

use ninefold_text::{counted, grouped, list};

use super::phrases::basis;
use crate::{
    analysis::{Basis, Entry, Race, Verdict},
    stats::Estimate,
    words::{factor, interval, number, percent, remark, spelled, time},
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
        let portrait = (race.ranked().len() == 1).then(|| format!(" {}", portrait(first)));
        return Some(format!("{name} solved {speed}.{}", portrait.unwrap_or_default()));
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

fn labelled_interval(estimate: &Estimate) -> String {
    match estimate.interval {
        Some(_) => format!("95% interval {}", interval(estimate)),
        None => "no interval".into(),
    }
}

fn tied_places(race: &Race) -> impl Iterator<Item = (usize, usize)> {
    race.pairs_with(Verdict::NoDifferent).filter(|&(_, second)| second < race.ranked().len())
}

fn names(race: &Race, places: impl Iterator<Item = (usize, usize)>) -> Vec<[&str; 2]> {
    places.map(|(a, b)| [race.entries[a].name(), race.entries[b].name()]).collect()
}

pub(super) fn tied_pairs(race: &Race) -> Vec<[&str; 2]> {
    names(race, tied_places(race))
}

/// The pairs that are no different on one dataset, but for the one of which [`lead`] tells.
pub(crate) fn ties(race: &Race) -> Option<String> {
    let others =
        tied_places(race).filter(|&(a, b)| b != a + 1 || race.lists.iter().all(|it| it.start != a));
    no_different(&names(race, others), "")
}

pub(super) fn no_different(pairs: &[[&str; 2]], scope: &str) -> Option<String> {
    const MOST: usize = 6;
    let named: Vec<_> = pairs.iter().take(MOST).map(list).collect();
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
