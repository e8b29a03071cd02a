//! Wording that sentences, captions and titles share.

use std::collections::BTreeSet;

use ninefold_batch::text::counted;

use crate::{
    analysis::{Basis, Entry, Race, Rate},
    words::{list, number, signed},
};

/// The title of a figure or table about one dataset.
pub(crate) fn on(subject: &str, race: &Race) -> String {
    format!("{subject} on {}", race.dataset)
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
    match list(&cases.collect::<Vec<_>>()).as_str() {
        "" => String::new(),
        cases => format!(
            " Not ranked, and not to be trusted on any dataset until that is settled: {cases}."
        ),
    }
}

/// Why a paired speed-up can be far from the ratio of two throughputs.
pub(crate) fn why_figures_differ(entry: &Entry) -> &'static str {
    match entry.rate().basis {
        Basis::Passes => {
            "Throughput and speed-up use different clocks: throughput times whole passes, with any \
             pipes, while a speed-up adds the times of single shared puzzles, which an outside \
             solver may report itself."
        }
        _ => "Throughput covers all of a solver's rows, and a speed-up only those that both have.",
    }
}
