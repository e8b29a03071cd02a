//! The careful way to choose: estimate the search below every candidate, and branch where the
//! alternatives cost least together.
//!
//! - A candidate's *reach* weighs the cells around it that have the same digit: 1 for each in its
//!   row or column outside its box, 2 for each in its box, and -4 for each in either of its
//!   triads. It counts itself. Boxes act through their triads, so the digit's other cells in
//!   those are places that tell the other boxes the same.
//! - Its *cost* falls with its reach, as a search tree shrinks with every deduction: see [`COSTS`].
//! - A *choice* is the candidates of a cell, or those of one digit in a row or a column. Exactly
//!   one is true, so its cost is their sum. A cell's counts a third more.
//!
//! # The layout
//!
//! A vector has a byte for each candidate of three cells: the same cell of each box in a band. Sums
//! over a box or a column are then sums of vectors, and a row needs only shuffles within a half.
//!
//! ```text
//! half    low                       high
//! stack   0000 1111 2222 012.       0000 1111 2222 ....
//! digit   1234 1234 1234 999.       5678 5678 5678 ....
//! ```
//!
//! The sums become 16-bit *keys*: a cost, less 1, above the number of the choice. A choice that is
//! settled has no candidates, so it wraps round to the highest keys.

use std::hint::black_box;

use fearless_simd::{prelude::*, u8x32, u8x64, u16x16, u32x8, u64x4};

use super::{Guess, multi_board::MultiBoard};
use crate::solvers::triads::{
    board::{BoxBoard, Spot},
    rules::Sets,
};

/// By reach, from [`LEAST_REACH`] up: 27 × 0.887ⁿ. Nine of them still fit a byte.
const COSTS: [u8; 16] = [27, 24, 21, 19, 17, 15, 13, 12, 10, 9, 8, 7, 6, 6, 5, 4];
const LEAST_REACH: i8 = -7;

/// Keeps both parts of a reach above 0.
const LIFT: i8 = 12;

/// The stack and the digit, from 0, of each byte. Spare bytes have the fourth stack, which is empty.
const MEANINGS: [(u8, u8); 32] = table!(byte => match byte as u8 {
    nine @ 12..15 => (nine - 12, 8),
    byte => (byte % 16 / 4, byte / 16 * 4 + byte % 4),
});
const SPARE_BYTE: u8 = 15;

/// A candidate's byte within its half.
const fn byte_of(stack: u8, digit: u8) -> u8 {
    if digit == 8 { 12 + stack } else { 4 * stack + digit % 4 }
}

/// The first candidate of the cheapest choice. Of equals it takes the first of the rows, then of
/// the columns, then of the cells.
#[inline(never)]
pub(in crate::solvers::triads) fn cheapest<S: Simd>(simd: S, board: &BoxBoard) -> Guess {
    // Out of line, so that one copy for each vector level serves both solvers.
    simd.vectorize(
        #[inline(always)]
        || {
            let least = least_keys::<S, u8x32<S>>(simd, &[board]);
            decide(board, least)
        },
    )
}

/// As [`cheapest`] for two boards, in the time of one where vectors have 64 bytes.
#[inline(never)]
pub(in crate::solvers::triads) fn cheapest_of_both<S: Simd>(
    simd: S,
    boards: [&BoxBoard; 2],
) -> [Guess; 2] {
    simd.vectorize(
        #[inline(always)]
        || {
            let least = least_keys::<S, u8x64<S>>(simd, &boards);
            two!(at => decide(boards[at], two!(kind => least[kind].part(at))))
        },
    )
}

#[inline(always)]
fn decide<S: Simd>(board: &BoxBoard, least: [u8x32<S>; 2]) -> Guess {
    let [[line_cost, line], [cell_cost, cell]] =
        two!(kind => keys(least[kind]).reduce_min().to_be_bytes());
    if 3 * (u32::from(line_cost) + 1) <= 4 * (u32::from(cell_cost) + 1) {
        Guess::in_line(least[0].simd, board, (line / 9).into(), 1 << (line % 9))
    } else {
        Guess::in_cell(board, Spot::at(cell.into()))
    }
}

/// Keys among which are the least of the lines, and the least of the cells.
#[inline(always)]
fn least_keys<S: Simd, V: MultiBoard<S>>(simd: S, boards: &[&BoxBoard]) -> [V; 2] {
    let zero = V::splat(simd, 0);
    let (mut candidates, mut column_triads) = ([[zero; 3]; 9], [[zero; 3]; 3]);
    apart!(simd, count(simd, boards, &mut candidates, &mut column_triads));
    let table = V::repeated(u8x32::block_splat(COSTS.simd_into(simd)));
    let (mut columns, mut line, mut cell) = ([zero; 3], !keys(zero), !keys(zero));
    for band in 0..3 {
        // All counts are negative, so these are a reach's gains and losses.
        let [own, next, last] = three!(step => column_triads[(band + step) % 3]);
        let whole_box = doubled(own[0] + own[1] + own[2]) - LIFT as u8;
        let losses =
            three!(c => next[c] + last[c] + (LIFT + LEAST_REACH) as u8 - doubled(doubled(own[c])));
        for r in 0..3 {
            let (row, cells) = (3 * band + r, candidates[3 * band + r]);
            let triad = cells[0] + cells[1] + cells[2];
            let gain = doubled(doubled(triad)) - (across(triad) + whole_box);
            let costs = three!(c => {
                cells[c] & table.swizzle_dyn_within_blocks(gain.saturating_sub(losses[c]).min(15))
            });
            columns = three!(c => columns[c] + costs[c]);
            let triads = costs[0] + costs[1] + costs[2];
            let sums = of_stack(triads, 0) + of_stack(triads, 1) + of_stack(triads, 2);
            line = line.min(sums + line_numbers::<S, V>(simd, row));
            cell = cell.min(apart!(simd, cell_keys(costs, row)));
        }
    }
    nine!(column => {
        line = line.min(of_stack(columns[column % 3], column / 3) + line_numbers::<S, V>(simd, 9 + column));
    });
    [line.to_bytes(), cell.to_bytes()]
}

/// Marks each candidate of an open cell with -1, by row and by the column in its box, and sums
/// those of each band's columns.
#[inline(always)]
fn count<S: Simd, V: MultiBoard<S>>(
    simd: S,
    boards: &[&BoxBoard],
    candidates: &mut [[V; 3]; 9],
    column_triads: &mut [[V; 3]; 3],
) {
    const SOURCES: [u8; 32] = table!(byte => 2 * MEANINGS[byte].0 + MEANINGS[byte].1 / 8);
    const BITS: [u8; 32] = table!(byte => 1 << (MEANINGS[byte].1 % 8));
    let bits = V::repeated(u8x32::simd_from(simd, BITS));
    let open = nine!(i => {
        let cells = keys(V::of(#[inline(always)] |at| boards[at].vector(simd, i).to_bytes()));
        cells.without_lowest().is_empty().select(Sets::none(simd), cells).to_bytes()
    });
    // From memory, a band is spread over a vector with no shuffle.
    let open = black_box(&open);
    three!(band => three!(c => {
        let [top, middle, bottom] = three!(r => {
            let boxes = V::of(#[inline(always)] |at| {
                u64x4::splat(simd, open[3 * r + c].part(at).bitcast::<u64x4<S>>()[band]).to_bytes()
            }).shuffled(SOURCES);
            candidates[3 * band + r][c] = (boxes & bits).simd_eq(bits).select(!V::none(simd), V::none(simd));
            candidates[3 * band + r][c]
        });
        column_triads[band][c] = top + middle + bottom;
    }));
}

/// The sum of the other two stacks.
#[inline(always)]
fn across<S: Simd, V: MultiBoard<S>>(bytes: V) -> V {
    const ROTATIONS: [[u8; 32]; 2] = table!(step => table!(byte => match MEANINGS[byte] {
        (stack @ 0..3, digit) => byte_of((stack + step as u8 + 1) % 3, digit),
        _ => SPARE_BYTE,
    }));
    bytes.shuffled(ROTATIONS[0]) + bytes.shuffled(ROTATIONS[1])
}

/// The digit of each of a line's keys. Spare lanes repeat one.
const DIGITS: [u8; 16] = [0, 1, 2, 3, 8, 8, 8, 8, 4, 5, 6, 7, 7, 7, 7, 7];

/// One stack's costs, where keys have them.
#[inline(always)]
fn of_stack<S: Simd, V: MultiBoard<S>>(costs: V, stack: usize) -> V::Twos {
    const SOURCES: [[u8; 32]; 3] = table!(stack => table!(byte => match byte % 2 {
        0 => SPARE_BYTE,
        _ => byte_of(stack as u8, DIGITS[byte / 2]),
    }));
    keys(costs.shuffled(SOURCES[stack]))
}

/// What makes keys of a line's costs. The rows come before the columns.
#[inline(always)]
fn line_numbers<S: Simd, V: MultiBoard<S>>(simd: S, line: usize) -> V::Twos {
    static NUMBERS: [[u16; 16]; 18] =
        table!(line => table!(key => numbered(9 * line as u16 + DIGITS[key] as u16)));
    keys(V::repeated(u16x16::simd_from(simd, NUMBERS[line])))
}

/// The least keys of a row's cells, whose numbers are their offsets on a board.
#[inline(always)]
fn cell_keys<S: Simd, V: MultiBoard<S>>(costs: [V; 3], row: usize) -> V::Twos {
    // Two vectors at a time, each folded into one half.
    const PAIRS: [[usize; 2]; 2] = [[0, 1], [2, 1]];
    // The stack of each key in a half. Spare lanes repeat one.
    const STACKS: [u8; 8] = [0, 1, 2, 2, 2, 2, 2, 2];
    const NINES_TO_ONES: [u8; 32] = table!(byte => match MEANINGS[byte % 16] {
        (stack @ 0..3, 0) => byte_of(stack, 8),
        _ => SPARE_BYTE,
    });
    // A product with this has the sum of a stack's four bytes in the last of them.
    const SUMMING: [u32; 8] = table!(word => if word % 4 < 3 { 0x0101_0101 } else { 0 });
    const SUMS: [u8; 32] = table!(byte => match byte % 2 {
        0 => SPARE_BYTE,
        _ => byte_of(STACKS[byte / 2 % 8], 3),
    });
    static NUMBERS: [[[u16; 16]; 2]; 9] = table!(row => table!(pair => table!(key => {
        let column = 3 * STACKS[key % 8] as usize + PAIRS[pair][key / 8];
        numbered(Spot::offset_of((9 * row + column) as u16))
    })));
    let simd = costs[0].token();
    let [first, second] = two!(pair => {
        let folded = costs[PAIRS[pair][0]].folded_with(costs[PAIRS[pair][1]]);
        let fours = V::Fours::from_bytes(folded + folded.shuffled(NINES_TO_ONES));
        let summing = V::Fours::from_bytes(V::repeated(u32x8::simd_from(simd, SUMMING)));
        let sums = (fours * summing).to_bytes().shuffled(SUMS);
        keys(sums) + keys(V::repeated(u16x16::simd_from(simd, NUMBERS[row][pair])))
    });
    first.min(second)
}

const fn numbered(choice: u16) -> u16 {
    choice.wrapping_sub(1 << 8)
}

#[inline(always)]
fn doubled<S: Simd, V: MultiBoard<S>>(bytes: V) -> V {
    bytes + bytes
}

#[inline(always)]
fn keys<S: Simd, V: MultiBoard<S>>(bytes: V) -> V::Twos {
    V::Twos::from_bytes(bytes)
}
