//! One solver against another.

use super::{entry::Entry, overlap::Overlap, startup, verdict::Verdict};
use crate::stats::Estimate;

pub(crate) struct Speedup {
    /// How many times as fast the first is: its rate over the second's.
    pub(crate) estimate: Estimate,
    /// Every sentence and table takes its verdict from here.
    pub(crate) verdict: Verdict,
    /// Whether the first ranks above the second.
    pub(crate) is_ahead: bool,
    /// Whether either rate rests on few puzzles.
    pub(crate) is_rough: bool,
    pub(crate) overlap: Overlap,
}

impl Speedup {
    pub(super) fn of(ours: &Entry, theirs: &Entry) -> Self {
        let (estimate, verdict) = judge(ours, theirs);
        let is_rough = ours.series.is_rough() || theirs.series.is_rough();
        let is_ahead = match verdict {
            Verdict::Faster | Verdict::FinishedMore => true,
            // The times of all programs include a start-up, so they can be ranked among themselves.
            Verdict::Hidden if ours.is_program() && theirs.is_program() => {
                Verdict::of(&estimate, false) == Verdict::Faster && !theirs.finishes_more_than(ours)
            }
            _ => false,
        };
        Self {
            estimate,
            verdict,
            is_ahead,
            is_rough,
            overlap: Overlap::of(&ours.series, &theirs.series),
        }
    }

    /// The ratio, unless it comes from one solver giving up on many puzzles.
    pub(crate) fn shown(&self) -> Option<&Estimate> {
        let is_speed = !matches!(self.verdict, Verdict::FinishedMore | Verdict::FinishedFewer);
        is_speed.then_some(&self.estimate)
    }
}

pub(super) fn judge(ours: &Entry, theirs: &Entry) -> (Estimate, Verdict) {
    let estimate = ours.throughput.over(&theirs.throughput);
    let is_firm = [ours, theirs].iter().all(|it| !it.series.is_rough() && !it.was_busy);
    let by_speed = match Verdict::of(&estimate, is_firm) {
        verdict if startup::hides(verdict, &estimate, [ours, theirs]) => Verdict::Hidden,
        // A solver that gives up on more puzzles is never called faster.
        Verdict::Faster if theirs.finishes_more_than(ours) => Verdict::Inconclusive,
        Verdict::Slower if ours.finishes_more_than(theirs) => Verdict::Inconclusive,
        verdict => verdict,
    };
    let verdict = match by_speed {
        Verdict::Faster | Verdict::Slower => by_speed,
        _ if ours.finishes_clearly_more_than(theirs) => Verdict::FinishedMore,
        _ if theirs.finishes_clearly_more_than(ours) => Verdict::FinishedFewer,
        _ => by_speed,
    };
    (estimate, verdict)
}
