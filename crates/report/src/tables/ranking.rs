//! The terminal's table for one dataset.

use ninefold_text::grouped;

use super::{
    solvers::per_second,
    table::{ReportTable, TableBuilder},
};
use crate::{
    analysis::{Basis, Entry, Race, Rate, Verdict},
    words::{factor, interval, percent, remark, signed},
};

pub(crate) fn ranking(race: &Race) -> ReportTable {
    TableBuilder::new(race.entries.iter().enumerate())
        .number("#", |(place, _)| rank(race, place))
        .text("solver", |(_, it)| {
            format!("{}{}", it.name(), remark(it.series.counts_only(), " (count only)"))
        })
        .number("puzzles/s", |(_, entry)| per_second(entry.rate()))
        .number("95% interval", |(_, entry)| interval(&entry.rate().estimate))
        .number("puzzles", |(_, entry)| grouped(entry.series.puzzles()))
        .number("finished", |(_, entry)| entry.series.fault.is_none().then(|| finished(entry)))
        .text("against the next", |(place, entry)| match entry.series.fault {
            Some(fault) => fault.words().to_uppercase(),
            None if !entry.is_ranked() => "finished nothing".into(),
            None => against_next(race, place).unwrap_or_default(),
        })
        .finish("ranking", "", &[])
}

fn finished(entry: &Entry) -> String {
    let Rate { basis, attempts, unfinished, .. } = *entry.rate();
    let in_passes = format!(" (passes {})", percent(attempts - unfinished, attempts));
    percent(entry.series.finished(), entry.series.attempts())
        + remark(basis == Basis::Passes && unfinished > 0, &in_passes)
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
