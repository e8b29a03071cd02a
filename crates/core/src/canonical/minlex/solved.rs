//! A quicker start for solved grids whose boxes are three columns wide.
//!
//! All 23,328 ways to write the first row of a 9×9 give `123456789`. But a digit's label is then the
//! place of its column, so the second row is the map from each column to the one where the first row
//! has that digit. Only a few dozen orders of the columns can make that map smallest.

use fearless_simd::{prelude::*, u8x16};

use super::{
    lines::Lines,
    row::{Table, UNMOVED, pick},
};
use crate::mask::ones;

const STACK_OF: Table = table!(column => column as u8 / 3);
/// The other two columns of each one's stack.
const NEXT: Table = table!(at => (at / 3 * 3 + (at + 1) % 3) as u8 % 16);
const LAST: Table = table!(at => (at / 3 * 3 + (at + 2) % 3) as u8 % 16);
const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Gives each first row and order of the columns that may begin the form. It gives none if the grid
/// breaks a box, or is one of the very few whose second row cannot begin with `456` or `4571`.
#[inline(always)]
pub(super) fn openings<S: Simd>(
    lines: &Lines<S>,
    side: usize,
    mut add: impl FnMut(usize, [u8; 9]),
) {
    let simd = lines.digits[0].simd;
    let (stacks, columns) = (u8x16::simd_from(simd, STACK_OF), (1 << side) - 1);
    let (rows, mut homes) = (u64::from(lines.views[0] | lines.views[1]), [[0; 16]; 18]);
    for row in ones(rows) {
        for column in 0..side {
            homes[row][usize::from(lines.digits[row][column] & 15)] = column as u8;
        }
    }
    // Each pair is a first row and its map. It is pure if the map keeps the stacks together.
    let (mut pairs, mut count, mut pure) = ([(0, lines.digits[0]); 36], 0, 0);
    for first in ones(rows) {
        for second in ones(rows & 7 << (first / 3 * 3) ^ 1 << first) {
            let map = pick(u8x16::simd_from(simd, homes[first]), lines.digits[second]);
            let targets = pick(stacks, map);
            if targets.simd_eq(stacks).to_bitmask() & columns != 0 {
                return;
            }
            pure |=
                u64::from(targets.simd_eq(pick(targets, [0; 16])).to_bitmask() & 7 == 7) << count;
            pairs[count] = (first, map);
            count += 1;
        }
    }

    // The second row can begin with 456789.
    for pair in ones(pure) {
        let (first, map) = pairs[pair];
        let to = |column: u8| map[usize::from(column & 15)];
        for start in (0..side as u8).step_by(3) {
            for [a, b, c] in ORDERS {
                let [a, b, c] = [start + a, start + b, start + c];
                add(first, [a, b, c, to(a), to(b), to(c), to(to(a)), to(to(b)), to(to(c))]);
            }
        }
    }

    // Otherwise two columns of each stack, `a` and `b`, go to one stack and `c` to the other, which
    // gives 457. It goes on with 189 if the map takes `a` there and back.
    for &(first, map) in &pairs[..if pure == 0 { count } else { 0 }] {
        let to = |column: u8| map[usize::from(column & 15)];
        let (next, last) = (pick(map, NEXT), pick(map, LAST));
        let targets = pick(stacks, map);
        let with_next = targets.simd_eq(pick(stacks, next)).to_bitmask();
        let with_last = targets.simd_eq(pick(stacks, last)).to_bitmask();
        let returns = pick(map, map).simd_eq(u8x16::simd_from(simd, UNMOVED)).to_bitmask();
        for a in ones(returns & (with_next | with_last) & columns) {
            let (b, c) =
                if with_next >> a & 1 == 1 { (NEXT[a], LAST[a]) } else { (LAST[a], NEXT[a]) };
            let a = a as u8;
            let third = 9 * (to(a) / 3) + 3 - to(a) - to(b);
            add(first, [a, b, c, to(a), to(b), third, to(c), to(to(b)), to(third)]);
        }
    }
}
