//! The terminal's table for one dataset.

use ninefold_text::grouped;

use super::table::{
    Cell,
    Content::{Number, Text},
    Table,
};
use crate::{
    analysis::{Basis, Entry, Race, Rate, Verdict},
    prose::phrases::per_second,
    words::{factor, interval, percent, remark, signed},
};

pub(crate) fn ranking(race: &Race) -> Table {
    let row = |(place, entry): (usize, &Entry)| {
        let against_next = match entry.series.fault {
            Some(fault) => fault.words().to_uppercase(),
            None if !entry.is_ranked() => "finished nothing".into(),
            None => against_next(race, place).unwrap_or_default(),
        };
        let mut finished = percent(entry.series.finished(), entry.series.attempts());
        let Rate { basis, attempts, unfinished, .. } = *entry.rate();
        if basis == Basis::Passes && unfinished > 0 {
            finished += &format!(" (passes {})", percent(attempts - unfinished, attempts));
        }
        let cells = [
            rank(race, place),
            format!("{}{}", entry.name(), remark(entry.series.counts_only(), " (count only)")),
            per_second(entry.rate()),
            interval(&entry.rate().estimate),
            grouped(entry.series.puzzles()),
            if entry.series.fault.is_none() { finished } else { "–".into() },
            against_next,
        ];
        cells.map(Cell::new).into()
    };
    Table::new("ranking", "", "")
        .columns(Number, &["#"])
        .columns(Text, &["solver"])
        .columns(Number, &["puzzles/s", "95% interval", "puzzles", "finished"])
        .columns(Text, &["against the next"])
        .rows(race.entries.iter().enumerate().map(row))
}

/// Programs that are ranked among themselves are P1, P2 and so on.
fn rank(race: &Race, place: usize) -> String {
    let mut lists = race.lists.iter().zip(["", "P"]);
    lists.find(|(list, _)| list.contains(&place)).map_or("–".into(), |(list, prefix)| {
        format!("{prefix}{}", race.first_of_rank(place) - list.start + 1)
    })
}

fn against_next(race: &Race, place: usize) -> Option<String> {
    let next = place + 1;
    let speedup = race.speedups.get(&(place, next))?;
    let name = race.entries[next].name();
    let Some(ratio) = speedup.shown() else {
        return Some(format!("{} than {name}", speedup.verdict.words()));
    };
    let lead = format!("{} as fast as {name}", signed(ratio.bounded(), factor));
    if speedup.verdict == Verdict::Faster {
        return Some(lead);
    } else if speedup.is_ahead {
        return Some(format!("{lead}, start-up included"));
    }
    // An entry that cannot be told from the one before it may still rank lower.
    let winner = (race.first_of_rank(place)..place).find(|&it| race.is_ahead(it, next));
    let why = winner.map(|it| format!("; {} beat {name}", race.entries[it].name()));
    Some(format!("{lead}: {}{}", speedup.verdict.words(), why.unwrap_or_default()))
}
