//! Times intervals of work. The system's counters are slow to read, so they are read only for an
//! interval that is long enough to contain a real pause.

use std::time::{Duration, Instant};

use super::elapsed::{Elapsed, Usage};

/// A source of the processor usage of a solver's threads.
pub(crate) trait Counters {
    /// The least time between two readings. An interval that is shorter than this is charged in full.
    const INTERVAL: Duration;

    /// The usage since any fixed moment. `now` is the wall time.
    fn usage(&mut self, now: Instant) -> Usage;

    #[inline]
    fn wall(&self) -> Instant {
        Instant::now()
    }
}

pub(crate) struct Stopwatch<C> {
    pub(crate) counters: C,
    usage: Usage,
    /// When the counters were last read, and when that reading becomes too old to use.
    read_at: Instant,
    due_at: Instant,
}

/// The start of an interval, with the last reading of the counters before it.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub(super) at: Instant,
    pub(super) due_at: Instant,
    pub(super) usage: Usage,
}

impl<C: Counters> Stopwatch<C> {
    pub(crate) fn new(counters: C) -> Self {
        let now = counters.wall();
        Self { counters, usage: Usage::default(), read_at: now, due_at: now }
    }

    #[inline]
    pub(crate) fn start(&mut self) -> Start {
        let now = self.counters.wall();
        let at = if now < self.due_at { now } else { self.read() };
        Start { at, due_at: self.due_at, usage: self.usage }
    }

    /// The interval from `start` until now.
    #[inline]
    pub(crate) fn since(&mut self, start: &Start) -> Elapsed {
        match self.counters.wall() - start.at {
            wall if wall < C::INTERVAL => Elapsed::uninterrupted(wall),
            _ => self.corrected(start),
        }
    }

    /// The interval from `start` until now, less the waits that the counters show.
    #[cold]
    pub(super) fn corrected(&mut self, start: &Start) -> Elapsed {
        self.read();
        let (wall, usage) = (self.read_at - start.at, self.usage.since(start.usage));
        let with_work = |working| Elapsed::new(wall, Usage { working, ..usage });
        // The counters also cover the gap between the earlier reading and the start, which is taken to
        // have been all work.
        let gap = start.at + C::INTERVAL - start.due_at;
        match with_work(usage.working.saturating_sub(gap)) {
            elapsed if elapsed.time_ns > 0 => elapsed,
            // Then the gap held a wait too, of unknown length, so all of the work may be this interval's.
            _ if !usage.working.is_zero() => with_work(usage.working),
            // The counters have missed even the work, as they do while a virtual machine is paused.
            _ => with_work(C::INTERVAL),
        }
    }

    /// Reads the counters, and returns the wall time after that.
    #[cold]
    fn read(&mut self) -> Instant {
        // The thread is often descheduled during a reading. That reading then matches neither the time
        // before it nor the time after it, and is repeated.
        const TRIES: usize = 3;
        let mut now = self.counters.wall();
        for _ in 0..TRIES {
            (self.read_at, self.due_at) = (now, now + C::INTERVAL);
            self.usage = self.counters.usage(now);
            now = self.counters.wall();
            if now < self.due_at {
                break;
            }
        }
        now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MICROSECOND: Duration = Duration::from_micros(1);

    /// A machine on which time passes only when a test says so.
    struct Fake {
        now: Instant,
        usage: Usage,
        readings: u32,
        /// The microseconds for which the next reading is interrupted at its end.
        pause_in_reading: u32,
    }

    impl Fake {
        fn pass(&mut self, [working, queued, asleep]: [u32; 3]) {
            self.now += (working + queued + asleep) * MICROSECOND;
            self.usage.working += working * MICROSECOND;
            self.usage.queued += queued * MICROSECOND;
        }
    }

    impl Counters for Fake {
        const INTERVAL: Duration = Duration::from_micros(200);

        fn usage(&mut self, _: Instant) -> Usage {
            let (usage, pause) = (self.usage, std::mem::take(&mut self.pause_in_reading));
            self.pass([0, pause, 0]);
            self.readings += 1;
            usage
        }

        fn wall(&self) -> Instant {
            self.now
        }
    }

    fn stopwatch() -> Stopwatch<Fake> {
        let usage = Usage::default();
        Stopwatch::new(Fake { now: Instant::now(), usage, readings: 0, pause_in_reading: 0 })
    }

    /// The microseconds that are charged for working, being queued and sleeping so long.
    fn time(stopwatch: &mut Stopwatch<Fake>, microseconds: [u32; 3]) -> u64 {
        let start = stopwatch.start();
        stopwatch.counters.pass(microseconds);
        stopwatch.since(&start).time_ns / 1000
    }

    #[test]
    fn a_pause_is_taken_from_the_puzzle_that_met_it_and_sleep_is_not() {
        let puzzles =
            [[30, 0, 0], [50, 0, 0], [7, 4000, 0], [9, 0, 0], [2, 3000, 800], [900, 0, 0]];
        let mut stopwatch = stopwatch();
        assert_eq!(puzzles.map(|it| time(&mut stopwatch, it)), [30, 50, 7, 9, 802, 900]);
    }

    #[test]
    fn a_pause_between_two_puzzles_shortens_neither() {
        let mut stopwatch = stopwatch();
        assert_eq!(time(&mut stopwatch, [10, 0, 0]), 10);
        stopwatch.counters.pass([0, 4000, 0]);
        assert_eq!(time(&mut stopwatch, [1, 0, 5000]), 5001);
    }

    #[test]
    fn a_short_pause_before_a_paused_puzzle_does_not_leave_it_without_a_time() {
        let mut stopwatch = stopwatch();
        assert_eq!(time(&mut stopwatch, [3, 50, 0]), 53);
        assert_eq!(time(&mut stopwatch, [2, 4000, 0]), 3 + 2);
        assert_eq!(time(&mut stopwatch, [0, 4000, 0]), 200);
    }

    #[test]
    fn a_pause_during_a_reading_shortens_no_puzzle() {
        let mut stopwatch = stopwatch();
        stopwatch.counters.pause_in_reading = 4000;
        assert_eq!(time(&mut stopwatch, [1, 0, 5000]), 5001);
    }

    #[test]
    fn quick_puzzles_share_a_reading() {
        let mut stopwatch = stopwatch();
        assert!((0..1000).all(|_| time(&mut stopwatch, [1, 0, 0]) == 1));
        assert_eq!(stopwatch.counters.readings, 5);
    }
}
