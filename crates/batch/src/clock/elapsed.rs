//! Works out how much of an interval of wall time is charged to a solver.

use std::{ops::AddAssign, time::Duration};

use ninefold_results::nanoseconds;
use serde::{Deserialize, Serialize};

/// What the system has counted for the threads of a solver.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// The time that the watched threads spent on a processor.
    pub(crate) working: Duration,
    /// The time that they spent waiting for one.
    pub(crate) queued: Duration,
    /// The processor time of its other threads, whose waits are unknown.
    pub(crate) unwatched: Duration,
}

impl Usage {
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            working: self.working.saturating_sub(earlier.working),
            queued: self.queued.saturating_sub(earlier.queued),
            unwatched: self.unwatched.saturating_sub(earlier.unwatched),
        }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.working += more.working;
        self.queued += more.queued;
        self.unwatched += more.unwatched;
    }
}

/// One timed interval of a solver's work, or the sum of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Elapsed {
    pub(crate) wall_ns: u64,
    /// What the solver is charged.
    pub(crate) time_ns: u64,
    /// The part of the wall time in which it waited for a processor.
    pub(crate) queued_ns: u64,
    /// The part in which it was seen neither working nor waiting for a processor. It may have
    /// slept, or waited for threads that were not watched.
    pub(crate) unexplained_ns: u64,
}

impl Elapsed {
    pub(crate) fn new(wall: Duration, Usage { working, queued, unwatched }: Usage) -> Self {
        // A solver's threads also wait for each other, so waits count only up to the time when none worked.
        let idle = wall.saturating_sub(working);
        let queued = queued.min(idle);
        Self {
            wall_ns: nanoseconds(wall),
            time_ns: nanoseconds((wall - queued).max(working + unwatched).min(wall)),
            queued_ns: nanoseconds(queued),
            unexplained_ns: nanoseconds(idle - queued),
        }
    }

    /// An interval that is charged in full.
    #[inline]
    pub(crate) fn uninterrupted(wall: Duration) -> Self {
        let wall_ns = nanoseconds(wall);
        Self { wall_ns, time_ns: wall_ns, ..Self::default() }
    }

    /// Removes the time between the solver's time-out and the moment at which it was stopped.
    pub(crate) fn capped_at(self, timeout: Duration) -> Self {
        let overrun = self.time_ns.saturating_sub(nanoseconds(timeout));
        Self {
            wall_ns: self.wall_ns - overrun,
            time_ns: self.time_ns - overrun,
            unexplained_ns: self.unexplained_ns.saturating_sub(overrun),
            ..self
        }
    }

    /// The wall time that is not charged.
    pub(crate) fn left_out(self) -> Duration {
        Duration::from_nanos(self.wall_ns.saturating_sub(self.time_ns))
    }

    /// Whether a busy machine could have added much to the time without being seen.
    pub(crate) fn may_hide_waits(self) -> bool {
        self.unexplained_ns > self.time_ns / 10
    }

    /// The share of their cores that other programs took, if this is the sum over `threads` threads.
    /// More threads than `cores` wait for each other even on an idle machine.
    pub(crate) fn busy_share(self, threads: usize, cores: usize) -> f64 {
        let running = 1.0 - self.queued_ns as f64 / self.wall_ns.max(1) as f64;
        (1.0 - running * threads as f64 / threads.min(cores) as f64).max(0.0)
    }
}

impl AddAssign for Elapsed {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.wall_ns += more.wall_ns;
        self.time_ns += more.time_ns;
        self.queued_ns += more.queued_ns;
        self.unexplained_ns += more.unexplained_ns;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of 100 ns on the wall clock.
    fn elapsed(working: u64, queued: u64, unwatched: u64) -> Elapsed {
        let [wall, working, queued, unwatched] =
            [100, working, queued, unwatched].map(Duration::from_nanos);
        Elapsed::new(wall, Usage { working, queued, unwatched })
    }

    #[test]
    fn only_the_wait_for_a_processor_is_left_out() {
        for (case, elapsed, time_ns) in [
            ("it works alone", elapsed(100, 0, 0), 100),
            ("it shares a core", elapsed(30, 70, 0), 30),
            ("it sleeps", elapsed(1, 0, 0), 100),
            ("it sleeps, and wakes on a busy core", elapsed(1, 20, 0), 80),
            ("it yields to a thread of its own", elapsed(1, 99, 99), 100),
            ("two of its threads take turns on a core", elapsed(100, 100, 0), 100),
            ("it works on two cores", elapsed(200, 0, 0), 100),
            ("the system reports nothing", elapsed(0, 0, 0), 100),
        ] {
            assert_eq!(elapsed.time_ns, time_ns, "{case}");
        }
    }

    #[test]
    fn time_that_no_counter_explains_may_hide_waits() {
        assert!(!elapsed(30, 69, 0).may_hide_waits());
        assert!(elapsed(5, 10, 25).may_hide_waits() && elapsed(0, 0, 0).may_hide_waits());
    }

    #[test]
    fn our_own_threads_do_not_make_a_machine_busy() {
        assert_eq!(elapsed(50, 50, 0).busy_share(4, 2), 0.0);
        assert_eq!(elapsed(50, 50, 0).busy_share(2, 8), 0.5);
        assert_eq!(elapsed(25, 75, 0).busy_share(4, 2), 0.5);
    }
}
