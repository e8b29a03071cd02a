use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use rayon::ThreadPool;

use super::progress::Progress;

/// One job's threads, cancel flag and progress bar.
pub(crate) struct Context {
    pub(crate) pool: Arc<ThreadPool>,
    pub(crate) cancel: Arc<AtomicBool>,
    pub(crate) progress: Progress,
}

impl Context {
    pub(crate) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Stops this job's other threads, and no other job.
    pub(crate) fn abandon(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}
