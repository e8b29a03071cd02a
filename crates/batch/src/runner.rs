use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, Ordering},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, progress::Progress};

/// What every job runs on: a pool of threads, a cancel flag and a progress bar.
///
/// A job that fails halfway sets the flag itself, to stop its other threads. While the flag is
/// set, every job ends at once as interrupted; so after an error, go on with a new runner.
#[derive(Debug)]
pub struct Runner {
    pub(crate) pool: ThreadPool,
    pub(crate) cancel: &'static AtomicBool,
    pub(crate) progress: Progress,
}

impl Runner {
    /// The most threads that a runner starts.
    pub const MAX_THREADS: usize = 1024;

    /// Starts `threads` workers, or one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Self, Error> {
        let threads = threads.map_or_else(cores, NonZeroUsize::get);
        let refuse = |cause| Error::Refused(format!("cannot start {threads} threads: {cause}"));
        if threads > Self::MAX_THREADS {
            return Err(refuse(format!("the most is {}", Self::MAX_THREADS)));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| refuse(cause.to_string()))?;
        // One byte for each pool of threads spares every job and solver a lifetime.
        let cancel = Box::leak(Box::default());
        Ok(Self { pool, cancel, progress: Progress::hidden() })
    }

    /// Stops the job in hand after its last whole row once `flag` is set, as by a signal handler.
    #[must_use]
    pub fn with_cancel(self, flag: &'static AtomicBool) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Draws a progress bar on standard error, if that is a terminal.
    #[must_use]
    pub fn with_progress(self) -> Self {
        Self { progress: Progress::on_terminal(), ..self }
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Whether the cancel flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}

/// The hardware threads open to this process.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
