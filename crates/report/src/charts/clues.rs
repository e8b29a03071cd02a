//! Mean time against the number of clues.

use super::figure::{Figure, titled};
use crate::{
    analysis::{Entry, Race},
    svg::{Axis, Legend, Palette, Plot, Unit},
};

pub(crate) fn clues(race: &Race, palette: &Palette) -> Option<Figure> {
    let all = || race.entries.iter().flat_map(means);
    let (first, ..) = all().next()?;
    all().find(|&(clues, ..)| clues != first)?;
    let mut canvas = titled("Time against clues", race);
    canvas.heading("mean time per puzzle (log scale)");
    let x = Axis::linear(Unit::Count, all().map(|(clues, ..)| clues));
    let y = Axis::log(Unit::Nanoseconds, all().map(|(_, time, _)| time));
    let plot = Plot::new(&mut canvas, x, y, 210.0);
    for entry in race.entries.iter().rev() {
        plot.curve(&mut canvas, means(entry), palette.style(entry.name()));
    }
    canvas.axis_title("clues");
    Legend::MarkersOnLines.draw(&mut canvas, race.entries.iter().map(Entry::label), palette);
    let guide = "Each marker is the mean over all attempts with that many clues; lower is faster. A \
                 rare clue count rests on few puzzles.";
    Some(Figure::new("clues", canvas, &[guide]))
}

/// Each clue count, its mean time, and whether that is only a bound.
fn means(entry: &Entry) -> impl Iterator<Item = (f64, f64, bool)> {
    entry.series.by_clues.iter().map(|(&clues, total)| {
        (f64::from(clues), total.time_ns / total.attempts as f64, total.unfinished > 0)
    })
}
