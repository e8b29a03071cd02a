//! Where a job runs, and what stops it.

use std::sync::atomic::AtomicBool;

use ninefold_core::Task;
use ninefold_results::TaskRecord;

use crate::{runner::Context, solving::task_of};

#[derive(Clone, Copy)]
pub(crate) enum Threads<'a> {
    Pool(&'a Context),
    /// The calling thread alone, which saves a tiny job most of its time. It stops once this returns
    /// true, as it must from then on.
    Caller(&'a (dyn Fn() -> bool + Sync)),
}

impl<'a> Threads<'a> {
    pub(crate) fn task(self, record: &TaskRecord) -> Task<'a> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        match self {
            Self::Pool(context) => task_of(record, &context.cancel),
            Self::Caller(has_enough) => task_of(record, &NEVER).until(has_enough),
        }
    }

    pub(crate) fn is_cancelled(self) -> bool {
        match self {
            Self::Pool(context) => context.is_cancelled(),
            Self::Caller(has_enough) => has_enough(),
        }
    }
}
