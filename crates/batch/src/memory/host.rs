//! Which threads a call runs on. Starting them takes longer than most small calls do, so those begin on
//! the calling thread, and hand over what is left only if they turn out to be slow.
//!
//! Every call starts threads of its own: those of a pool would be missing in a forked worker.

use std::{
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::{
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{Error, Runner, driver::Threads, runner::Context};

/// How long an interruption may go unseen.
const PATIENCE: Duration = Duration::from_millis(50);
/// How long the calling thread works on rows that others could share.
const TIME_ALONE: Duration = Duration::from_millis(2);

/// What the calling program lends to a job.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// `None` means one for each core.
    pub threads: Option<NonZeroUsize>,
    /// It is asked now and then, on the calling thread. If it returns true, the job fails.
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

impl Host<'_> {
    /// Runs a job of so many rows, at first on the calling thread if those are `few` at most. If that is
    /// stopped, the job is called again, and must go on after the rows that it has made.
    #[inline]
    pub(super) fn run(
        self,
        (rows, few): (usize, usize),
        mut job: impl FnMut(Threads<'_>) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        if rows <= few {
            let can_share = rows > 1 && self.threads != Some(NonZeroUsize::MIN);
            let (began, looks) = (Instant::now(), AtomicU32::new(1));
            let has_stopped = AtomicBool::new(false);
            let must_stop = || match began.elapsed() {
                elapsed if can_share => elapsed > TIME_ALONE,
                elapsed if elapsed < PATIENCE * looks.load(Relaxed) => false,
                _ => {
                    looks.fetch_add(1, Relaxed);
                    (self.is_interrupted)()
                }
            };
            let has_enough = || {
                has_stopped.store(has_stopped.load(Relaxed) || must_stop(), Relaxed);
                has_stopped.load(Relaxed)
            };
            job(Threads::Caller(&has_enough))?;
            if !has_stopped.into_inner() {
                return Ok(());
            } else if !can_share {
                return Err(interrupted());
            }
        }
        self.on_pool(|context| job(Threads::Pool(context)))
    }

    /// Does `job` on new threads, while this one looks out for an interruption.
    pub(super) fn on_pool<T: Send>(
        self,
        job: impl FnOnce(&Context) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let runner = &Runner::new(self.threads)?;
        thread::scope(|scope| {
            let (is_running, has_ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _is_running = is_running;
                job(&runner.context())
            });
            while has_ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                if (self.is_interrupted)() {
                    runner.canceller().cancel();
                    return Err(interrupted());
                }
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    }
}

fn interrupted() -> Error {
    Error::refused("the call was interrupted")
}
