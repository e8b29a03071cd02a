//! Scatter plots of sampled rows, one panel for each solver.

use ninefold_results::Timing;

use super::figure::{Figure, titled};
use crate::{
    analysis::{Entry, Race, shared},
    study::Observation,
    svg::{Axis, Canvas, Palette, Panels, Plot, Stroke, Title, Unit},
    words::remark,
};

const MOST_DOTS: usize = 400;

/// The dots of one solver's panel.
struct Cloud<'a> {
    entry: &'a Entry,
    dots: Vec<Dot>,
}

struct Dot {
    key: u64,
    x: f64,
    y: f64,
    is_finished: bool,
}

impl<'a> Cloud<'a> {
    fn new(entry: &'a Entry, dots: impl Iterator<Item = Dot>) -> Option<Self> {
        let mut dots: Vec<_> = dots.collect();
        dots.sort_by_key(|dot| dot.key);
        dots.truncate(MOST_DOTS);
        dots.shrink_to_fit();
        (!dots.is_empty()).then_some(Self { entry, dots })
    }
}

fn timing(entry: &Entry) -> Timing {
    entry.series.main_times().0
}

pub(crate) fn guesses(race: &Race, palette: &Palette) -> Option<Figure> {
    let cloud = |entry| {
        let kind = timing(entry);
        let rows = entry.series.sample().filter(|row| row.timing == kind && row.has_guesses);
        let dots = rows.map(|row| {
            let (x, y) = (row.guesses as f64, row.time_ns as f64);
            Dot { key: row.key, x, y, is_finished: row.is_finished }
        });
        Cloud::new(entry, dots).filter(|cloud| cloud.dots.iter().any(|dot| dot.x > 0.0))
    };
    let clouds: Vec<_> = race.entries.iter().filter_map(cloud).collect();
    clouds.first()?;
    let mut canvas = titled("Time against guesses", race);
    canvas.heading("time per puzzle (log scale)");
    let axes = clouds.iter().map(|Cloud { dots, .. }| {
        let guesses = Axis::log(Unit::CountFromZero, dots.iter().map(|dot| dot.x));
        [guesses, Axis::log(Unit::Nanoseconds, dots.iter().map(|dot| dot.y))]
    });
    let plots = Panels::apart(&mut canvas, &titles(&clouds, palette), &axes.collect::<Vec<_>>());
    draw(&mut canvas, &plots, &clouds, palette);
    canvas.axis_title("guesses (log scale)");
    let guide = [
        "A straight rising band means that guesses explain the time. Solvers count guesses in \
         different ways, so each panel has its own axes.",
        remark(clouds.len() < race.entries.len(), "A solver with no guess to show has none."),
        &about_dots(&clouds),
    ];
    Some(Figure::new("guesses", canvas, &guide))
}

/// Every solver against the fastest that was timed one puzzle at a time.
pub(crate) fn duels(race: &Race, palette: &Palette) -> Option<Figure> {
    let measured = race.ranked().iter().find(|entry| timing(entry) == Timing::Measured);
    let reference = measured.or(race.ranked().first())?;
    let cloud = |entry| {
        let kinds = (timing(reference), timing(entry));
        let pairs = shared(&reference.series, &entry.series);
        let dot = |(x, y): (&Observation, &Observation)| {
            let is_finished = x.is_finished && y.is_finished;
            Dot { key: x.key, x: x.time_ns as f64, y: y.time_ns as f64, is_finished }
        };
        Cloud::new(entry, pairs.filter(|(x, y)| (x.timing, y.timing) == kinds).map(dot))
    };
    let others = race.entries.iter().filter(|entry| entry.name() != reference.name());
    let clouds: Vec<_> = others.filter_map(cloud).collect();
    clouds.first()?;
    let mut canvas = titled("Solver against solver", race);
    canvas.heading("the named solver's time (log scale)");
    let x = Axis::log(Unit::Nanoseconds, dots(&clouds).map(|dot| dot.x));
    let y = Axis::log(Unit::Nanoseconds, dots(&clouds).flat_map(|dot| [dot.x, dot.y]));
    let plots = Panels::alike(&mut canvas, &titles(&clouds, palette), [x, y]);
    draw(&mut canvas, &plots, &clouds, palette);
    let (name, kind) = (reference.name(), timing(reference));
    let is_alike = |cloud: &Cloud| timing(cloud.entry) == kind;
    for (plot, _) in plots.iter().zip(&clouds).filter(|(_, cloud)| is_alike(cloud)) {
        canvas.explain(&format!("Above the dashed line of equal times, {name} was faster."));
        canvas.line(&plot.diagonal(), Stroke::GUIDE);
    }
    canvas.axis_title(&format!("{kind} time of {name} on the same grid (log scale)"));
    let guide = [
        "A narrow cloud means that the two solvers find the same puzzles hard.",
        remark(
            !clouds.iter().all(is_alike),
            "An amortised time is not a wait for one answer, so its panel has no line of equal times.",
        ),
        &about_dots(&clouds),
    ];
    Some(Figure::new("duels", canvas, &guide))
}

fn dots<'a>(clouds: &'a [Cloud]) -> impl Iterator<Item = &'a Dot> {
    clouds.iter().flat_map(|cloud| &cloud.dots)
}

fn about_dots(clouds: &[Cloud]) -> String {
    let is_sampled = clouds.iter().any(|cloud| cloud.dots.len() == MOST_DOTS);
    let sample = format!(", from a sample of at most {MOST_DOTS} a panel");
    format!("Each dot is one attempt{}.", remark(is_sampled, &sample))
}

fn titles<'a>(clouds: &'a [Cloud], palette: &Palette) -> Vec<Title<'a>> {
    let titles = clouds.iter().map(|Cloud { entry, .. }| {
        let remarks = (timing(entry) == Timing::Amortised).then(|| "amortised".into());
        (entry.label(), palette.style(entry.name()), Vec::from_iter(remarks))
    });
    titles.collect()
}

fn draw(canvas: &mut Canvas, plots: &[Plot], clouds: &[Cloud], palette: &Palette) {
    for (plot, cloud) in plots.iter().zip(clouds) {
        let points = |is_finished| -> Vec<_> {
            let dots = cloud.dots.iter().filter(|dot| dot.is_finished == is_finished);
            dots.map(|dot| plot.point(dot.x, dot.y)).collect()
        };
        canvas.dots(&points(true), palette.style(cloud.entry.name()).colour);
        canvas.crosses(&points(false), "A cross is a time-out or a wrong answer.");
    }
}
