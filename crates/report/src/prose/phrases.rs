//! Wording that sentences, captions and titles share.

use std::collections::BTreeSet;

use ninefold_text::counted;

use crate::{
    analysis::{Basis, Breakdown, Entry, Group, Race, Rate},
    study::Measure,
    words::if_any,
};

pub(crate) const VERDICTS: &str = "Faster or slower means that the whole interval lies more than 5% \
    from 1, or that time-outs make a gap of 10× a mere lower bound. No different means that no gap shows and that any gap is under 2×, not that the two \
    are equal. Inconclusive means that the run shows neither. A solver that finished clearly fewer \
    puzzles is never called faster, whatever its rate.";

pub(crate) const ABOUT_GUESSES: &str =
    "Guesses compare only between solvers that count them in the same way.";

pub(crate) const ABOUT_ROW_TIMES: &str =
    "Row times cover one thread's solving alone, without reading and writing.";

pub(crate) const ABOUT_WALL_CLOCK: &str = "Wall-clock rates include reading, checking and writing.";

/// The title of a figure or table about one dataset.
pub(crate) fn on(subject: &str, race: &Race) -> String {
    format!("{subject} on {}", race.dataset)
}

/// The title of a figure or table about groups.
pub(crate) fn mean_by(measure: Measure, breakdown: &Breakdown) -> String {
    let quantity = if measure == Measure::Time { "time" } else { "guesses" };
    format!("Mean {quantity} by {}", breakdown.by)
}

pub(crate) fn group_name(group: &Group, breakdown: &Breakdown) -> String {
    match (group.name.as_str(), breakdown.by.as_str()) {
        ("", "difficulty") => "not rated".into(),
        ("", _) => "no value".into(),
        (side, "size") => format!("{side}×{side}"),
        (name, _) => name.into(),
    }
}

/// What a rate was measured on, to follow "puzzles a second".
pub(crate) fn basis(rate: &Rate) -> String {
    let threads = counted(rate.threads as u64, "thread");
    match rate.basis {
        Basis::Passes => format!("on {threads}"),
        Basis::RowTimes => "per thread, from row times".into(),
        Basis::WallClock => format!("on {threads}, by the wall clock"),
    }
}

/// What the ranked rates of several solvers were measured on, which may differ.
pub(crate) fn bases<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let bases: BTreeSet<_> = entries.into_iter().map(|entry| basis(entry.rate())).collect();
    Vec::from_iter(bases).join(" or ")
}

/// A sentence that names the solvers with a fault, or nothing if there are none.
pub(crate) fn about_faults<'a>(races: impl IntoIterator<Item = &'a Race>) -> String {
    let cases = races.into_iter().flat_map(|race| {
        let faults = race.entries.iter().filter_map(|it| Some((it.name(), it.series.fault?)));
        faults.map(|(solver, fault)| on(&format!("{solver} gave {}", fault.words()), race))
    });
    let sentence = |it| {
        format!("Not ranked, and not to be trusted on any dataset until that is settled: {it}.")
    };
    if_any(cases, sentence).unwrap_or_default()
}
