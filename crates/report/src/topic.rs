//! What ties a caveat to the figures and tables that it touches.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    /// Every figure and table has this one.
    Everything,
    Baseline,
    /// A number that unfinished puzzles have made a bound.
    Unfinished,
    /// Solvers side by side that did not try the same puzzles.
    Uneven,
    /// A number from few puzzles.
    Rough,
    Interval,
}

pub(crate) type Topics = BTreeSet<Topic>;
