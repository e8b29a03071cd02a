//! A limit on the wall time of a run of items.

use std::time::{Duration, Instant};

/// A time limit on a run of items, which reads the clock too seldom to slow quick ones.
pub(crate) struct Allowance {
    began: Instant,
    time: Duration,
    taken: u128,
    next_reading: u128,
}

impl Allowance {
    const BETWEEN_READINGS: Duration = Duration::from_micros(100);
    const MOST_UNWATCHED_ITEMS: u128 = 64;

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
            let fit = Self::BETWEEN_READINGS.as_nanos() * self.taken / elapsed.as_nanos().max(1);
            self.next_reading += fit.clamp(1, self.taken.min(Self::MOST_UNWATCHED_ITEMS));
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
