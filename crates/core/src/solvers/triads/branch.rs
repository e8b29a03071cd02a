//! Ways to choose the cell for a guess, on a board that is at rest with some cell open.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::{
    board::{Board, Spot, across, down, lane_numbers},
    rules::Sets,
};

/// What the cells' numbers of candidates say about a board.
pub(super) struct Survey {
    /// An open cell with the fewest candidates.
    pub(super) tightest: Spot,
    /// On the whole board, filled cells included.
    pub(super) candidates: u16,
    pub(super) has_only_pairs: bool,
}

#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, board: &Board) -> Survey {
    let zero = u16x16::splat(simd, 0);
    let (mut least, mut most, mut total) = (!zero, zero, zero);
    for (cell, candidates) in (0..).zip(board.load(simd)) {
        let count = candidates.count_ones();
        // Filled cells and spare lanes wrap round to the highest keys.
        least = least.min((count - 2) << 8 | lane_numbers(simd) | cell << 4);
        (most, total) = (most.max(count), total + count);
    }
    let [_, key] = least.reduce_min().to_be_bytes();
    Survey {
        tightest: Spot { cell: key >> 4, lane: key & 15 },
        candidates: total.reduce_sum(),
        has_only_pairs: most.reduce_max() == 2,
    }
}

/// What a peer that holds a digit adds to that digit's score, by the peer's number of candidates.
const WEIGHTS: [u8; 16] = [0, 0, 5, 2, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0];

/// Scores are bytes, so a lane scores two digits at a time: 5 and 9, then 4 and 8, down to 1.
const ROUNDS: usize = 5;

/// A guess among two candidates leaves less to search than one among three.
const PAIR_BONUS: u8 = 17;

/// The cell whose digits remove the most from tight peers, if any has two or three candidates.
///
/// A digit's score sums the [`WEIGHTS`] of the peers outside the cell's own two triads, and a
/// cell's merit sums its digits' scores. Both branches of a pair must be searched, so its lower
/// score counts three times.
#[inline(always)]
pub(super) fn most_telling<S: Simd>(simd: S, board: &Board) -> Option<Spot> {
    let table = u8x32::block_splat(WEIGHTS.simd_into(simd));
    let mut counts = board.load(simd);
    let (mut weights, mut digits) = ([table; 9], [table; 9]);
    for (i, cell) in board.load(simd).into_iter().enumerate() {
        counts[i] = cell.count_ones();
        weights[i] = table.swizzle_dyn_within_blocks(bytes(counts[i] * 0x0101));
        // The digits of the first round in the bytes' top bits, and later rounds below them.
        digits[i] = bytes(cell << 3 & 0x00ff | cell << 7 & 0xf000);
    }

    let mut scores = [([table; 3], [table; 3]); ROUNDS];
    for (round, scores) in scores.iter_mut().enumerate() {
        // Even the last round's bit is above every weight.
        *scores = scores_by_triad(nine!(i => weights[i].min(digits[i] & (0x80 >> round))));
    }

    let mut best = u16x16::splat(simd, 0);
    for r in 0..3 {
        three!(c => {
            let i = 3 * r + c;
            let scores = each!(round => scores[round].0[r] + scores[round].1[c]; 0 1 2 3 4);
            let key = merit(counts[i], digits[i], scores) & 0xff00 | (i as u16 + 1);
            best = best.max(key.unless((counts[i] - 2) >> 1));
        });
    }
    let top = best.reduce_max();
    let lane = best.simd_eq(top).to_bitmask().trailing_zeros() as u8;
    Some(Spot { cell: (top as u8).checked_sub(1)?, lane })
}

/// A cell's merit, in its lane's high byte.
#[inline(always)]
fn merit<S: Simd>(count: u16x16<S>, digits: u8x32<S>, scores: [u8x32<S>; ROUNDS]) -> u16x16<S> {
    let (mut sum, mut higher) = (u8x32::splat(count.simd, 0), u8x32::splat(count.simd, 0));
    for (round, score) in scores.into_iter().enumerate() {
        let bit = 0x80 >> round;
        let score = score & (digits & bit).simd_eq(bit).to_vector().cast_unsigned();
        (sum, higher) = (sum + score, higher.max(score));
    }
    let (sum, higher) = (sum + bytes(lanes(sum) << 8), higher.max(bytes(lanes(higher) << 8)));
    let lower = sum - higher;
    count.simd_eq(2).select(lanes(sum.saturating_add(lower + lower + PAIR_BONUS)), lanes(sum))
}

/// Two parts, by a cell's row and by its column, that add up to its score.
#[inline(always)]
fn scores_by_triad<S: Simd>(weights: [u8x32<S>; 9]) -> ([u8x32<S>; 3], [u8x32<S>; 3]) {
    let rows = three!(r => weights[3 * r] + weights[3 * r + 1] + weights[3 * r + 2]);
    let columns = three!(c => weights[c] + weights[c + 3] + weights[c + 6]);
    // Taking away both triads takes the cell itself away twice.
    let whole_box = rows[0] + rows[1] + rows[2] + WEIGHTS[2];
    (
        three!(r => total(across(lanes(rows[r]))) + whole_box - rows[r]),
        three!(c => total(down(lanes(columns[c]))) - columns[c]),
    )
}

#[inline(always)]
fn total<S: Simd>([a, b]: [u16x16<S>; 2]) -> u8x32<S> {
    bytes(a) + bytes(b)
}

#[inline(always)]
fn bytes<S: Simd>(lanes: u16x16<S>) -> u8x32<S> {
    lanes.bitcast()
}

#[inline(always)]
fn lanes<S: Simd>(bytes: u8x32<S>) -> u16x16<S> {
    bytes.bitcast()
}
