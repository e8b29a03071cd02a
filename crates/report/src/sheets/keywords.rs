//! The keywords of the CSV files. Users' scripts match them, so they never change.

use crate::{
    analysis::{Basis, Verdict},
    stats::Bound,
    study::Fault,
};

pub(super) fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Passes => "passes",
        Basis::RowTimes => "row_times",
        Basis::WallClock => "wall_clock",
    }
}

pub(super) fn bound(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtLeast => "at_least",
        Bound::AtMost => "at_most",
        Bound::Capped => "capped",
    }
}

pub(super) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Faster => "faster",
        Verdict::Slower => "slower",
        Verdict::NoDifferent => "no_different",
        Verdict::Inconclusive => "inconclusive",
        Verdict::FinishedMore => "finished_more",
        Verdict::FinishedFewer => "finished_fewer",
        Verdict::Hidden => "hidden_by_startup",
    }
}

pub(super) fn guess_verdict(of_guesses: Verdict) -> &'static str {
    match of_guesses {
        Verdict::Faster => "fewer",
        Verdict::Slower => "more",
        other => verdict(other),
    }
}

pub(super) fn fault(fault: Fault) -> &'static str {
    match fault {
        Fault::Wrong => "wrong",
        Fault::Disputed => "disputed",
    }
}
