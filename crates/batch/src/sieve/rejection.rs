//! The records that go for a fault of their own, whatever the other records are.

use crate::{input::Record, results::Status};

pub(crate) struct Rejection {
    /// The word in the `reason` column.
    pub(crate) reason: &'static str,
    pub(crate) cause: String,
    /// Whether the record got no verdict, so that the user is warned.
    pub(crate) is_problem: bool,
}

impl Rejection {
    pub(crate) fn of(status: Status, cause: impl Into<String>) -> Self {
        Self { reason: status.name(), cause: cause.into(), is_problem: !status.is_verdict() }
    }
}

pub(crate) trait Inspector: Sync {
    /// What one thread keeps between inspections.
    type Tools;

    fn tools(&self) -> Self::Tools;

    /// For each of a source's records, why it must go, if it must; malformed ones go anyway.
    /// `None` if the job was cancelled.
    fn inspect(
        &self,
        tools: &mut Self::Tools,
        source: usize,
        records: &[Record<'_>],
    ) -> Option<Vec<Option<Rejection>>>;

    /// Ended lines for the summary.
    fn description(&self) -> String;
}

pub(crate) struct NoInspection;

impl Inspector for NoInspection {
    type Tools = ();

    fn tools(&self) {}

    fn inspect(
        &self,
        (): &mut (),
        _: usize,
        records: &[Record<'_>],
    ) -> Option<Vec<Option<Rejection>>> {
        Some(records.iter().map(|_| None).collect())
    }

    fn description(&self) -> String {
        String::new()
    }
}
