//! The tables about outside solvers. Each is empty if there is none.

use ninefold_text::{bytes, duration, grouped};

use super::{
    cells::{LOWER_BOUNDS, note_on_bounds, or_dash, row_of},
    table::{
        Content::{Number, Text},
        Table,
    },
};
use crate::{
    analysis::{Entry, Marks, Race, Startup},
    prose::phrases::on,
    stats::{Bound, Bounded},
    words::time,
};

pub(crate) fn marks(marks: &[Marks]) -> Table {
    let row = |marks: &Marks| {
        let [puzzles, attempts, correct, wrong, timeouts] = marks.counts().map(grouped);
        let failure =
            marks.first_failure().map(|(dataset, case)| format!("{dataset}:{}", case.line));
        row_of(
            marks.label,
            [
                puzzles,
                attempts,
                correct,
                wrong,
                timeouts,
                time(marks.mean_time()),
                or_dash(failure),
            ],
        )
    };
    let bounds = note_on_bounds(marks.iter().map(|it| it.mean_time().bound), LOWER_BOUNDS);
    Table::new("marks", "Marks", &format!("The attempts of all rounds, on all datasets.{bounds}"))
        .columns(Text, &["Solver"])
        .columns(Number, &["Puzzles", "Attempts", "Correct", "Wrong", "Timed out", "Mean time"])
        .columns(Text, &["First failure"])
        .rows(marks.iter().map(row))
}

pub(crate) fn programs(race: &Race) -> Table {
    let row = |entry: &Entry| {
        let (series, process) = (&entry.series, entry.series.process()?);
        let bound = Bound::of_time(series.finished() < series.attempts());
        let mean = Bounded { value: series.time_ns() / series.attempts() as f64, bound };
        let startup = Startup::of(series);
        let cells = [
            time(mean),
            or_dash(startup.map(|it| duration(it.time))),
            or_dash(startup.map(|it| time(it.taken_from(mean)))),
            or_dash(series.outside.as_ref()?.peak_bytes.map(bytes)),
            format!("{}, {}", process.layout, process.delivery),
        ];
        Some(row_of(entry.label(), cells))
    };
    let notes = "The start-up is the median time on a grid that is already solved. Every other time of \
                 these programs includes it. A ≤ marks a time that is lost in its noise.";
    Table::new("programs", &on("Programs with and without their start-up", race), notes)
        .columns(Text, &["Solver"])
        .columns(Number, &["Mean time", "Start-up", "Without it", "Peak memory"])
        .columns(Text, &["Input"])
        .rows(race.entries.iter().filter_map(row))
}
