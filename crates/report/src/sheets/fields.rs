//! How the CSV files write their numbers and keywords. The keywords are frozen.

use crate::{
    analysis::{Basis, Verdict},
    stats::{Bound, Estimate},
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
        Some(Verdict::AtOdds) => "at_odds",
        None => "not_judged",
    }
}
