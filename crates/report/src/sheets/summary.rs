//! `summary.csv`: one row for each dataset, solver and thread count.

use ninefold_results::Status;
use ninefold_text::guard_formula;

use super::fields::{basis, bounded_among, decimal, fault, optional, sheet, with_interval};
use crate::{
    analysis::{Analysis, Entry, Race, Rate, Startup},
    stats::{Bounded, Distribution},
};

pub(super) const COLUMNS: [&str; 33] = [
    "dataset",
    "solver",
    "threads",
    "puzzles_per_second",
    "puzzles_per_second_low",
    "puzzles_per_second_high",
    "basis",
    "rounds",
    "row_puzzles_per_second",
    "puzzles",
    "attempts",
    "finished",
    "timeouts",
    "wrong",
    "timing",
    "median_ns",
    "p90_ns",
    "p99_ns",
    "max_ns",
    "penalised_mean_ns",
    "mean_guesses",
    "at_most",
    "at_least",
    "fault",
    "success_rate",
    "timed_attempts",
    "timed_failures",
    "median_guesses",
    "p90_guesses",
    "p99_guesses",
    "max_guesses",
    "startup_ns",
    "checked_by",
];

pub(crate) fn summary(analysis: &Analysis) -> csv::Result<Vec<u8>> {
    let mut rows = Vec::new();
    for race in &analysis.races {
        for entry in &race.entries {
            let timed = &entry.throughput.by_threads;
            let from_rows = timed.is_empty().then_some(&entry.throughput.from_rows);
            rows.extend(timed.iter().chain(from_rows).map(|rate| row(race, entry, rate)));
        }
    }
    sheet(COLUMNS, rows)
}

fn row(race: &Race, entry: &Entry, rate: &Rate) -> [String; COLUMNS.len()] {
    let (series, from_rows) = (&entry.series, &entry.throughput.from_rows.estimate);
    let (timing, times) = series.main_times();
    let [median, p90, p99] = [50, 90, 99].map(|percent| times.percentile(percent));
    let [value, low, high] = with_interval(&rate.estimate);
    let guesses = [50, 90, 99].map(|percent| series.guesses().map(|it| it.percentile(percent)));
    let most_guesses = series.guesses().map(Distribution::maximum);
    let count = |figure: Option<Bounded>| figure.map(|it| it.value.to_string()).unwrap_or_default();
    [
        guard_formula(&race.dataset).into(),
        guard_formula(entry.name()).into(),
        rate.threads.to_string(),
        value,
        low,
        high,
        basis(rate.basis).into(),
        rate.rounds.to_string(),
        decimal(from_rows.value),
        series.puzzles().to_string(),
        series.attempts().to_string(),
        series.finished().to_string(),
        series.count(Status::Timeout).to_string(),
        series.count(Status::Wrong).to_string(),
        timing.to_string(),
        median.value.to_string(),
        p90.value.to_string(),
        p99.value.to_string(),
        times.maximum().value.to_string(),
        decimal(times.penalised_mean()),
        optional(series.mean_guesses().map(|mean| mean.value)),
        bounded_among(&[
            ("puzzles_per_second", Some(rate.estimate.bounded())),
            ("row_puzzles_per_second", Some(from_rows.bounded())),
        ]),
        bounded_among(&[
            ("median_ns", Some(median)),
            ("p90_ns", Some(p90)),
            ("p99_ns", Some(p99)),
            ("max_ns", Some(times.maximum())),
            ("mean_guesses", series.mean_guesses()),
            ("median_guesses", guesses[0]),
            ("p90_guesses", guesses[1]),
            ("p99_guesses", guesses[2]),
            ("max_guesses", most_guesses),
        ]),
        fault(series.fault).into(),
        decimal(series.finished() as f64 / series.attempts() as f64),
        rate.attempts.to_string(),
        rate.unfinished.to_string(),
        count(guesses[0]),
        count(guesses[1]),
        count(guesses[2]),
        count(most_guesses),
        optional(Startup::of(series).map(|startup| startup.time)),
        if series.counts_only() { "count" } else { "solution" }.into(),
    ]
}
