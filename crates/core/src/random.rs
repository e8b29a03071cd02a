use rand_core::Rng;
use rand_pcg::Pcg64Mcg;

/// Seeded random numbers. A seed means the same on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// One of a seed's many independent streams. Giving each item of a job the stream with its
    /// own number makes the result independent of how threads share the items.
    pub fn new(seed: u64, stream: u64) -> Self {
        let high = scramble(scramble(seed) ^ stream);
        let low = scramble(high ^ seed);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    /// A number in `0..bound`, uniform to within `bound` parts in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a uniformly random order (Fisher and Yates).
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// SplitMix64's output function (Steele, Lea and Flood; constants by Stafford). Without it,
/// neighbouring seeds would give related streams.
#[inline]
pub(crate) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_of_a_seed_is_pinned() {
        let first = |seed, stream| Random::new(seed, stream).below(1_000_000);
        assert_eq!(
            [first(0, 0), first(0, 1), first(1, 0), first(7, 99)],
            [651146, 645965, 910076, 340085]
        );
    }

    #[test]
    fn shuffles_are_uniform_across_streams() {
        let mut counts = std::collections::HashMap::new();
        for stream in 0..60_000 {
            let mut items = [0, 1, 2];
            Random::new(1, stream).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }
}
