//! Ctrl-C, SIGTERM and the limit on a file's size.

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
#[cfg(unix)]
static BY_CTRL_C: AtomicBool = AtomicBool::new(false);

pub(crate) fn was_signalled() -> bool {
    SIGNALLED.load(SeqCst)
}

/// Ends the process by SIGINT, if that came. A shell stops its loop only for a command that died so,
/// and shows its exit code as 130.
pub(crate) fn die_if_by_ctrl_c() {
    #[cfg(unix)]
    if BY_CTRL_C.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(libc::SIGINT);
    }
}

fn stop(canceller: &Canceller) {
    SIGNALLED.store(true, SeqCst);
    canceller.cancel();
    thread::sleep(GRACE);
    die_if_by_ctrl_c();
    process::exit(INTERRUPTED.into());
}

/// SIGHUP is left alone, so that `nohup` works. Without a handler a signal still ends the run.
#[cfg(unix)]
pub(crate) fn cancel_on_signal(canceller: Canceller) {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
    };

    if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().filter(is_heeded)) {
        thread::spawn(move || {
            BY_CTRL_C.store(signals.forever().next() == Some(SIGINT), SeqCst);
            stop(&canceller);
        });
    }
}

#[cfg(not(unix))]
pub(crate) fn cancel_on_signal(canceller: Canceller) {
    let _ = ctrlc::set_handler(move || stop(&canceller));
}

/// Makes a write past `ulimit -f` fail as on a full disk. The signal is caught and not ignored,
/// because a child process inherits "ignore" but no handler.
#[cfg(unix)]
pub(crate) fn survive_file_size_limit() {
    if is_heeded(&libc::SIGXFSZ) {
        let unread = std::sync::Arc::new(AtomicBool::new(false));
        let _ = signal_hook::flag::register(libc::SIGXFSZ, unread);
    }
}

/// Whoever started us with a signal ignored, as a script does its background jobs, meant it.
#[cfg(unix)]
#[expect(unsafe_code, reason = "signal-hook, rustix and nix have no safe call that asks")]
fn is_heeded(signal: &libc::c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(*signal, std::ptr::null(), &mut current);
        current.sa_sigaction != libc::SIG_IGN
    }
}
