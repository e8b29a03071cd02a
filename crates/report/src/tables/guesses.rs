//! The tables of guesses. Each is empty if no solver made any.

use std::iter::once;

use ninefold_core::GuessUnit;
use ninefold_text::grouped;

use super::{
    cells::{LOWER_BOUNDS, RATIO_BOUNDS, note_on_bounds, or_dash, row_of},
    table::{
        Cell,
        Content::{Number, Text},
        Table,
    },
};
use crate::{
    analysis::{Change, Race, Verdict},
    prose::phrases::{ABOUT_GUESSES, on},
    stats::Estimate,
    words::{count, factor, interval, number, signed},
};

pub(crate) fn guesses(race: &Race) -> Table {
    let all = || race.entries.iter().filter_map(|it| Some((it, it.series.guesses()?)));
    let bounds = note_on_bounds(all().map(|(_, it)| it.maximum().bound), LOWER_BOUNDS);
    let has_any = all().any(|(_, guesses)| guesses.maximum().value > 0.0);
    let rows = all().filter(|_| has_any).map(|(entry, guesses)| {
        let [median, p90, p99] = [50, 90, 99].map(|percent| guesses.percentile(percent));
        let mean = or_dash(entry.series.mean_guesses().map(|mean| signed(mean, number)));
        let ranks = [median, p90, p99, guesses.maximum()].map(|it| signed(it, count));
        let rest = [grouped(entry.series.puzzles()), unit(entry.series.guess_unit).into()];
        row_of(entry.label(), once(mean).chain(ranks).chain(rest))
    });
    Table::new("guesses", &on("Guesses per puzzle", race), &format!("{ABOUT_GUESSES}{bounds}"))
        .columns(Text, &["Solver"])
        .columns(Number, &["Mean", "Median", "p90", "p99", "Maximum", "Puzzles"])
        .columns(Text, &["Counts"])
        .rows(rows)
}

fn unit(unit: Option<GuessUnit>) -> &'static str {
    match unit {
        Some(GuessUnit::Choice) => "choices",
        Some(GuessUnit::Placement) => "placements",
        Some(GuessUnit::Decision) => "decisions",
        Some(GuessUnit::Mixed) => "choices and decisions",
        Some(GuessUnit::Swap) => "swaps",
        _ => "in its own way",
    }
}

fn ratio_cells((ratio, verdict): (Estimate, Verdict)) -> [String; 3] {
    [signed(ratio.bounded(), factor), interval(&ratio), verdict.words_for_guesses().into()]
}

pub(crate) fn guess_ratios(race: &Race) -> Table {
    let all = || {
        race.speedups.iter().filter_map(|(pair, it)| Some((pair, &it.overlap, it.overlap.guesses?)))
    };
    let bounds = note_on_bounds(all().map(|(.., (ratio, _))| ratio.bound), RATIO_BOUNDS);
    let notes = format!(
        "The second solver's total guesses over the first's, on the grids that both attempted. \
         The verdict says whether the first made fewer. A pair is left out if either made none. \
         {ABOUT_GUESSES}{bounds}"
    );
    let rows = all().map(|(&(first, second), overlap, judged)| {
        let cells = once(grouped(overlap.puzzles)).chain(ratio_cells(judged));
        let second = row_of(race.entries[second].label(), cells);
        once(Cell::solver(race.entries[first].label())).chain(second).collect()
    });
    Table::new("guess_ratios", &on("Paired guesses", race), &notes)
        .columns(Text, &["Solver", "Against"])
        .columns(Number, &["Puzzles", "Ratio", "95% interval"])
        .columns(Text, &["Verdict"])
        .rows(rows)
}

pub(crate) fn guess_changes(changes: &[Change]) -> Table {
    let all = || changes.iter().filter_map(|it| Some((it, it.guesses.filter(|_| it.is_headline)?)));
    let bounds = note_on_bounds(all().map(|(_, (ratio, _))| ratio.bound), RATIO_BOUNDS);
    let notes =
        format!("The ratio is the baseline's over today's, on the grids that both have.{bounds}");
    let rows = all().map(|(change, judged)| {
        let means = change.mean_guesses.map(|mean| or_dash(mean.map(|it| signed(it, number))));
        let cells = row_of(change.label(), means.into_iter().chain(ratio_cells(judged)));
        once(Cell::new(&change.dataset)).chain(cells).collect()
    });
    Table::new("guess_changes", "Mean guesses in the baseline and now", &notes)
        .columns(Text, &["Dataset", "Solver"])
        .columns(Number, &["Baseline", "Now", "Ratio", "95% interval"])
        .columns(Text, &["Verdict"])
        .rows(rows)
}
