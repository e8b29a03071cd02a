//! How the CSV files write their numbers and keywords. The keywords are frozen.

use crate::{
    analysis::{Basis, Verdict},
    stats::{Bound, Bounded, Estimate},
    study::Fault,
};

pub(super) fn sheet<const WIDTH: usize>(
    columns: [&str; WIDTH],
    rows: impl IntoIterator<Item = [String; WIDTH]>,
) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Six significant digits, and no exponent.
pub(super) fn decimal(value: f64) -> String {
    format!("{value:.5e}").parse().unwrap_or(value).to_string()
}

pub(super) fn optional(value: Option<f64>) -> String {
    value.map(decimal).unwrap_or_default()
}

/// The value, and the low and high ends of its interval.
pub(super) fn with_interval(estimate: &Estimate) -> [String; 3] {
    let (low, high) = estimate.interval.unzip();
    [Some(estimate.value), low, high].map(optional)
}

pub(super) fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Passes => "passes",
        Basis::RowTimes => "row_times",
        Basis::WallClock => "wall_clock",
    }
}

pub(super) fn bound(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtLeast => "at_least",
        Bound::AtMost => "at_most",
        Bound::Capped => "capped",
    }
}

pub(super) fn verdict(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Faster) => "faster",
        Some(Verdict::Slower) => "slower",
        Some(Verdict::NoDifferent) => "no_different",
        Some(Verdict::Inconclusive) => "inconclusive",
        Some(Verdict::FinishedMore) => "finished_more",
        Some(Verdict::FinishedFewer) => "finished_fewer",
        Some(Verdict::Hidden) => "hidden_by_startup",
        None => "not_judged",
    }
}

pub(super) fn fault(fault: Option<Fault>) -> &'static str {
    match fault {
        None => "",
        Some(Fault::Wrong) => "wrong",
        Some(Fault::Disputed) => "disputed",
    }
}

/// A ratio of guesses, the ends of its interval, its bound and its verdict.
pub(super) fn guess_ratio(judged: Option<(Estimate, Verdict)>) -> [String; 5] {
    let Some((ratio, judgement)) = judged else { return Default::default() };
    let [value, low, high] = with_interval(&ratio);
    let keyword = match judgement {
        Verdict::Faster => "fewer",
        Verdict::Slower => "more",
        other => verdict(Some(other)),
    };
    [value, low, high, bound(ratio.bound).into(), keyword.into()]
}

/// Naming the bounds apart keeps their columns numeric.
pub(super) fn bounded_among(figures: &[(&str, Option<Bounded>)]) -> String {
    let bounds =
        figures.iter().filter(|(_, figure)| figure.is_some_and(|it| it.bound != Bound::Exact));
    bounds.map(|(column, _)| *column).collect::<Vec<_>>().join(" ")
}
