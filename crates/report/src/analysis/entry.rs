//! One solver in the race on one dataset.

use super::throughput::{Rate, Throughput};
use crate::{label::Label, study::Series};

/// A smaller gap between the shares that two solvers finished decides nothing.
const LEAST_GAP_IN_SHARES: f64 = 0.05;

pub(crate) struct Entry {
    pub(crate) series: Series,
    pub(crate) throughput: Throughput,
    /// Whether its times may include waits for a processor.
    pub(super) was_busy: bool,
    /// Whether it stands below a solver with a lower rate, which finished clearly more.
    pub(crate) is_demoted: bool,
}

impl Entry {
    pub(crate) fn name(&self) -> &str {
        &self.series.name
    }

    pub(crate) fn label(&self) -> Label<'_> {
        let mark = self.series.mark().or(self.is_demoted.then_some("finished fewer"));
        Label { name: self.name(), mark }
    }

    pub(crate) fn rate(&self) -> &Rate {
        self.throughput.headline()
    }

    pub(crate) fn is_ranked(&self) -> bool {
        self.series.finished() > 0 && self.series.fault.is_none()
    }

    pub(super) fn is_program(&self) -> bool {
        self.series.process().is_some()
    }

    pub(super) fn finishes_more_than(&self, other: &Self) -> bool {
        self.series.finished_share() - other.series.finished_share() > LEAST_GAP_IN_SHARES
    }

    /// Whether it finishes more by a gap that chance does not explain: Agresti and Caffo's 95%
    /// interval excludes 0. Further rounds meet the same puzzles, and so add no evidence.
    pub(super) fn finishes_clearly_more_than(&self, other: &Self) -> bool {
        let [(ours, our_variance), (theirs, their_variance)] = [self, other].map(|entry| {
            let puzzles = entry.series.puzzles() as f64;
            let share = (entry.series.finished_share() * puzzles + 1.0) / (puzzles + 2.0);
            (share, share * (1.0 - share) / (puzzles + 2.0))
        });
        self.finishes_more_than(other)
            && ours - theirs > 1.96 * (our_variance + their_variance).sqrt()
    }
}
