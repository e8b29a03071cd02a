//! The tables of each solver's rates, times, guesses and outcomes.

use ninefold_core::GuessUnit;
use ninefold_results::{Status, Timing};
use ninefold_text::{counted, duration, grouped};

use super::table::{Cell, ReportTable, TableBuilder};
use crate::{
    analysis::{Analysis, Basis, Race, Rate},
    label::Label,
    prose::phrases::{ABOUT_GUESSES, ABOUT_ROW_TIMES, ABOUT_WALL_CLOCK, on, threads},
    stats::Distribution,
    words::{count, number, out_of, remark},
};

pub(super) fn per_second(rate: &Rate) -> Cell {
    Cell::bounded(rate.estimate, number)
}

pub(super) fn timed_by(rate: &Rate) -> String {
    let threads = counted(rate.threads as u64, "thread");
    match rate.basis {
        Basis::Passes => threads,
        Basis::RowTimes => "row times".into(),
        Basis::WallClock => format!("wall clock, {threads}"),
    }
}

/// Every solver's rate on every dataset. A solver with a fault shows that instead.
pub(crate) fn overview(analysis: &Analysis) -> ReportTable {
    let solvers = Vec::from_iter(analysis.labels().iter().map(|it| Label::plain(it.name)));
    TableBuilder::new(&analysis.races)
        .text("Dataset", |race| &*race.dataset)
        .each_solver(&solvers, |race, solver| {
            let entry = race.entry(solver)?;
            let mut speed = per_second(entry.rate()).rough_if(entry.series.is_rough());
            speed.text += &Label { name: "", ..entry.label() }.to_string();
            Some(entry.series.fault.map_or(speed, |fault| fault.words().into()))
        })
        .finish("overview", &format!("Puzzles a second {}", threads(analysis.entries())), &[])
}

pub(crate) fn throughput(race: &Race) -> ReportTable {
    let rates =
        || race.entries.iter().flat_map(|it| it.throughput.all().map(move |rate| (it, rate)));
    let about = |basis, note| remark(rates().any(|(_, rate)| rate.basis == basis), note);
    let guide =
        [about(Basis::RowTimes, ABOUT_ROW_TIMES), about(Basis::WallClock, ABOUT_WALL_CLOCK)];
    TableBuilder::new(rates())
        .text("Solver", |(entry, _)| entry.label())
        .text("Timed", |(_, rate)| timed_by(rate))
        .number("Puzzles/s", |(entry, rate)| per_second(rate).rough_if(entry.series.is_rough()))
        .number("95% interval", |(_, rate)| Cell::interval(rate.estimate, number))
        .number("Rounds", |(_, rate)| rate.rounds.to_string())
        .number("Finished", |(_, rate)| out_of(rate.attempts - rate.unfinished, rate.attempts))
        .finish("throughput", &on("Throughput", race), &guide)
}

fn with_percentiles<R: Copy>(
    table: TableBuilder<(R, &Distribution)>,
    format: fn(f64) -> String,
) -> TableBuilder<(R, &Distribution)> {
    table
        .number("Median", |(_, values)| Cell::bounded(values.percentile(50), format))
        .number("p90", |(_, values)| Cell::bounded(values.percentile(90), format))
        .number("p99", |(_, values)| Cell::bounded(values.percentile(99), format))
        .number("Maximum", |(_, values)| Cell::bounded(values.maximum(), format))
}

pub(crate) fn times(race: &Race) -> ReportTable {
    let entries = || race.entries.iter();
    let guide = [
        "Nine in ten puzzles took at most p90, and 99 in 100 at most p99. In the penalised mean, an \
         unfinished puzzle counts as twice the time-out.",
        remark(
            entries().any(|entry| entry.series.times.contains_key(&Timing::Amortised)),
            "An amortised time is a share of a batch's time, not the wait for one answer.",
        ),
    ];
    let rows = entries().flat_map(|entry| {
        entry.series.times.iter().map(move |(timing, times)| ((entry, timing), times))
    });
    let table = TableBuilder::new(rows)
        .text("Solver", |((entry, _), _)| entry.label())
        .text("Timing", |((_, timing), _)| timing.name());
    with_percentiles(table, duration)
        .number("Penalised mean", |(_, times)| duration(times.penalised_mean()))
        .number("Finished", |(_, times)| out_of(times.total() - times.unfinished(), times.total()))
        .number("Puzzles", |((entry, _), _)| grouped(entry.series.puzzles()))
        .finish("times", &on("Time per puzzle", race), &guide)
}

pub(crate) fn guesses(race: &Race) -> ReportTable {
    let all = || race.entries.iter().filter_map(|it| Some((it, it.series.guesses()?)));
    let has_any = all().any(|(_, guesses)| guesses.maximum().value > 0.0);
    let table = TableBuilder::new(all().filter(|_| has_any))
        .text("Solver", |(entry, _)| entry.label())
        .number("Mean", |(entry, _)| Some(Cell::bounded(entry.series.mean_guesses()?, number)));
    with_percentiles(table, count)
        .number("Puzzles", |(entry, _)| grouped(entry.series.puzzles()))
        .text("Counts", |(entry, _)| match entry.series.guess_unit {
            Some(GuessUnit::Choice) => "choices",
            Some(GuessUnit::Placement) => "placements",
            Some(GuessUnit::Decision) => "decisions",
            Some(GuessUnit::Mixed) => "choices and decisions",
            Some(GuessUnit::Swap) => "swaps",
            _ => "in its own way",
        })
        .finish("guesses", &on("Guesses per puzzle", race), &[ABOUT_GUESSES])
}

pub(crate) fn outcomes(race: &Race) -> ReportTable {
    let guide = "Attempts of all rounds, by status. Those that did not time out and were not wrong are finished.";
    let mut table = TableBuilder::new(&race.entries).text("Solver", |entry| entry.label());
    for &status in Status::ALL {
        if race.entries.iter().any(|entry| entry.series.statuses[status] > 0) {
            table = table.number(status.name(), |entry| grouped(entry.series.statuses[status]));
        }
    }
    table
        .number("Finished", |entry| out_of(entry.series.finished(), entry.series.attempts()))
        .number("Puzzles", |entry| grouped(entry.series.puzzles()))
        .finish("outcomes", &on("Outcomes", race), &[guide])
}
