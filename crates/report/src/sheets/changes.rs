//! `changes.csv`: one row for each rate that this run and the baseline both have.

use ninefold_text::guard_formula;

use super::fields::{basis, bound, decimal, guess_ratio, optional, sheet, verdict, with_interval};
use crate::analysis::Change;

pub(super) const COLUMNS: [&str; 20] = [
    "dataset",
    "solver",
    "threads",
    "basis",
    "baseline_puzzles_per_second",
    "puzzles_per_second",
    "speedup",
    "speedup_low",
    "speedup_high",
    "bound",
    "verdict",
    "baseline_rounds",
    "rounds",
    "baseline_mean_guesses",
    "mean_guesses",
    "guess_ratio",
    "guess_ratio_low",
    "guess_ratio_high",
    "guess_bound",
    "guess_verdict",
];

pub(crate) fn changes(changes: &[Change]) -> csv::Result<Vec<u8>> {
    sheet(COLUMNS, changes.iter().map(row))
}

fn row(change: &Change) -> [String; COLUMNS.len()] {
    let [value, low, high] = with_interval(&change.ratio);
    let [guesses, guesses_low, guesses_high, guess_bound, guess_verdict] =
        guess_ratio(change.guesses);
    [
        guard_formula(&change.dataset).into(),
        guard_formula(change.label().name).into(),
        change.after.threads.to_string(),
        basis(change.after.basis).into(),
        decimal(change.before.estimate.value),
        decimal(change.after.estimate.value),
        value,
        low,
        high,
        bound(change.ratio.bound).into(),
        verdict(change.verdict()).into(),
        change.before.rounds.to_string(),
        change.after.rounds.to_string(),
        optional(change.mean_guesses[0].map(|mean| mean.value)),
        optional(change.mean_guesses[1].map(|mean| mean.value)),
        guesses,
        guesses_low,
        guesses_high,
        guess_bound,
        guess_verdict,
    ]
}
