//! The clocks that time solvers and enforce their time limits.
//!
//! A solver is charged the wall time, less the time for which it was ready to run while other
//! programs had the processor. Time that it spends sleeping, or waiting for its own threads, is
//! charged in full.

mod allowance;
mod elapsed;
mod load;
mod placement;
#[cfg(unix)]
mod schedstat;
mod stopwatch;
mod thread;

use std::time::{Duration, Instant};

pub(crate) use self::{
    allowance::Allowance,
    elapsed::{Elapsed, Usage},
    load::probe_load,
    placement::Placement,
    thread::{ThreadClock, kind},
};
#[cfg(unix)]
pub(crate) use self::{
    schedstat::Schedstat,
    stopwatch::{Counters, Start, Stopwatch},
};

/// Adds the wall time of some work to `total`.
pub(crate) fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
