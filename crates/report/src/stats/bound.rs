//! Figures that a time-out has turned into bounds.

/// How a figure relates to the one that a run without limits would have given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both sides of a ratio were cut short, so it holds only for that time-out.
    Capped,
}

impl Bound {
    pub(crate) fn of_time(is_cut_short: bool) -> Self {
        Self::of_ratio(is_cut_short, false)
    }

    pub(crate) fn of_ratio(numerator_too_small: bool, denominator_too_small: bool) -> Self {
        match (numerator_too_small, denominator_too_small) {
            (false, false) => Self::Exact,
            (true, false) => Self::AtLeast,
            (false, true) => Self::AtMost,
            (true, true) => Self::Capped,
        }
    }
}

/// A figure that may be only a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounded {
    pub(crate) value: f64,
    pub(crate) bound: Bound,
}
