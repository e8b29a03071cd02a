//! The tables of ratios: between two solvers, and between a run and its baseline.

use ninefold_text::grouped;

use super::{
    solvers::{per_second, timed_by},
    table::{Cell, ReportTable, TableBuilder},
};
use crate::{
    analysis::{Change, Race, Verdict},
    prose::phrases::{ABOUT_GUESSES, VERDICTS, on},
    stats::Estimate,
    words::{factor, interval, number},
};

fn ratio(estimate: &Estimate) -> Cell {
    Cell::bounded(estimate.bounded(), factor)
}

pub(crate) fn speedups(race: &Race) -> ReportTable {
    let guide = ["The first solver's rate over the second's.", VERDICTS];
    TableBuilder::new(race.pairs())
        .text("Solver", |(first, ..)| first.label())
        .text("Against", |(_, second, _)| second.label())
        .number("Speed-up", |(.., it)| Some(ratio(it.shown()?).rough_if(it.is_rough)))
        .number("95% interval", |(.., it)| it.shown().map(interval))
        .text("Verdict", |(.., it)| it.verdict.words())
        .finish("speedups", &on("Speed-ups", race), &guide)
}

pub(crate) fn changes(changes: &[Change]) -> ReportTable {
    TableBuilder::new(changes)
        .text("Dataset", |it| &*it.dataset)
        .text("Solver", |it| it.label())
        .text("Timed", |it| timed_by(&it.after))
        .number("Baseline", |it| per_second(&it.before))
        .number("Now", |it| per_second(&it.after))
        .number("Ratio", |it| ratio(&it.ratio).rough_if(it.is_rough))
        .number("95% interval", |it| interval(&it.ratio))
        .text("Verdict", |it| it.verdict.map_or("not judged", Verdict::words))
        .finish("changes", "Puzzles a second in the baseline and now", &[])
}

type WithGuessRatio<R> = TableBuilder<(R, (Estimate, Verdict))>;

fn with_guess_ratio<R: Copy>(table: WithGuessRatio<R>) -> WithGuessRatio<R> {
    table
        .number("Ratio", |(_, (estimate, _))| ratio(&estimate))
        .number("95% interval", |(_, (estimate, _))| interval(&estimate))
        .text("Verdict", |(_, (_, verdict))| verdict.words_for_guesses())
}

pub(crate) fn guess_ratios(race: &Race) -> ReportTable {
    let guide = "The second solver's total guesses over the first's, on the grids that both \
                 attempted. The verdict says whether the first made fewer. A pair is left out if \
                 either made none.";
    let table = TableBuilder::new(race.pairs().filter_map(|it| Some((it, it.2.overlap.guesses?))))
        .text("Solver", |((first, ..), _)| first.label())
        .text("Against", |((_, second, _), _)| second.label())
        .number("Puzzles", |((.., speedup), _)| grouped(speedup.overlap.puzzles));
    with_guess_ratio(table).finish(
        "guess_ratios",
        &on("Paired guesses", race),
        &[guide, ABOUT_GUESSES],
    )
}

pub(crate) fn guess_changes(changes: &[Change]) -> ReportTable {
    let guide = "The ratio is the baseline's over today's, on the grids that both have.";
    let rows = changes.iter().filter(|it| it.is_headline).filter_map(|it| Some((it, it.guesses?)));
    let table = TableBuilder::new(rows)
        .text("Dataset", |(it, _)| &*it.dataset)
        .text("Solver", |(it, _)| it.label())
        .number("Baseline", |(it, _)| Some(Cell::bounded(it.mean_guesses[0]?, number)))
        .number("Now", |(it, _)| Some(Cell::bounded(it.mean_guesses[1]?, number)));
    with_guess_ratio(table).finish(
        "guess_changes",
        "Mean guesses in the baseline and now",
        &[guide],
    )
}
