//! The tables of ratios: between two solvers, and between a run and its baseline.

use ninefold_text::grouped;

use super::{
    solvers::{per_second, timed_by},
    table::{Cell, ReportTable, TableBuilder},
};
use crate::{
    analysis::{Change, Race, Verdict},
    prose::phrases::{ABOUT_GUESSES, on},
    stats::Estimate,
    words::{factor, number},
};

fn ratio(estimate: Estimate) -> Cell {
    Cell::bounded(estimate, factor)
}

pub(crate) fn speedups(race: &Race) -> ReportTable {
    let guide = "How many times as fast the first solver is. The method explains the verdicts.";
    TableBuilder::new(race.pairs())
        .text("Solver", |(pair, ..)| pair[0].label())
        .text("Against", |(pair, ..)| pair[1].label())
        .number("Speed-up", |(_, it, _)| Some(ratio(it.shown()?).rough_if(it.is_rough)))
        .number("95% interval", |(_, it, _)| Some(Cell::interval(it.shown()?, number)))
        .text("Verdict", |(_, it, _)| it.verdict.words())
        .finish("speedups", &on("Speed-ups", race), &[guide])
}

/// The speed-ups at a glance, where the pairs are many.
pub(crate) fn matrix(race: &Race) -> ReportTable {
    let ranked = if race.ranked().len() > 3 { race.ranked() } else { &[] };
    let rows = TableBuilder::new(0..ranked.len().saturating_sub(1));
    let mut table = rows.text("Solver", |row| ranked[row].label());
    for (column, entry) in ranked.iter().enumerate().skip(1) {
        table = table.number(entry.name(), |row| match race.speedups.get(&(row, column)) {
            Some((it, _)) if it.verdict == Verdict::Faster => {
                ratio(it.estimate).rough_if(it.is_rough)
            }
            other => other.map_or("", |(it, _)| it.verdict.words()).into(),
        });
    }
    let guide = "How many times as fast the solver of a row is as each solver that ranks after it.";
    table.finish("matrix", &on("Every pair", race), &[guide])
}

pub(crate) fn changes(changes: &[Change]) -> ReportTable {
    TableBuilder::new(changes)
        .text("Dataset", |it| &*it.dataset)
        .text("Solver", |it| it.label())
        .text("Timed", |it| timed_by(&it.after))
        .number("Baseline", |it| per_second(&it.before))
        .number("Now", |it| per_second(&it.after))
        .number("Ratio", |it| ratio(it.ratio).rough_if(it.is_rough))
        .number("95% interval", |it| Cell::interval(it.ratio, number))
        .text("Verdict", |it| it.verdict.map_or("not judged", Verdict::words))
        .finish("changes", "Puzzles a second in the baseline and now", &[])
}

type WithGuessRatio<R> = TableBuilder<(R, (Estimate, Verdict))>;

fn with_guess_ratio<R: Copy>(table: WithGuessRatio<R>) -> WithGuessRatio<R> {
    table
        .number("Ratio", |(_, (estimate, _))| ratio(estimate))
        .number("95% interval", |(_, (estimate, _))| Cell::interval(estimate, number))
        .text("Verdict", |(_, (_, verdict))| verdict.words_for_guesses())
}

pub(crate) fn guess_ratios(race: &Race) -> ReportTable {
    let guide = "The second solver's total guesses over the first's, on the puzzles that both \
                 tried. The verdict says whether the first made fewer. A pair is left out if \
                 either made none.";
    let table = TableBuilder::new(race.pairs().filter_map(|it| Some((it, it.2.guesses?))))
        .text("Solver", |((pair, ..), _)| pair[0].label())
        .text("Against", |((pair, ..), _)| pair[1].label())
        .number("Puzzles", |((.., overlap), _)| grouped(overlap.puzzles));
    let title = on("Paired guesses", race);
    with_guess_ratio(table).finish("guess_ratios", &title, &[guide, ABOUT_GUESSES])
}

pub(crate) fn guess_changes(changes: &[Change]) -> ReportTable {
    let guide = "The ratio is the baseline's over today's, on the puzzles that both have.";
    let rows = changes.iter().filter(|it| it.is_headline).filter_map(|it| Some((it, it.guesses?)));
    let table = TableBuilder::new(rows)
        .text("Dataset", |(it, _)| &*it.dataset)
        .text("Solver", |(it, _)| it.label())
        .number("Baseline", |(it, _)| Some(Cell::bounded(it.mean_guesses[0]?, number)))
        .number("Now", |(it, _)| Some(Cell::bounded(it.mean_guesses[1]?, number)));
    with_guess_ratio(table).finish("guess_changes", "Mean guesses, before and now", &[guide])
}
