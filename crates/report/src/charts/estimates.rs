//! Figures of estimates with their intervals.

use super::{
    figure::{Figure, titled},
    intervals::{Estimates, draw},
};
use crate::{
    analysis::{Change, Race, Verdict},
    label::Label,
    prose::phrases::ABOUT_GUESSES,
    stats::{FEW_PUZZLES, NOISE_FLOOR},
    svg::{Canvas, Palette, Unit},
};

pub(crate) fn speedups(race: &Race, palette: &Palette) -> Option<Figure> {
    let leader = race.ranked().first()?.name();
    let against_leader = race.speedups.range((0, 0)..(1, 0));
    let rows = against_leader.filter_map(|(&(_, other), (speedup, _))| {
        let hidden = (speedup.verdict == Verdict::Hidden).then(|| speedup.verdict.words());
        let label = race.entries[other].label();
        Some((Label { mark: label.mark.or(hidden), ..label }, speedup.shown()?, speedup.is_rough))
    });
    let groups = [(None, Some(rows.collect::<Vec<_>>()).filter(|rows| !rows.is_empty())?)];
    let mut canvas = titled("Speed-ups", race);
    let noise = draw_ratios(&mut canvas, &groups, palette);
    canvas.axis_title(&format!("how many times as fast {leader} is (log scale)"));
    let guide = format!("The rate of {leader} over each other solver's.");
    Some(Figure::new("speedups", canvas, &[&guide, &noise]))
}

/// Against the solver that guessed least, of those whose guesses compare with another's.
pub(crate) fn guess_ratios(race: &Race, palette: &Palette) -> Option<Figure> {
    let mean = |place: usize| race.entries[place].series.mean_guesses().map_or(0.0, |it| it.value);
    let compared = race.speedups.iter().filter(|(_, it)| it.1.guesses.is_some());
    let guessing = compared.flat_map(|(&(a, b), _)| [a, b]).filter(|&it| it < race.ranked().len());
    let least = guessing.min_by(|&a, &b| mean(a).total_cmp(&mean(b)))?;
    let rows = (0..race.entries.len()).filter_map(|other| {
        let overlap = &race.speedups.get(&(least.min(other), least.max(other)))?.1;
        let ratio = overlap.guesses?.0;
        let ratio = if least < other { ratio } else { ratio.inverse() };
        Some((race.entries[other].label(), ratio, overlap.puzzles < FEW_PUZZLES))
    });
    let mut rows = Some(Vec::from_iter(rows)).filter(|rows| !rows.is_empty())?;
    rows.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let (groups, name) = ([(None, rows)], race.entries[least].name());
    let mut canvas = titled("Paired guesses", race);
    let noise = draw_ratios(&mut canvas, &groups, palette);
    canvas.axis_title(&format!("guesses, as a multiple of those of {name} (log scale)"));
    let guide =
        format!("The guesses of each over those of {name}, on the puzzles that both tried.");
    Some(Figure::new("guess_ratios", canvas, &[&guide, ABOUT_GUESSES, &noise]))
}

pub(crate) fn changes(changes: &[Change], palette: &Palette) -> Option<Figure> {
    let headlines: Vec<_> = changes.iter().filter(|change| change.is_headline).collect();
    let groups: Vec<Estimates> = (headlines.chunk_by(|a, b| a.dataset == b.dataset))
        .map(|group| {
            let rows = group.iter().map(|change| (change.label(), change.ratio, change.is_rough));
            (Some(group[0].dataset.clone()), rows.collect())
        })
        .collect();
    groups.first()?;
    let mut canvas = Canvas::new("Change since the baseline");
    let noise = draw_ratios(&mut canvas, &groups, palette);
    canvas.axis_title("speed now against the baseline's (log scale)");
    let guide = "Right of 1× is faster than the baseline. The runs did not take turns, so a machine \
                 that was slower throughout one of them also shows as a change.";
    Some(Figure::new("changes", canvas, &[guide, &noise]))
}

/// Draws ratios around 1×, and returns the caption's sentence on which of them show no gap.
fn draw_ratios(canvas: &mut Canvas, groups: &[Estimates], palette: &Palette) -> String {
    let band = [1.0 / NOISE_FLOOR, NOISE_FLOOR];
    let mut landmark = "the dashed line at 1×";
    draw(canvas, groups, (Unit::Factor, &band), palette, |forest, canvas| {
        if forest.band(canvas, band[0], band[1]) {
            landmark = "the grey band, 5% either side of 1×,";
        }
        forest.guide(canvas, 1.0);
    });
    format!("A line that touches {landmark} shows no clear gap.")
}
