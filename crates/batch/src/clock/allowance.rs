//! A wall-time limit for a loop.

use std::time::{Duration, Instant};

/// Tells a loop whether it has time for another item. Reading the clock for every item would slow a
/// loop over quick ones, so it is read about every 100 µs, and at least every 64 items.
pub(crate) struct Allowance {
    began: Instant,
    time: Duration,
    taken: u128,
    /// The value of `taken` at which the clock is read next.
    next_reading: u128,
}

impl Allowance {
    const READING_INTERVAL: Duration = Duration::from_micros(100);
    const MAX_ITEMS_PER_READING: u128 = 64;

    /// The first item is always permitted.
    pub(crate) fn new(time: Duration) -> Self {
        Self { began: Instant::now(), time, taken: 0, next_reading: 1 }
    }

    /// Permits this many items, however slow they are.
    pub(crate) fn at_least(self, items: usize) -> Self {
        Self { next_reading: items.max(1) as u128, ..self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    #[inline]
    pub(crate) fn permits_another(&mut self) -> bool {
        if self.taken == self.next_reading {
            let elapsed = self.began.elapsed();
            if elapsed >= self.time {
                return false;
            }
            let fit = Self::READING_INTERVAL.as_nanos() * self.taken / elapsed.as_nanos().max(1);
            self.next_reading += fit.clamp(1, self.taken.min(Self::MAX_ITEMS_PER_READING));
        }
        self.taken += 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_allowance_permits_one_puzzle() {
        let permitted = |time| {
            let mut allowance = Allowance::new(time);
            (0..1000).filter(|_| allowance.permits_another()).count()
        };
        assert_eq!([Duration::ZERO, Duration::MAX].map(permitted), [1, 1000]);
    }
}
