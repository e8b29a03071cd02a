//! Ctrl-C and SIGTERM.

use std::{
    process,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use crate::exit::INTERRUPTED;

/// How long a job has to stop by itself. One that is stuck, say on a pipe that nobody reads, is
/// then ended; its manifest has said "unfinished" from the start.
const GRACE: Duration = Duration::from_millis(800);

static CANCEL: AtomicBool = AtomicBool::new(false);
static SIGNALLED: AtomicBool = AtomicBool::new(false);

/// The flag that a signal sets from now on.
pub(crate) fn cancel_flag() -> &'static AtomicBool {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(listen);
    &CANCEL
}

pub(crate) fn was_signalled() -> bool {
    SIGNALLED.load(SeqCst)
}

fn stop() {
    SIGNALLED.store(true, SeqCst);
    CANCEL.store(true, SeqCst);
    thread::sleep(GRACE);
    process::exit(INTERRUPTED.into());
}

/// SIGHUP is left alone, so that `nohup` works. Without a handler a signal still ends the run.
#[cfg(unix)]
fn listen() {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
    };

    if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) {
        thread::spawn(move || signals.forever().for_each(|_| stop()));
    }
}

#[cfg(not(unix))]
fn listen() {
    let _ = ctrlc::set_handler(stop);
}
