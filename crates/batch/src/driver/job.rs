//! What a job tells the driver, and what it is given.

use ninefold_core::SolverSpec;
use ninefold_formats::Record;
use ninefold_results::{Measurement, Name, TaskRecord, Verdict};

use super::{problems::Problems, run_summary::RunSummary, source::Source, sources::Batch};
use crate::solving::fastest;

/// Lanes idle at the end of every piece, so a batched solver needs many puzzles for each lane.
pub(super) const LEAST_BATCH: usize = 256;

/// What a command makes of a record.
pub(crate) trait Job: Sync {
    /// What it finds in a record before the puzzle is solved.
    type Look: Default;
    type Row<'a>;

    /// With whether the puzzle needs solving.
    #[inline]
    fn look(&self, _: Item<'_>) -> (Self::Look, bool) {
        (Self::Look::default(), true)
    }

    /// `checked` is `None` for a puzzle that was not solved. The row is `None` once the job is
    /// cancelled.
    fn row<'a>(
        &self,
        item: Item<'a>,
        look: Self::Look,
        checked: Option<Checked<'a>>,
    ) -> Option<Self::Row<'a>>;
}

/// How a job's records are dealt out and solved.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) solver: SolverSpec,
    pub(crate) task: TaskRecord,
    /// The most records that are solved before their rows are made: enough to fill the vector
    /// lanes, and few enough that other threads can still take over slow ones.
    pub(crate) handful: usize,
    /// The rows for each record.
    pub(crate) copies: usize,
    pub(crate) shard: Option<ninefold_results::Shard>,
}

/// Settles whether each puzzle has one solution.
impl Default for Settings {
    fn default() -> Self {
        Self { solver: fastest(), task: TaskRecord::AMPLE, handful: 256, copies: 1, shard: None }
    }
}

/// A record that is to have a row.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub(crate) batch: &'a Batch,
    pub(crate) record: Record<'a>,
    /// The rows before it in the whole job. The threads have no bearing on it.
    pub(crate) ordinal: u64,
}

impl<'a> Item<'a> {
    #[inline]
    pub(crate) fn source(self) -> &'a Source {
        &self.batch.source
    }
}

/// A solver's answer, and the independent check's verdict on it.
pub(crate) struct Checked<'a> {
    pub(crate) solver: &'a Name,
    /// The solver's position among the job's.
    pub(crate) place: usize,
    pub(crate) verdict: Verdict,
    /// `None` for a malformed record.
    pub(crate) measurement: Option<Measurement<'a>>,
}

/// Where a worker puts what it makes of consecutive rows.
pub(crate) struct Part<'a, T> {
    /// What goes to the output as it is.
    pub(crate) bytes: &'a mut Vec<u8>,
    /// Their counts, or the rows themselves.
    pub(crate) gathered: T,
    pub(super) problems: Problems,
}

impl<T> Part<'_, T> {
    /// Names the record in the summary, if there is a cause.
    #[inline]
    pub(crate) fn note(&mut self, item: Item<'_>, cause: Option<&str>) {
        if let Some(cause) = cause {
            self.problems.add(|| item.source().place(item.record.line()), cause);
        }
    }
}

/// A [`Part`] whose turn has come.
pub(crate) struct Piece<'a, T> {
    pub(crate) batch: &'a Batch,
    /// The position in the batch of its first record.
    pub(crate) first: usize,
    pub(crate) bytes: &'a [u8],
    pub(crate) gathered: T,
    pub(crate) run_summary: &'a mut RunSummary,
}
