//! The tables of groups of puzzles.

use itertools::Itertools;
use ninefold_text::{duration, grouped};

use super::table::{Cell, ReportTable, TableBuilder};
use crate::{
    analysis::Breakdown,
    label::Label,
    prose::phrases::{group_name, mean_by},
    study::Measure,
    words::{count, interval_in, number, percent},
};

const GUIDE: &[&str] = &["Over the group's puzzles in all datasets."];

/// The mean times alone, with a column for each solver.
pub(crate) fn groups_in_brief(breakdown: &Breakdown, solvers: &[Label]) -> ReportTable {
    let mut table =
        TableBuilder::new(&breakdown.groups).text(&breakdown.by, |it| group_name(it, breakdown));
    for solver in solvers {
        table = table.number(&solver.to_string(), |group| {
            let result = group.results.get(solver.name)?;
            let mean = result.of(Measure::Time)?.mean.bounded();
            Some(Cell::bounded(mean, duration).rough_if(result.is_rough()))
        });
    }
    table.finish("overview", &mean_by(Measure::Time, breakdown), GUIDE)
}

/// One row for each group and solver, or none if all means are 0.
pub(crate) fn groups(breakdown: &Breakdown, measure: Measure, solvers: &[Label]) -> ReportTable {
    let is_time = measure == Measure::Time;
    let [for_means, for_medians] =
        if is_time { [duration as fn(_) -> _; 2] } else { [number, count] };
    let rows = breakdown.groups.iter().cartesian_product(solvers).filter_map(|(group, &solver)| {
        let result = group.results.get(solver.name)?;
        Some((group, solver, result, result.of(measure)?))
    });
    let kind = if is_time { "mean_time" } else { "mean_guesses" };
    let has_any = rows.clone().any(|(.., averages)| averages.mean.value > 0.0);
    TableBuilder::new(rows.filter(|_| has_any))
        .text(&breakdown.by, |(group, ..)| group_name(group, breakdown))
        .text("Solver", |(_, solver, ..)| solver)
        .number("Mean", |(.., result, averages)| {
            Cell::bounded(averages.mean.bounded(), for_means).rough_if(result.is_rough())
        })
        .number("95% interval", |(.., averages)| interval_in(&averages.mean, for_means))
        .number("Median", |(.., averages)| Some(Cell::bounded(averages.median?, for_medians)))
        .number("Puzzles", |(.., result, _)| grouped(result.puzzles))
        .number("Finished", |(.., result, _)| percent(result.finished, result.attempts))
        .finish(kind, &format!("{}, with intervals", mean_by(measure, breakdown)), GUIDE)
}
