//! The slowest puzzles, as grids.

use ninefold_core::Puzzle;
use ninefold_results::{Status, Timing};
use ninefold_text::{duration, grouped};

use super::{
    figure::{Figure, titled},
    grid::draw_grid,
};
use crate::{
    analysis::Race,
    study::ExampleRow,
    svg::{Palette, squares},
    words::remark,
};

pub(crate) fn slowest(race: &Race, palette: &Palette) -> Option<Figure> {
    let each = (6 / race.entries.len()).max(1);
    let rows = || {
        let entries = race.entries.iter();
        entries.flat_map(|it| it.series.slowest.rows().take(each).map(|row| (it.label(), row)))
    };
    let titles: Vec<_> =
        rows().map(|(label, row)| (label, palette.style(label.name), remarks(row))).collect();
    let mut canvas = titled("Slowest puzzles", race);
    // Only a grid up to 9×9 is legible at half the width.
    let is_small = |line: &str| line.parse::<Puzzle>().is_ok_and(|it| it.shape().side() <= 9);
    let columns = if rows().all(|(_, row)| is_small(&row.puzzle)) { 2 } else { 1 };
    let (size, corners) = squares(&mut canvas, &titles, columns);
    for ((_, row), corner) in rows().zip(corners) {
        draw_grid(&mut canvas, &row.puzzle, corner, size);
    }
    let has_one_round = race.entries.iter().any(|entry| entry.series.rounds.len() == 1);
    let has_more = race.entries.iter().any(|entry| entry.series.rounds.len() > 1);
    let has_timeouts = rows().any(|(_, row)| row.status == Status::Timeout);
    let guide = [
        "What each solver spent longest on, as the solver saw it, with the line of the input that \
         it came from.",
        remark(has_more, "A puzzle counts with its least time in any round, and shows that grid."),
        remark(has_one_round, "With one round, a pause of the machine can make it the slowest."),
        remark(has_timeouts, "Other puzzles may have timed out as well."),
    ];
    Some(Figure::new("slowest", canvas, &guide))
}

fn remarks(row: &ExampleRow) -> Vec<String> {
    let time = duration(row.time_ns as f64);
    let outcome = match row.status {
        Status::Timeout => format!("≥ {time}, timed out"),
        Status::Wrong => format!("{time}, wrong"),
        _ if row.timing == Timing::Amortised => format!("{time}, amortised"),
        _ => time,
    };
    let id = (!row.id.is_empty()).then(|| format!("id {}", row.id));
    [outcome, format!("line {}", grouped(row.line))].into_iter().chain(id).collect()
}
