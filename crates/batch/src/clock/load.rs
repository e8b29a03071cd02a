//! Measures how busy the machine is, by running a busy loop.
//!
//! The waits of a solver in another process do not show that, because it also waits for Ninefold's
//! own threads.

use std::{thread, time::Duration};

use ninefold_results::cores;

use super::{elapsed::Elapsed, placement::Placement, thread::ThreadClock};

/// A scheduler favours a thread that has just woken, so a shorter loop would not notice other programs.
const LENGTH: Duration = Duration::from_millis(100);

/// Runs a busy loop on `threads` threads, and returns the share of their time that other programs took.
pub(crate) fn probe_load(threads: usize) -> f64 {
    let (threads, placement) = (threads.min(cores()), Placement::default());
    let busy_loop = || {
        placement.take_a_core();
        let start = ThreadClock::BuiltIn.start();
        while start.at.elapsed() < LENGTH {}
        ThreadClock::BuiltIn.since(&start)
    };
    let mut total = Elapsed::default();
    thread::scope(|scope| {
        let loops =
            (0..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, busy_loop).ok());
        Vec::from_iter(loops)
            .into_iter()
            .filter_map(|it| it.join().ok())
            .for_each(|it| total += it);
    });
    total.busy_share(threads, threads)
}
