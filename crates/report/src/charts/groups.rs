//! Figures of groups of puzzles: the datasets, the numbers of clues, and those of `--by`.

use itertools::Itertools;
use ninefold_results::Timing;

use super::{
    distributions::unit,
    figure::{Figure, titled},
    intervals::{Series, as_curves, as_rows, axis_of},
};
use crate::{
    analysis::{Analysis, Breakdown, Entry, Group, Race},
    label::Label,
    prose::phrases::{ABOUT_GUESSES, group_name, mean_by, panel_name, threads},
    study::Measure,
    svg::{Axis, Canvas, Palette, Plot, Unit, legend},
    words::remark,
};

/// More groups than this, unless they lie on an axis, are left to the table.
const MOST_ROWS: usize = 30;

/// Every solver's rate on every dataset.
pub(crate) fn overview(analysis: &Analysis, palette: &Palette) -> Option<Figure> {
    let races = Some(&analysis.races).filter(|races| races.len() <= MOST_ROWS)?;
    let all = Vec::from_iter(analysis.labels().into_iter().map(|label| {
        let entries = races
            .iter()
            .enumerate()
            .filter_map(|(row, it)| Some((row as f64, it.entry(label.name)?)));
        let rates = entries.map(|(row, it)| (row, it.rate().estimate, it.series.is_rough()));
        (label, rates.collect())
    }));
    let names = Vec::from_iter(races.iter().map(|race| race.dataset.clone()));
    let guide = ["Further right is faster."];
    Some(Figure::in_two_widths("overview", "Speed on each dataset", &guide, |canvas| {
        as_rows(canvas, &names, &all, Unit::Count, palette);
        canvas.axis_title(&format!("puzzles a second {} (log scale)", threads(analysis.entries())));
        legend(canvas, all.iter().map(|(label, _)| *label), palette);
    }))
}

pub(crate) fn clues(race: &Race, palette: &Palette) -> Option<Figure> {
    let all: Vec<Series> = Vec::from_iter(race.entries.iter().map(|entry| {
        let totals = entry.series.by_clues.iter();
        (entry.label(), totals.map(|(&clues, it)| (clues.into(), it.mean_time(), false)).collect())
    }));
    let clues = || all.iter().flat_map(|(_, points)| points).map(|point| point.0);
    let mut canvas = (!clues().all_equal()).then(|| titled("Time against clues", race))?;
    canvas.heading("mean time per puzzle (log scale)");
    let (x, y) = (Axis::linear(Unit::Count, clues()), axis_of(&all, Unit::Nanoseconds, &[]));
    let plot = Plot::new(&mut canvas, (x, &[]), y, 190.0);
    as_curves(&mut canvas, &plot, &all, palette);
    canvas.axis_title("clues");
    legend(&mut canvas, race.entries.iter().map(Entry::label), palette);
    let guide = "Lower is faster. A rare number of clues has few puzzles behind its mean.";
    Some(Figure::new("clues", canvas, &[guide]))
}

/// `solvers` has the order in which they are drawn.
pub(crate) fn groups(
    breakdown: &Breakdown,
    measure: Measure,
    solvers: &[Label],
    palette: &Palette,
) -> Option<Figure> {
    let rows = Vec::from_iter(breakdown.groups().enumerate().map(|(row, it)| (row as f64, it.1)));
    let in_rows = means(&rows, measure, solvers);
    let positions = || rows.iter().filter_map(|(_, group)| group.position);
    let has_axis = !positions().all_equal();
    if in_rows.is_empty() || !has_axis && rows.len() > MOST_ROWS {
        return None;
    }
    let mut canvas = Canvas::new(&mean_by(measure, breakdown));
    let (kind, quantity) = match measure {
        Measure::Time => ("mean_time", "mean time per puzzle (log scale)"),
        Measure::Guesses => ("mean_guesses", "mean guesses per puzzle (log scale)"),
    };
    if has_axis {
        canvas.heading(quantity);
        // Densities mean the same at every size, so their panels share an axis.
        let shared = (breakdown.by == "density").then(|| Axis::linear(Unit::Percent, positions()));
        for panel in &breakdown.panels {
            let groups =
                Vec::from_iter(panel.groups.iter().filter_map(|it| Some((it.position?, it))));
            let ticks = Vec::from_iter(groups.iter().map(|(x, it)| (*x, it.name.clone())));
            let own = Axis::linear(Unit::Count, ticks.iter().map(|it| it.0));
            let x = shared.map_or((own, &ticks[..]), |it| (it, &[]));
            let all = means(&groups, measure, solvers);
            panel_name(panel, breakdown).inspect(|name| canvas.heading(name));
            let height = if breakdown.panels.len() > 1 { 105.0 } else { 200.0 };
            let plot = Plot::new(&mut canvas, x, axis_of(&all, unit(measure), &[]), height);
            as_curves(&mut canvas, &plot, &all, palette);
        }
        canvas.axis_title(shared.map_or(&breakdown.by, |_| "density (share of cells given)"));
    } else {
        let names = Vec::from_iter(breakdown.groups().map(|it| group_name(it, breakdown)));
        as_rows(&mut canvas, &names, &in_rows, unit(measure), palette);
        canvas.axis_title(quantity);
    }
    legend(&mut canvas, in_rows.iter().map(|(label, _)| *label), palette);
    let mut results = rows.iter().flat_map(|(_, group)| group.results.values());
    let is_amortised = results.any(|it| it.timing != Some(Timing::Measured));
    let guide = [
        "Each marker is a mean over the group's puzzles in all datasets.",
        remark(measure == Measure::Time && is_amortised, "Some times are shares of a batch's."),
        remark(measure == Measure::Guesses, ABOUT_GUESSES),
    ];
    Some(Figure::new(kind, canvas, &guide))
}

/// Each solver's means in these groups, which come after their positions, unless all are 0.
fn means<'a>(groups: &[(f64, &Group)], measure: Measure, solvers: &[Label<'a>]) -> Vec<Series<'a>> {
    let all = solvers.iter().map(|solver| {
        let results = groups.iter().filter_map(|(x, it)| Some((*x, it.results.get(solver.name)?)));
        let means = results.filter_map(|(x, it)| Some((x, it.of(measure)?.mean, it.is_rough())));
        (*solver, Vec::from_iter(means))
    });
    all.filter(|(_, means)| means.iter().any(|it| it.1.value > 0.0)).collect()
}
