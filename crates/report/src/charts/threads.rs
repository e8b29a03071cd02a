//! How throughput grows with the number of threads.

use ninefold_text::counted;

use super::{
    figure::{Figure, titled},
    intervals,
};
use crate::{
    analysis::{Basis, Entry, Race},
    prose::phrases::ABOUT_WALL_CLOCK,
    svg::{Axis, Canvas, Palette, Plot, Stroke, Unit, legend},
    words::remark,
};

pub(crate) fn threads(race: &Race, palette: &Palette) -> Option<Figure> {
    let scaled = || race.entries.iter().filter(|entry| entry.throughput.by_threads.len() > 1);
    let fewest = scaled().map(|entry| entry.throughput.by_threads[0].threads).min()?;
    let entries: Vec<_> =
        scaled().filter(|it| it.throughput.by_threads[0].threads == fewest).collect();
    let rates = || entries.iter().flat_map(|entry| &entry.throughput.by_threads);
    let most = rates().map(|rate| rate.threads).max()?;
    let mut canvas = titled("Thread scaling", race);
    let measure =
        format!("throughput as a multiple of that on {}", counted(fewest as u64, "thread"));
    if rates().all(|rate| [fewest, most].contains(&rate.threads)) {
        as_rows(&mut canvas, &entries, [fewest, most], palette);
        canvas.axis_title(&measure);
    } else {
        canvas.heading(&measure);
        as_curves(&mut canvas, &entries, [fewest, most], palette);
    }
    canvas.explain("The dashed grey line is perfect scaling.");
    let by_wall_clock = rates().any(|rate| rate.basis == Basis::WallClock);
    Some(Figure::new("threads", canvas, &[remark(by_wall_clock, ABOUT_WALL_CLOCK)]))
}

/// With only two thread counts, curves would lie on top of each other.
fn as_rows(canvas: &mut Canvas, entries: &[&Entry], [fewest, most]: [usize; 2], palette: &Palette) {
    let gains = entries
        .iter()
        .filter_map(|it| Some((it.label(), it.throughput.gains.last()?.1, it.series.is_rough())));
    let groups = [(Some(format!("{most} threads")), gains.collect())];
    let perfect = most as f64 / fewest as f64;
    let axis = (Unit::Factor, &[1.0, perfect][..]);
    intervals::draw(canvas, &groups, axis, palette, |forest, canvas| forest.guide(canvas, perfect));
}

fn as_curves(canvas: &mut Canvas, entries: &[&Entry], ends: [usize; 2], palette: &Palette) {
    let [fewest, most] = ends.map(|threads| threads as f64);
    let all: Vec<intervals::Series> = Vec::from_iter(entries.iter().map(|entry| {
        let gains =
            entry.throughput.gains.iter().map(|&(threads, gain)| (threads as f64, gain, false));
        (entry.label(), gains.collect())
    }));
    let y = intervals::axis_of(&all, Unit::Factor, &[most / fewest]);
    let ticks = Vec::from_iter(all[0].1.iter().map(|it| (it.0, it.0.to_string())));
    let plot = Plot::new(canvas, (Axis::log(Unit::Count, [fewest, most]), &ticks), y, 200.0);
    canvas.line(&[plot.point(fewest, 1.0), plot.point(most, most / fewest)], Stroke::GUIDE);
    intervals::as_curves(canvas, &plot, &all, palette);
    canvas.axis_title("threads (log scales)");
    legend(canvas, entries.iter().map(|entry| entry.label()), palette);
}
