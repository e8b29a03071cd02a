//! What a caller lends to its jobs.

mod cancel;
mod context;
mod progress;

use std::{num::NonZeroUsize, sync::Arc};

pub use cancel::Canceller;
pub(crate) use context::Context;
pub(crate) use progress::Progress;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// The threads that jobs run on. One runner serves any number of jobs, also after one has failed.
#[derive(Debug)]
pub struct Runner {
    pool: Arc<ThreadPool>,
    canceller: Canceller,
    shows_progress: bool,
}

impl Runner {
    pub(crate) const MAX_THREADS: usize = 1024;

    /// Starts `threads` workers, or one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Self, Error> {
        let threads = threads.map_or_else(cores, NonZeroUsize::get);
        let refuse = |cause| Error::Refused(format!("cannot start {threads} threads: {cause}"));
        if threads > Self::MAX_THREADS {
            return Err(refuse(format!("the most is {}", Self::MAX_THREADS)));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = Arc::new(pool.map_err(|cause| refuse(cause.to_string()))?);
        Ok(Self { pool, canceller: Canceller::new(), shows_progress: false })
    }

    /// Draws a progress bar on standard error, if that is a terminal.
    #[must_use]
    pub fn with_progress(self) -> Self {
        Self { shows_progress: true, ..self }
    }

    /// A handle with which another thread can stop this runner's jobs.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    pub(crate) fn context(&self) -> Context {
        Context {
            pool: Arc::clone(&self.pool),
            cancel: self.canceller.new_flag(),
            progress: Progress::new(self.shows_progress),
        }
    }
}

/// The hardware threads open to this process.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
