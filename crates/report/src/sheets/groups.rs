//! `groups.csv`: one row for each group of puzzles and solver.

use ninefold_text::guard_formula;

use super::fields::{bounded_among, fault, optional, sheet, with_interval};
use crate::{
    analysis::{Analysis, Breakdown, Group, Showing},
    study::Measure,
};

pub(super) const COLUMNS: [&str; 19] = [
    "by",
    "group",
    "solver",
    "puzzles",
    "attempts",
    "finished",
    "same_puzzles",
    "timing",
    "mean_ns",
    "mean_ns_low",
    "mean_ns_high",
    "median_ns",
    "mean_guesses",
    "mean_guesses_low",
    "mean_guesses_high",
    "median_guesses",
    "at_least",
    "fault",
    "position",
];

pub(crate) fn groups(analysis: &Analysis) -> csv::Result<Vec<u8>> {
    let mut rows = Vec::new();
    for breakdown in &analysis.breakdowns {
        for group in &breakdown.groups {
            rows.extend(group.showings.iter().map(|showing| row(breakdown, group, showing)));
        }
    }
    sheet(COLUMNS, rows)
}

fn row(
    breakdown: &Breakdown,
    group: &Group,
    (solver, showing): (&String, &Showing),
) -> [String; COLUMNS.len()] {
    let centres = [Measure::Time, Measure::Guesses].map(|measure| showing.of(measure));
    let [[time, time_low, time_high], [guesses, guesses_low, guesses_high]] =
        centres.map(|it| it.map(|it| with_interval(&it.mean)).unwrap_or_default());
    let (means, medians) =
        (centres.map(|it| Some(it?.mean.bounded())), centres.map(|it| it?.median));
    [
        guard_formula(&breakdown.by).into(),
        guard_formula(&group.name).into(),
        guard_formula(solver).into(),
        showing.puzzles.to_string(),
        showing.attempts.to_string(),
        showing.finished.to_string(),
        group.is_even().to_string(),
        showing.timing.map_or("mixed", |timing| timing.name()).into(),
        time,
        time_low,
        time_high,
        optional(medians[0].map(|median| median.value)),
        guesses,
        guesses_low,
        guesses_high,
        optional(medians[1].map(|median| median.value)),
        bounded_among(&[
            ("mean_ns", means[0]),
            ("median_ns", medians[0]),
            ("mean_guesses", means[1]),
            ("median_guesses", medians[1]),
        ]),
        fault(showing.fault).into(),
        optional(group.position),
    ]
}
