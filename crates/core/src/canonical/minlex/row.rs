//! A row of up to nine cells as one vector, and the ties between its columns.
//!
//! Each stack has four bytes, of which the last is spare. A byte is a label in its high half and the
//! cell's column in its low half, so that sorting the cells also gives the order of the columns.

use fearless_simd::{prelude::*, u8x16, u32x4};

pub(super) type Table = [u8; 16];

/// The high half of a byte. As a label, it stands for any digit that has none yet.
pub(super) const NEW: u8 = 0xf0;
/// A column that is blank in every row. It fills the spare bytes, and pads small grids.
pub(super) const NO_COLUMN: u8 = 15;
pub(super) const UNMOVED: Table = table!(byte => byte as u8);

/// Exchanges the first two columns of every stack, or the last two.
const COLUMN_SWAPS: [Table; 2] = table!(first => table!(at => swapped(at, at / 4 * 4 + first, 1)));
/// Exchanges the first two stacks, or the last two.
const STACK_SWAPS: [Table; 2] = table!(first => table!(at => swapped(at, 4 * first, 4)));
/// Below 12, exchanges that byte with the next. Then come the two exchanges of stacks.
pub(super) static SWAPS: [Table; 14] = table!(swap => match swap {
    ..12 => table!(at => swapped(at, swap, 1)),
    _ => STACK_SWAPS[swap - 12],
});
/// Makes each stack a number whose first cell weighs most.
const AS_NUMBERS: Table = match cfg!(target_endian = "little") {
    true => table!(at => at as u8 ^ 3),
    false => UNMOVED,
};

/// Where byte `at` goes when `length` bytes from `start` change places with the next `length`.
const fn swapped(at: usize, start: usize, length: usize) -> u8 {
    match at.wrapping_sub(start) / length {
        0 => (at + length) as u8,
        1 => (at - length) as u8,
        _ => at as u8,
    }
}

#[inline(always)]
pub(super) fn pick<S: Simd>(bytes: u8x16<S>, sources: impl SimdInto<u8x16<S>, S>) -> u8x16<S> {
    bytes.swizzle_dyn_within_blocks(sources)
}

/// A number that orders rows as their labels do.
#[inline(always)]
pub(super) fn key<S: Simd>(row: u8x16<S>) -> u64 {
    let labels: Table = pick(row & NEW, [9, 8, 6, 5, 4, 2, 1, 0, 10, 3, 3, 3, 3, 3, 3, 3]).into();
    let labels = u128::from_le_bytes(labels);
    labels as u64 | (labels >> 68) as u64 & 15
}

/// Columns of a stack that have been blank in all rows so far may still change places, and so may
/// such stacks. They come first, since a blank is smallest.
pub(super) struct Ties<S: Simd> {
    /// Zero for each such column.
    filled: u8x16<S>,
    /// Those parts of `COLUMN_SWAPS` and `STACK_SWAPS` that move only such columns.
    columns: [u8x16<S>; 2],
    stacks: [u8x16<S>; 2],
    has_stacks: bool,
}

impl<S: Simd> Ties<S> {
    #[inline(always)]
    pub(super) fn new(filled: u8x16<S>) -> Self {
        let unmoved = u8x16::simd_from(filled.simd, UNMOVED);
        let (mut columns, mut stacks) = ([unmoved; 2], [unmoved; 2]);
        for first in 0..2 {
            let swap = u8x16::simd_from(filled.simd, COLUMN_SWAPS[first]);
            columns[first] = (filled | pick(filled, swap)).simd_eq(0).select(swap, unmoved);
            let swap = u8x16::simd_from(filled.simd, STACK_SWAPS[first]);
            let are_tied = as_stacks(filled | pick(filled, swap)).simd_eq(0);
            stacks[first] = are_tied.select(as_stacks(swap), as_stacks(unmoved)).bitcast();
        }
        Self { filled, columns, stacks, has_stacks: as_stacks(filled)[1] == 0 }
    }

    /// The ties that remain below this row.
    #[inline(always)]
    pub(super) fn after(&self, row: u8x16<S>) -> Self {
        Self::new(self.filled | row & NEW)
    }

    /// The row with its labels as low as the ties allow, by two sorting networks.
    #[inline(always)]
    pub(super) fn sort(&self, mut row: u8x16<S>) -> u8x16<S> {
        let simd = row.simd;
        for first in [0, 1, 0] {
            let other = pick(row, self.columns[first]);
            let is_first = (u8x16::simd_from(simd, UNMOVED) & 3).simd_eq(first as u8);
            row = is_first.select(row.min(other), row.max(other));
        }
        if self.has_stacks {
            let mut labels = as_stacks(pick(row & NEW, AS_NUMBERS));
            for first in [0, 1, 0] {
                let other = as_stacks(pick(labels.bitcast(), self.stacks[first]));
                let is_first = u32x4::simd_from(simd, [0, 1, 2, 3]).simd_eq(first as u32);
                let sorted = is_first.select(labels.min(other), labels.max(other));
                let swapped = as_stacks(pick(row, self.stacks[first]));
                row = sorted.simd_eq(labels).select(as_stacks(row), swapped).bitcast();
                labels = sorted;
            }
        }
        row
    }

    /// The `SWAPS` between which sorting this row could not decide, as bits: those of new digits.
    /// If a digit may be repeated, a new one has no known place in the order, so none is decided.
    #[inline(always)]
    pub(super) fn choices(&self, row: u8x16<S>, has_repeats: bool) -> u64 {
        let labels = row & NEW;
        let labels =
            if has_repeats { labels.simd_eq(0).select(labels, labels | NEW) } else { labels };
        let cells = (labels.simd_eq(NEW) & self.filled.simd_eq(0)).to_bitmask();
        let labels = as_stacks(labels);
        let stacks =
            as_stacks(self.filled).simd_eq(0).to_bitmask() & !labels.simd_eq(0).to_bitmask();
        let alike = labels.simd_eq(labels.slide::<1>(labels)).to_bitmask();
        cells & cells >> 1 | (stacks & stacks >> 1 & if has_repeats { 3 } else { alike }) << 12
    }
}

#[inline(always)]
fn as_stacks<S: Simd>(row: u8x16<S>) -> u32x4<S> {
    row.bitcast()
}
