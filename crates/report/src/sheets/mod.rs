//! The report's CSV files. Users' scripts read them, so keywords never change, and a new column goes
//! at the end.

mod builder;

use ninefold_results::Status;

use self::builder::{SheetBuilder, six_digits};
use crate::{
    analysis::{Analysis, Basis, Startup, Steps, Verdict},
    folder::Sheet,
    stats::{Bound, Estimate},
    study::{
        Fault,
        Measure::{Guesses, Time},
    },
};

pub(crate) const GROUPS: &str = "groups.csv";
pub(crate) const MARKS: &str = "marks.csv";

/// Every CSV file that a report can have.
pub(crate) fn sheets(analysis: &Analysis) -> Vec<Sheet> {
    [summary, speedups, changes, groups, marks].map(|sheet| sheet(analysis)).into()
}

/// One row for each dataset, solver and thread count.
fn summary(analysis: &Analysis) -> Sheet {
    let entries =
        analysis.races.iter().flat_map(|race| race.entries.iter().map(move |it| (race, it)));
    let rows = entries.flat_map(|(race, entry)| {
        let (timed, from_rows) = (&entry.throughput.by_threads, &entry.throughput.from_rows);
        let rates = timed.iter().chain(timed.is_empty().then_some(from_rows));
        rates.map(move |rate| (&entry.series, race, entry, rate))
    });
    SheetBuilder::new(rows)
        .plain("dataset", |(_, race, ..)| &race.dataset)
        .plain("solver", |(series, ..)| &series.name)
        .plain("threads", |(.., rate)| rate.threads)
        .estimate("puzzles_per_second", |(.., rate)| Some(rate.estimate))
        .plain("basis", |(.., rate)| basis(rate.basis))
        .plain("rounds", |(.., rate)| rate.rounds)
        .rounded("row_puzzles_per_second", |(.., it, _)| Some(it.throughput.from_rows.estimate))
        .plain("puzzles", |(series, ..)| series.puzzles())
        .plain("attempts", |(series, ..)| series.attempts())
        .plain("finished", |(series, ..)| series.finished())
        .plain("timeouts", |(series, ..)| series.statuses[Status::Timeout])
        .plain("wrong", |(series, ..)| series.statuses[Status::Wrong])
        .plain("timing", |(series, ..)| series.main_times().0)
        .bounded("median_ns", |(series, ..)| Some(series.main_times().1.percentile(50)))
        .bounded("p90_ns", |(series, ..)| Some(series.main_times().1.percentile(90)))
        .bounded("p99_ns", |(series, ..)| Some(series.main_times().1.percentile(99)))
        .bounded("max_ns", |(series, ..)| Some(series.main_times().1.maximum()))
        .plain("penalised_mean_ns", |(series, ..)| {
            six_digits(series.main_times().1.penalised_mean())
        })
        .rounded("mean_guesses", |(series, ..)| series.mean_guesses())
        .columns_with("at_most", Bound::AtMost)
        .columns_with("at_least", Bound::AtLeast)
        .optional("fault", |(series, ..)| series.fault.map(fault))
        .plain("success_rate", |(series, ..)| six_digits(series.finished_share()))
        .plain("timed_attempts", |(.., rate)| rate.attempts)
        .plain("timed_failures", |(.., rate)| rate.unfinished)
        .bounded("median_guesses", |(series, ..)| Some(series.guesses()?.percentile(50)))
        .bounded("p90_guesses", |(series, ..)| Some(series.guesses()?.percentile(90)))
        .bounded("p99_guesses", |(series, ..)| Some(series.guesses()?.percentile(99)))
        .bounded("max_guesses", |(series, ..)| Some(series.guesses()?.maximum()))
        .optional("startup_ns", |(series, ..)| Some(six_digits(Startup::of(series)?.time)))
        .plain("checked_by", |(series, ..)| if series.counts_only() { "count" } else { "solution" })
        .rounded("mean_steps", |(series, ..)| {
            Some(Estimate {
                value: Steps::of(series.total())?.per_puzzle,
                ..series.total().mean_time()
            })
        })
        .optional("step_ns", |(series, ..)| Some(six_digits(Steps::of(series.total())?.step_ns)))
        .optional("shared_puzzles", |(.., it, _)| Some(it.steps?.grids))
        .optional("shared_mean_steps", |(.., it, _)| Some(six_digits(it.steps?.per_puzzle)))
        .optional("shared_step_ns", |(.., it, _)| Some(six_digits(it.steps?.step_ns)))
        .finish("summary.csv", true)
}

/// One row for each dataset and pair of solvers.
fn speedups(analysis: &Analysis) -> Sheet {
    let races = analysis.races.iter();
    let rows = races
        .flat_map(|race| race.pairs().map(move |(pair, it, overlap)| (race, pair, it, overlap)));
    let sheet = SheetBuilder::new(rows)
        .plain("dataset", |(race, ..)| &race.dataset)
        .plain("solver", |(_, pair, ..)| pair[0].name())
        .plain("against", |(_, pair, ..)| pair[1].name())
        .estimate("speedup", |(.., it, _)| Some(it.estimate))
        .plain("bound", |(.., it, _)| bound(it.estimate.bound))
        .plain("verdict", |(.., it, _)| verdict(it.verdict.words()))
        .plain("rounds", |(.., it)| it.rounds)
        .plain("puzzles", |(.., it)| it.puzzles)
        .plain("attempts", |(.., it)| it.attempts)
        .plain("coverage", |(.., it)| if it.is_sampled { "sample" } else { "all" });
    with_guess_ratio(sheet, |(.., it)| it.guesses).finish("speedups.csv", true)
}

/// One row for each rate that this run and the baseline both have.
fn changes(analysis: &Analysis) -> Sheet {
    let sheet = SheetBuilder::new(&analysis.changes)
        .plain("dataset", |it| &it.dataset)
        .plain("solver", |it| it.label().name)
        .plain("threads", |it| it.after.threads)
        .plain("basis", |it| basis(it.after.basis))
        .plain("baseline_puzzles_per_second", |it| six_digits(it.before.estimate.value))
        .plain("puzzles_per_second", |it| six_digits(it.after.estimate.value))
        .estimate("speedup", |it| Some(it.ratio))
        .plain("bound", |it| bound(it.ratio.bound))
        .plain("verdict", |it| verdict(it.verdict.map_or("not judged", Verdict::words)))
        .plain("baseline_rounds", |it| it.before.rounds)
        .plain("rounds", |it| it.after.rounds)
        .rounded("baseline_mean_guesses", |it| it.mean_guesses[0])
        .rounded("mean_guesses", |it| it.mean_guesses[1]);
    with_guess_ratio(sheet, |it| it.guesses).finish("changes.csv", analysis.baseline.is_some())
}

fn with_guess_ratio<R: Copy>(
    sheet: SheetBuilder<R>,
    ratio: impl Fn(R) -> Option<(Estimate, Verdict)>,
) -> SheetBuilder<R> {
    sheet
        .estimate("guess_ratio", |it| Some(ratio(it)?.0))
        .optional("guess_bound", |it| Some(bound(ratio(it)?.0.bound)))
        .optional("guess_verdict", |it| Some(verdict(ratio(it)?.1.words_for_guesses())))
}

/// One row for each group of puzzles and solver.
fn groups(analysis: &Analysis) -> Sheet {
    let groups = analysis.breakdowns.iter().flat_map(|it| it.groups().map(|group| (&it.by, group)));
    let rows = groups.flat_map(|(by, (panel, group))| {
        group.results.iter().map(move |(solver, result)| (group, by, panel, solver, result))
    });
    SheetBuilder::new(rows)
        .plain("by", |(_, by, ..)| by)
        .plain("group", |(group, ..)| &group.name)
        .plain("solver", |(.., solver, _)| solver)
        .plain("puzzles", |(.., it)| it.puzzles)
        .plain("attempts", |(.., it)| it.attempts)
        .plain("finished", |(.., it)| it.finished)
        .plain("same_puzzles", |(group, ..)| group.is_even())
        .plain("timing", |(.., it)| it.timing.map_or("mixed", |timing| timing.name()))
        .estimate("mean_ns", |(.., it)| Some(it.of(Time)?.mean))
        .rounded("median_ns", |(.., it)| it.of(Time)?.median)
        .estimate("mean_guesses", |(.., it)| Some(it.of(Guesses)?.mean))
        .rounded("median_guesses", |(.., it)| it.of(Guesses)?.median)
        .columns_with("at_least", Bound::AtLeast)
        .optional("fault", |(.., it)| it.fault.map(fault))
        .optional("position", |(group, ..)| group.position.map(six_digits))
        .optional("size", |(_, _, panel, ..)| panel.side)
        .optional("rank_correlation", |(.., panel, solver, _)| {
            Some(six_digits(*panel.correlations.get(solver)?))
        })
        .finish(GROUPS, !analysis.breakdowns.is_empty())
}

/// One row for each solver, in the order of their names.
fn marks(analysis: &Analysis) -> Sheet {
    let marks = analysis.marks();
    SheetBuilder::new(&marks)
        .plain("solver", |it| it.label.name)
        .plain("puzzles", |it| it.puzzles)
        .plain("attempts", |it| it.attempts)
        .plain("correct", |it| it.correct)
        .plain("wrong", |it| it.wrong)
        .plain("timed_out", |it| it.timeouts)
        .rounded("mean_ns", |it| it.mean_time)
        .optional("startup_ns", |it| it.startup_ns.map(six_digits))
        .optional("mean_without_startup_ns", |it| {
            Some(six_digits((it.mean_time?.value - it.startup_ns?).max(0.0)))
        })
        .optional("peak_bytes", |it| it.peak_bytes)
        .optional("fault", |it| it.fault.map(fault))
        .optional("failed_dataset", |it| Some(it.first_failure?.0))
        .optional("failed_line", |it| Some(it.first_failure?.1.line))
        .optional("failed_status", |it| {
            it.cause().map(|_| it.first_failure.map_or("not_run", |(_, row)| row.status.name()))
        })
        .optional("failed_puzzle", |it| Some(&it.first_failure?.1.puzzle))
        .optional("failed_error", |it| it.cause())
        .finish(MARKS, !marks.is_empty())
}

fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Passes => "passes",
        Basis::RowTimes => "row_times",
        Basis::WallClock => "wall_clock",
    }
}

fn bound(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtLeast => "at_least",
        Bound::AtMost => "at_most",
        Bound::Capped => "capped",
    }
}

/// The words of a verdict, as in `hidden_by_startup`.
fn verdict(words: &str) -> String {
    words.replace(' ', "_").replace('-', "")
}

fn fault(fault: Fault) -> &'static str {
    match fault {
        Fault::Wrong => "wrong",
        Fault::Disputed => "disputed",
    }
}
