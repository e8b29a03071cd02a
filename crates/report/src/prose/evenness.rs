//! Sentences that warn where solvers stand side by side without having met the same puzzles. Each
//! is empty if they did meet the same.

use itertools::Itertools;
use ninefold_text::{grouped, list};

use crate::{
    analysis::{Breakdown, Race},
    words::if_any,
};

const UNEVEN: &str = "The solvers did not meet the same puzzles";

pub(crate) fn of_race(race: &Race) -> String {
    if race.is_even() {
        return String::new();
    }
    let counts = race.entries.iter().map(|entry| (entry.name(), entry.series.puzzles()));
    let most = race.most_puzzles();
    let fewer = counts.filter(|&(_, count)| count < most).sorted_by_key(|&(_, count)| count);
    let fewer = fewer.map(|(name, count)| format!("{name} met {}", grouped(count)));
    format!(
        "{UNEVEN}{}.",
        if_any(fewer, |it| format!(": of {}, {it}", grouped(most))).unwrap_or_default()
    )
}

pub(crate) fn of_races(races: &[Race]) -> String {
    let uneven = Vec::from_iter(races.iter().filter(|it| !it.is_even()).map(|it| &it.dataset));
    match uneven.len() {
        0 => String::new(),
        _ if races.len() == 1 => of_race(&races[0]),
        all if all == races.len() => format!("{UNEVEN} on any dataset."),
        _ => format!("{UNEVEN} on {}.", list(&uneven)),
    }
}

pub(crate) fn of_groups(breakdown: &Breakdown) -> String {
    match breakdown.groups.iter().filter(|group| !group.is_even()).count() {
        0 => String::new(),
        all if all == breakdown.groups.len() => format!("{UNEVEN} in any group."),
        some => format!("{UNEVEN} in {some} of {} groups.", breakdown.groups.len()),
    }
}
