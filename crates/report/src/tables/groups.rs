//! The tables of groups of puzzles.

use itertools::Itertools;
use ninefold_text::{duration, grouped};

use super::table::{Cell, ReportTable, TableBuilder};
use crate::{
    analysis::Breakdown,
    label::Label,
    prose::phrases::{group_name, mean_by, panel_name},
    study::Measure,
    words::{count, number, out_of},
};

const GUIDE: &[&str] = &["Over the group's puzzles in all datasets."];

/// The mean times alone, with a column for each solver.
pub(crate) fn groups_in_brief(breakdown: &Breakdown, solvers: &[Label]) -> ReportTable {
    TableBuilder::new(breakdown.groups())
        .text(&breakdown.by, |it| group_name(it, breakdown))
        .each_solver(solvers, |(_, group), solver| {
            let result = group.results.get(solver)?;
            let mean = result.of(Measure::Time)?.mean;
            Some(Cell::bounded(mean, duration).rough_if(result.is_rough()))
        })
        .finish("overview", &mean_by(Measure::Time, breakdown), GUIDE)
}

/// A row for each panel whose groups have an order, with a column for each solver.
pub(crate) fn correlations(breakdown: &Breakdown, solvers: &[Label]) -> ReportTable {
    let by = &breakdown.by;
    let guide =
        format!("At 1, time always rises with {by}. At -1 it always falls, and 0 is no trend.");
    TableBuilder::new(breakdown.panels.iter().filter(|panel| !panel.correlations.is_empty()))
        .text("Puzzles", |it| panel_name(it, breakdown).unwrap_or("all".into()))
        .each_solver(solvers, |it, solver| Some(format!("{:.2}", it.correlations.get(solver)?)))
        .finish("correlation", &format!("Rank correlation of time with {by}"), &[&guide])
}

/// One row for each group and solver, or none if all means are 0.
pub(crate) fn groups(breakdown: &Breakdown, measure: Measure, solvers: &[Label]) -> ReportTable {
    let is_time = measure == Measure::Time;
    let [for_means, for_medians] =
        if is_time { [duration as fn(_) -> _; 2] } else { [number, count] };
    let rows = breakdown.groups().cartesian_product(solvers).filter_map(|(group, &solver)| {
        let result = group.1.results.get(solver.name)?;
        Some((group, solver, result, result.of(measure)?))
    });
    let kind = if is_time { "mean_time" } else { "mean_guesses" };
    let has_any = rows.clone().any(|(.., averages)| averages.mean.value > 0.0);
    TableBuilder::new(rows.filter(|_| has_any))
        .text(&breakdown.by, |(group, ..)| group_name(group, breakdown))
        .text("Solver", |(_, solver, ..)| solver)
        .number("Mean", |(.., result, averages)| {
            Cell::bounded(averages.mean, for_means).rough_if(result.is_rough())
        })
        .number("95% interval", |(.., averages)| Cell::interval(averages.mean, for_means))
        .number("Median", |(.., averages)| Some(Cell::bounded(averages.median?, for_medians)))
        .number("Puzzles", |(.., result, _)| grouped(result.puzzles))
        .number("Finished", |(.., result, _)| out_of(result.finished, result.attempts))
        .finish(kind, &format!("{}, with intervals", mean_by(measure, breakdown)), GUIDE)
}
