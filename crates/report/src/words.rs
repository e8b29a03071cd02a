//! Numbers and their intervals as the report writes them.

use itertools::Itertools;
use ninefold_text::{duration, grouped, list, three_digits};

use crate::stats::{Bound, Bounded, Estimate, FEW_PUZZLES};

/// Three significant digits at any size: `0.0412`, `23.0`, `1,250,000`.
pub(crate) fn number(value: f64) -> String {
    let magnitude = value.log10().floor();
    match value {
        0.0 => "0".into(),
        1e-9..0.9995 => format!("{value:.*}", (2.0 - magnitude) as usize),
        1e3..1e18 => {
            let step = 10_f64.powf(magnitude - 2.0);
            grouped(((value / step).round() * step) as u64)
        }
        _ => three_digits(value),
    }
}

/// A whole number, in full.
pub(crate) fn count(value: f64) -> String {
    grouped(value as u64)
}

pub(crate) fn factor(value: f64) -> String {
    format!("{}×", number(value))
}

/// A number after its sign, if it is a bound: `≥ 250 ms`.
pub(crate) fn signed(figure: Bounded, format: fn(f64) -> String) -> String {
    let sign = match figure.bound {
        Bound::Exact => "",
        Bound::AtLeast => "≥ ",
        Bound::AtMost => "≤ ",
        Bound::Capped => "≈ ",
    };
    format!("{sign}{}", format(figure.value))
}

pub(crate) fn time(figure: Bounded) -> String {
    signed(figure, duration)
}

/// An estimate for a sentence, with its bound in words: `at least 3.20×`.
pub(crate) fn spelled(estimate: &Estimate, format: fn(f64) -> String) -> String {
    let words = match estimate.bound {
        Bound::Exact => "",
        Bound::AtLeast => "at least ",
        Bound::AtMost => "at most ",
        Bound::Capped => "up to the time-outs of both, ",
    };
    format!("{words}{}", format(estimate.value))
}

pub(crate) fn interval(estimate: &Estimate) -> String {
    interval_in(estimate, number)
}

pub(crate) fn interval_in(estimate: &Estimate, format: fn(f64) -> String) -> String {
    match estimate.interval {
        Some((low, high)) if high / low > 1e6 => "very wide".into(),
        Some((low, high)) => format!("{}–{}", format(low), format(high)),
        None => "none".into(),
    }
}

/// A share that reads 0% or 100% only if it is.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole as f64;
    match percent {
        _ if part == 0 || part == whole => format!("{percent:.0}%"),
        ..0.1 => "<0.1%".into(),
        99.9.. => ">99.9%".into(),
        _ => format!("{percent:.1}%"),
    }
}

/// A share from 0 to 1, in the manner of [`percent`].
pub(crate) fn share(share: f64) -> String {
    const WHOLE: u64 = 1_000_000;
    percent((share.clamp(0.0, 1.0) * WHOLE as f64).round() as u64, WHOLE)
}

/// Joins sentences with spaces, and leaves out the empty ones.
pub(crate) fn sentences(all: impl IntoIterator<Item: ToString>) -> String {
    all.into_iter().map(|it| it.to_string()).filter(|it| !it.is_empty()).join(" ")
}

/// The `sentence` around a list of the items, or `None` if there are none.
pub(crate) fn if_any(
    items: impl IntoIterator<Item: ToString>,
    sentence: impl FnOnce(String) -> String,
) -> Option<String> {
    Some(list(items)).filter(|names| !names.is_empty()).map(sentence)
}

/// Explains the sign, named by `subject`, that a figure from few puzzles carries.
pub(crate) fn about_rough(subject: &str) -> String {
    format!("{subject} rests on fewer than {FEW_PUZZLES} puzzles and is rough.")
}

/// The text if it applies, and otherwise nothing.
pub(crate) fn remark(applies: bool, text: &str) -> &str {
    if applies { text } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_at_any_size() {
        let numbers = [0.041_23, 0.9996, 23.04, 999.6, 1_254_321.0, 0.0].map(number);
        assert_eq!(numbers, ["0.0412", "1.00", "23.0", "1,000", "1,250,000", "0"]);
    }

    #[test]
    fn rounding_never_hides_a_failure() {
        let shares = [0, 1, 500_000, 999_999, 1_000_000].map(|part| percent(part, 1_000_000));
        assert_eq!(shares, ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]);
    }
}
