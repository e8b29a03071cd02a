use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::bits::ones;

/// A set of the digits 1 to 9. Digit `d` is bit `d - 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits(u16);

impl Digits {
    pub(crate) const ALL: Self = Self(0x1ff);

    pub(crate) const fn only(digit: u8) -> Self {
        Self(1 << (digit - 1))
    }

    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// The lowest digit of a set that is not empty.
    pub(crate) const fn lowest(self) -> u8 {
        self.0.trailing_zeros() as u8 + 1
    }

    pub(crate) const fn contains(self, digit: u8) -> bool {
        self.0 & Self::only(digit).0 != 0
    }

    pub(crate) const fn len(self) -> usize {
        // A default x86-64 build has no population-count instruction, and a table beats the
        // arithmetic that stands in for it.
        const SIZES: [u8; 512] = {
            let mut sizes = [0; 512];
            let mut set = 0;
            while set < 512 {
                sizes[set] = set.count_ones() as u8;
                set += 1;
            }
            sizes
        };
        SIZES[self.0 as usize % 512] as usize
    }

    /// The digits in ascending order.
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        ones(self.0.into()).map(|bit| bit as u8 + 1)
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Digits {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl BitAndAssign for Digits {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Digits {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
