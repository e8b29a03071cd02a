//! Ctrl-C and SIGTERM.

use std::{
    process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread,
    time::Duration,
};

use ninefold_batch::Canceller;

/// The exit code after a signal.
pub(crate) const INTERRUPTED: u8 = 130;

/// How long a job has to stop by itself. One that is stuck, say on a pipe that nobody reads, is
/// then ended; its manifest has said "unfinished" from the start.
const GRACE: Duration = Duration::from_millis(800);

static SIGNALLED: AtomicBool = AtomicBool::new(false);

pub(crate) fn was_signalled() -> bool {
    SIGNALLED.load(SeqCst)
}

fn stop(canceller: &Canceller) {
    SIGNALLED.store(true, SeqCst);
    canceller.cancel();
    thread::sleep(GRACE);
    process::exit(INTERRUPTED.into());
}

/// SIGHUP is left alone, so that `nohup` works. Without a handler a signal still ends the run.
#[cfg(unix)]
pub(crate) fn cancel_on_signal(canceller: Canceller) {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
    };

    if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) {
        thread::spawn(move || signals.forever().for_each(|_| stop(&canceller)));
    }
}

#[cfg(not(unix))]
pub(crate) fn cancel_on_signal(canceller: Canceller) {
    let _ = ctrlc::set_handler(move || stop(&canceller));
}
