//! One colour, marker and dash for each solver, the same in every figure.

use maud::{Markup, html};
use ninefold_core::SolverSpec;

use crate::label::Label;

/// From the colour-blind-safe schemes of Okabe and Ito (the first six) and of Paul Tol (muted).
const COLOURS: [&str; 12] = [
    "#d55e00", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#0072b2", "#332288", "#882255",
    "#999933", "#555555", "#44aa99", "#117733",
];

/// Outlines around the origin. Their number shares no factor with that of the colours or the
/// dashes, so 132 solvers all look different.
const MARKERS: [&str; 11] = [
    "m-3.4 -3.4h6.8v6.8h-6.8z",
    "m0 -4.8l4.6 8h-9.2z",
    "m0 -4.8l4.8 4.8l-4.8 4.8l-4.8 -4.8z",
    "m0 4.8l4.6 -8h-9.2z",
    "m-1.5 -4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
    "m0 -5.2l1.6 3.2l3.5 .5l-2.5 2.5l.6 3.5l-3.2 -1.7l-3.2 1.7l.6 -3.5l-2.5 -2.5l3.5 -.5z",
    "m-3.9 0a3.9 3.9 0 1 0 7.8 0a3.9 3.9 0 1 0 -7.8 0z",
    "m-4.8 0l8 -4.6v9.2z",
    "m-4.2 -4.2h8.4l-8.4 8.4h8.4z",
    "m4.8 0l-8 -4.6v9.2z",
    "m-4.2 -4.2v8.4l8.4 -8.4v8.4z",
];

const DASHES: [Option<&str>; 3] = [None, Some("6 3"), Some("2 2.5")];

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) colour: &'static str,
    pub(super) dash: Option<&'static str>,
    marker: &'static str,
}

impl Style {
    /// A hollow marker stands for a bound.
    pub(super) fn marker(&self, (x, y): (f64, f64), is_hollow: bool) -> Markup {
        let fill = if is_hollow { "#fff" } else { self.colour };
        html! {
            path d=(format!("M{x:.1} {y:.1}{}", self.marker)) fill=(fill) stroke=(self.colour) {}
        }
    }

    /// The marker alone, to stand before a name in a table.
    pub(crate) fn key(&self) -> Markup {
        html! {
            svg.key viewBox="0 0 12 12" aria-hidden="true" { (self.marker((6.0, 6.0), false)) }
        }
    }
}

/// Built-in solvers have fixed places, so they also look the same from one report to the next.
pub(crate) struct Palette(Vec<String>);

impl Palette {
    pub(crate) fn new(labels: &[Label]) -> Self {
        let mut solvers = Vec::from_iter(labels.iter().map(|it| it.name));
        let mut places: Vec<String> = SolverSpec::built_in().map(|it| it.name().into()).collect();
        solvers.sort_unstable();
        let others = solvers.iter().filter(|&name| !places.iter().any(|place| place == name));
        for other in others.map(|&name| String::from(name)).collect::<Vec<_>>() {
            // The first colours are the easiest to tell apart, so they are reused if their solver is absent.
            let vacant = places.iter().position(|place| !solvers.contains(&place.as_str()));
            match vacant {
                Some(vacant) => places[vacant] = other,
                None => places.push(other),
            }
        }
        Self(places)
    }

    pub(crate) fn style(&self, solver: &str) -> Style {
        let place = self.0.iter().position(|name| name == solver).unwrap_or(self.0.len());
        Style {
            colour: COLOURS[place % COLOURS.len()],
            dash: DASHES[(place + place / COLOURS.len()) % DASHES.len()],
            marker: MARKERS[place % MARKERS.len()],
        }
    }
}
