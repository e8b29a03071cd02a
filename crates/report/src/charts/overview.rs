//! Every solver's throughput on every dataset.

use super::figure::Figure;
use crate::{
    analysis::Analysis,
    label::Label,
    prose::phrases::{about_faults, bases},
    svg::{Axis, Canvas, Forest, Legend, Palette, Unit},
};

const MOST_DATASETS: usize = 30;

pub(crate) fn overview(analysis: &Analysis, palette: &Palette) -> Option<Figure> {
    let races = Some(&analysis.races).filter(|races| (2..=MOST_DATASETS).contains(&races.len()))?;
    let rows = races
        .iter()
        .map(|race| (Label { name: &race.dataset, mark: None }, String::new()))
        .collect();
    let mut canvas = Canvas::new("Throughput on every dataset");
    let axis = Axis::log(Unit::Count, analysis.entries().map(|it| it.rate().estimate.value));
    let forest = Forest::new(&mut canvas, axis, &[(None, rows)], Forest::ROW);
    for (race, y) in races.iter().zip(&forest.rows) {
        let places: Vec<_> =
            race.entries.iter().map(|it| forest.scale.place(it.rate().estimate.value)).collect();
        for (rank, (entry, &x)) in race.entries.iter().zip(&places).enumerate() {
            // Markers that would hide each other are moved up or down.
            let is_crowded = places.iter().filter(|&other| (other - x).abs() < 8.0).count() > 1;
            let step = if is_crowded { [-4.5, 4.5][rank % 2] } else { 0.0 };
            let (style, bound) = (palette.style(entry.name()), entry.rate().estimate.bound);
            canvas.estimate((x, y + step), style, bound, entry.series.is_rough());
        }
    }
    canvas.axis_title(&format!("puzzles a second {} (log scale)", bases(analysis.entries())));
    Legend::Markers.draw(&mut canvas, analysis.labels(), palette);
    let guide = "Further right is faster. Each dataset's own figure has the intervals.";
    Some(Figure::new("overview", canvas, &[guide, &about_faults(races)]))
}
