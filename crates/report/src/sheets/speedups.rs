//! `speedups.csv`: one row for each dataset and pair of solvers.

use ninefold_text::guard_formula;

use super::fields::{bound, guess_ratio, sheet, verdict, with_interval};
use crate::analysis::{Analysis, Race, Speedup};

pub(super) const COLUMNS: [&str; 17] = [
    "dataset",
    "solver",
    "against",
    "speedup",
    "speedup_low",
    "speedup_high",
    "bound",
    "verdict",
    "rounds",
    "puzzles",
    "attempts",
    "coverage",
    "guess_ratio",
    "guess_ratio_low",
    "guess_ratio_high",
    "guess_bound",
    "guess_verdict",
];

pub(crate) fn speedups(analysis: &Analysis) -> csv::Result<Vec<u8>> {
    let races = analysis.races.iter();
    let rows = races.flat_map(|race| race.speedups.iter().map(|(&pair, it)| row(race, pair, it)));
    sheet(COLUMNS, rows)
}

fn row(race: &Race, (first, second): (usize, usize), speedup: &Speedup) -> [String; COLUMNS.len()] {
    let overlap = &speedup.overlap;
    let [value, low, high] = with_interval(&speedup.estimate);
    let [guesses, guesses_low, guesses_high, guess_bound, guess_verdict] =
        guess_ratio(overlap.guesses);
    [
        guard_formula(&race.dataset).into(),
        guard_formula(race.entries[first].name()).into(),
        guard_formula(race.entries[second].name()).into(),
        value,
        low,
        high,
        bound(speedup.estimate.bound).into(),
        verdict(Some(speedup.verdict)).into(),
        overlap.rounds.to_string(),
        overlap.puzzles.to_string(),
        overlap.attempts.to_string(),
        if overlap.is_sampled { "sample" } else { "all" }.into(),
        guesses,
        guesses_low,
        guesses_high,
        guess_bound,
        guess_verdict,
    ]
}
