//! The tables of each solver's rates, times, guesses and outcomes.

use ninefold_core::GuessUnit;
use ninefold_results::{Status, Timing};
use ninefold_text::{counted, duration, grouped};

use super::table::{Cell, ReportTable, TableBuilder};
use crate::{
    analysis::{Analysis, Basis, Race, Rate},
    label::Label,
    prose::phrases::{ABOUT_GUESSES, ABOUT_ROW_TIMES, ABOUT_WALL_CLOCK, about_faults, bases, on},
    stats::Distribution,
    words::{count, interval, number, percent, remark},
};

pub(super) fn per_second(rate: &Rate) -> Cell {
    Cell::bounded(rate.estimate.bounded(), number)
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
    let cell = |race: &Race, solver: &str| {
        let entry = race.entry(solver)?;
        let mut speed = per_second(entry.rate()).rough_if(entry.series.is_rough());
        speed.text += remark(entry.is_demoted, " (finished fewer)");
        speed.text += remark(entry.series.counts_only(), " (count only)");
        Some(entry.series.fault.map_or(speed, |fault| fault.words().into()))
    };
    let (races, solvers) = (&analysis.races, analysis.solvers());
    let title = format!("Puzzles a second {}", bases(analysis.entries()));
    // The longer side runs down the page.
    if races.len() > solvers.len() {
        let table = TableBuilder::new(races).text("Dataset", |race| &*race.dataset);
        let table = solvers.iter().fold(table, |table, it| table.number(it, |race| cell(race, it)));
        table.finish("overview", &title, &[])
    } else {
        let table = TableBuilder::new(solvers).text("Solver", |name| Label { name, mark: None });
        let table =
            races.iter().fold(table, |table, it| table.number(&it.dataset, |name| cell(it, name)));
        table.finish("overview", &title, &[])
    }
}

pub(crate) fn throughput(race: &Race) -> ReportTable {
    let rates =
        || race.entries.iter().flat_map(|it| it.throughput.all().map(move |rate| (it, rate)));
    let about = |basis, note| remark(rates().any(|(_, rate)| rate.basis == basis), note);
    let guide = [
        about(Basis::RowTimes, ABOUT_ROW_TIMES),
        about(Basis::WallClock, ABOUT_WALL_CLOCK),
        &about_faults([race]),
    ];
    TableBuilder::new(rates())
        .text("Solver", |(entry, _)| entry.label())
        .text("Timed", |(_, rate)| timed_by(rate))
        .number("Puzzles/s", |(entry, rate)| per_second(rate).rough_if(entry.series.is_rough()))
        .number("95% interval", |(_, rate)| interval(&rate.estimate))
        .number("Rounds", |(_, rate)| rate.rounds.to_string())
        .number("Finished", |(_, rate)| percent(rate.attempts - rate.unfinished, rate.attempts))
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
        "Finished counts the attempts of all rounds that neither timed out nor were wrong. The \
         others count with the time that they used, and in the penalised mean as twice the time-out.",
        remark(
            entries().any(|entry| entry.series.times.contains_key(&Timing::Amortised)),
            "An amortised time is a share of a batch's time, not the wait for one answer.",
        ),
        &about_faults([race]),
    ];
    let rows = entries().flat_map(|entry| {
        entry.series.times.iter().map(move |(timing, times)| ((entry, timing), times))
    });
    let table = TableBuilder::new(rows)
        .text("Solver", |((entry, _), _)| entry.label())
        .text("Timing", |((_, timing), _)| timing.name());
    with_percentiles(table, duration)
        .number("Penalised mean", |(_, times)| duration(times.penalised_mean()))
        .number("Finished", |(_, times)| {
            format!("{} of {}", grouped(times.total() - times.unfinished()), grouped(times.total()))
        })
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
    let guide = "Attempts of all rounds, by status. The success rate is the share that neither \
                 timed out, was given up nor was wrong.";
    let mut table = TableBuilder::new(&race.entries).text("Solver", |entry| entry.label());
    for &status in Status::ALL {
        if race.entries.iter().any(|entry| entry.series.statuses[status] > 0) {
            table = table.number(status.name(), |entry| grouped(entry.series.statuses[status]));
        }
    }
    table
        .number("Success rate", |entry| percent(entry.series.finished(), entry.series.attempts()))
        .number("Puzzles", |entry| grouped(entry.series.puzzles()))
        .finish("outcomes", &on("Outcomes", race), &[guide])
}
