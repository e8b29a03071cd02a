//! Wording that sentences, captions and titles share.

use std::collections::BTreeSet;

use ninefold_text::{counted, list};

use crate::{
    analysis::{Basis, Breakdown, Entry, Group, Race, Rate},
    study::{FEW_PUZZLES, Measure},
    words::{number, signed},
};

pub(crate) const VERDICTS: &str = "Faster or slower means that the whole interval lies more than 5% \
    from 1, or that time-outs make a gap of 10× a mere lower bound. No different means that no gap shows and that any gap is under 2×, not that the two \
    are equal. Inconclusive means that the run shows neither. A solver that finished clearly fewer \
    puzzles is never called faster, whatever its rate.";

pub(crate) const ABOUT_GUESSES: &str =
    "Guesses compare only between solvers that count them in the same way.";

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

pub(crate) fn per_second(rate: &Rate) -> String {
    signed(rate.estimate.bounded(), number)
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

/// The same for the ranked rates of several solvers, which may have been timed differently.
pub(crate) fn bases<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let bases: BTreeSet<_> = entries.into_iter().map(|entry| basis(entry.rate())).collect();
    Vec::from_iter(bases).join(" or ")
}

/// A sentence after a space, if any of the solvers has a fault.
pub(crate) fn about_faults(races: &[Race]) -> String {
    let cases = races.iter().flat_map(|race| {
        let case = move |it: &Entry| {
            Some(on(&format!("{} gave {}", it.name(), it.series.fault?.words()), race))
        };
        race.entries.iter().filter_map(case)
    });
    match list(cases).as_str() {
        "" => String::new(),
        cases => format!(
            " Not ranked, and not to be trusted on any dataset until that is settled: {cases}."
        ),
    }
}

/// A sentence after a space that says what `subject` stands for, if any figure is rough.
pub(crate) fn about_rough(subject: &str, is_any_rough: bool) -> String {
    let sentence = format!(" {subject} rests on fewer than {FEW_PUZZLES} puzzles and is rough.");
    if is_any_rough { sentence } else { String::new() }
}
