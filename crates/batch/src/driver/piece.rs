//! What a job is given for each record, and where it puts the record's row.

use std::sync::Arc;

use ninefold_formats::Record;
use ninefold_results::{Measurement, Name, Verdict};

use super::{problems::Problems, source::Source, sources::Batch};
use crate::clock::Elapsed;

/// A record that is to have a row.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub(crate) batch: &'a Batch,
    pub(crate) record: Record<'a>,
    /// The number of items before it in the whole job, on any number of threads.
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
    pub(crate) solver_index: usize,
    pub(crate) verdict: Verdict,
    /// `None` for a malformed record.
    pub(crate) measurement: Option<Measurement<'a>>,
}

/// The rows of some consecutive records. One worker fills it, and the sink takes it in input order.
pub(crate) struct Piece<T> {
    pub(crate) batch: Arc<Batch>,
    /// The position in the batch of its first record.
    pub(crate) first: usize,
    /// The rows as text, if the job writes text.
    pub(crate) text: Vec<u8>,
    /// Whatever else the job keeps of the rows, such as their counts.
    pub(crate) data: T,
    pub(crate) problems: Problems,
    pub(super) starts_batch: bool,
    pub(super) rows: u64,
    pub(super) solving: Elapsed,
    pub(super) is_interrupted: bool,
}

impl<T> Piece<T> {
    /// If there is a cause, names the record in the summary and makes the run unclean.
    #[inline]
    pub(crate) fn report_problem(&mut self, item: Item<'_>, cause: Option<&str>) {
        if let Some(cause) = cause {
            self.problems.add(|| item.source().place(item.record.line()), cause);
        }
    }

    /// Ends the piece before the current record, because the job was cancelled while it made the row.
    pub(crate) fn interrupt(&mut self) {
        self.is_interrupted = true;
    }
}
