//! Work that a writer leaves to whichever thread is free.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

type Job = Box<dyn FnOnce() + Send>;

/// The row groups of a file that are full and wait to be encoded. Its clones share them.
#[derive(Clone, Default)]
pub struct Backlog(Arc<Mutex<VecDeque<Job>>>);

impl Backlog {
    /// Encodes every row group that no other thread has taken.
    pub fn encode(&self) {
        std::iter::from_fn(|| lock(&self.0).pop_front()).for_each(|job| job());
    }

    /// If an earlier job still waits, no thread is helping, so the caller does that one.
    pub(crate) fn push(&self, job: impl FnOnce() + Send + 'static) {
        self.encode();
        lock(&self.0).push_back(Box::new(job));
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
