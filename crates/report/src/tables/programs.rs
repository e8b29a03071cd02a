//! The tables about outside solvers.

use ninefold_text::{bytes, duration, grouped};

use super::table::{Cell, ReportTable, TableBuilder};
use crate::{
    analysis::{Marks, Race, Startup},
    prose::phrases::on,
    stats::Bound,
    words::out_of,
};

pub(crate) fn marks(marks: &[Marks]) -> ReportTable {
    TableBuilder::new(marks)
        .text("Solver", |it| it.label)
        .number("Puzzles", |it| grouped(it.puzzles))
        .number("Correct", |it| out_of(it.correct, it.attempts))
        .number("Wrong", |it| grouped(it.wrong))
        .number("Timed out", |it| grouped(it.timeouts))
        .number("Mean time", |it| Some(Cell::bounded(it.mean_time?, duration)))
        .text("First failure", |it| {
            let place = it.first_failure.map(|(file, row)| format!("{file}:{}: ", row.line));
            Some(place.unwrap_or_default() + it.cause()?)
        })
        .finish("marks", "Marks", &["The answers of all rounds, on all datasets."])
}

pub(crate) fn programs(race: &Race) -> ReportTable {
    let guide = "The start-up is the median time on a grid that is already solved. Every other time \
                 of these programs includes it.";
    let rows = race.entries.iter().filter_map(|it| Some((it, it.series.process()?)));
    TableBuilder::new(rows)
        .text("Solver", |(entry, _)| entry.label())
        .number("Mean time", |(entry, _)| Cell::bounded(entry.series.total().mean_time(), duration))
        .number("Start-up", |(entry, _)| Some(duration(Startup::of(&entry.series)?.time)))
        .number("Without it", |(entry, _)| {
            let rest = Startup::of(&entry.series)?.subtract_from(entry.series.total().mean_time());
            // It is lost in the start-up's noise. A sign would blame unfinished puzzles.
            let lost =
                (rest.bound == Bound::AtMost).then(|| format!("under {}", duration(rest.value)));
            Some(lost.map_or(Cell::bounded(rest, duration), Cell::from))
        })
        .number("Peak memory", |(entry, _)| entry.series.outside.as_ref()?.peak_bytes.map(bytes))
        .text("Input", |(_, process)| format!("{}, {}", process.layout, process.delivery))
        .finish("programs", &on("Programs with and without their start-up", race), &[guide])
}
