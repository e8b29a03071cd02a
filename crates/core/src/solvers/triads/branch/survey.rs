//! The quick way to choose: a cell with the fewest candidates.

use fearless_simd::{prelude::*, u16x16};

use crate::solvers::triads::board::{BoxBoard, Spot, lane_numbers};

/// What the cells' numbers of candidates say about a board.
pub(in crate::solvers::triads) struct Survey {
    /// An open cell with the fewest candidates: the first in its box, and then in the first box.
    pub(in crate::solvers::triads) tightest: Spot,
    /// On the whole board, filled cells included.
    pub(in crate::solvers::triads) candidates: u16,
    pub(in crate::solvers::triads) has_only_pairs: bool,
}

const LANE_IN_KEY: u8 = 0x0f;

#[inline(always)]
pub(in crate::solvers::triads) fn survey<S: Simd>(simd: S, board: &BoxBoard) -> Survey {
    let zero = u16x16::splat(simd, 0);
    let (mut least, mut most, mut total) = (!zero, zero, zero);
    for (cell, candidates) in (0..).zip(board.load(simd)) {
        let count = candidates.count_ones();
        // A key is a byte of count, four bits of cell and four of lane. Filled cells and spare
        // lanes wrap round to the highest keys.
        least = least.min((count - 2) << 8 | lane_numbers(simd) | cell << 4);
        (most, total) = (most.max(count), total + count);
    }
    let [_, key] = least.reduce_min().to_be_bytes();
    Survey {
        tightest: Spot { cell: key >> 4, lane: key & LANE_IN_KEY },
        candidates: total.reduce_sum(),
        has_only_pairs: most.reduce_max() == 2,
    }
}
