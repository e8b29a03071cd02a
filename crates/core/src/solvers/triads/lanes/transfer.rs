//! Moves boards into their lanes and out of them.
//!
//! With 32 lanes they move eight at a time. A vector has a *slot* for each, which is four lanes
//! wide, like a band of a [`BoxBoard`], and one shuffle moves a cell between every slot and its lane.
//! Narrower vectors have too few slots and no such shuffle, so there boards are copied cell by cell.

use fearless_simd::prelude::*;

use super::boxes::Boxes;
use crate::{mask::ones, solvers::triads::board::BoxBoard};

pub(super) const SLOTS: usize = 8;

/// Moving the slots together costs as much as copying about two boards.
const FEWEST_BOARDS: u32 = 3;

impl<S: Simd> Boxes<S> {
    /// Gives each of the lanes its board.
    #[inline(always)]
    pub(super) fn load<'a>(
        &mut self,
        simd: S,
        mut lanes: u64,
        board: impl Fn(usize) -> &'a BoxBoard,
    ) {
        while Self::pays(lanes) {
            let mut boards = [&BoxBoard::EMPTY; SLOTS];
            let moved = take_slots(&mut lanes);
            boards.iter_mut().zip(ones(moved)).for_each(|(slot, lane)| *slot = board(lane));
            self.load_together(simd, moved, boards);
        }
        for lane in ones(lanes) {
            let (board, lane) = (board(lane), lane % S::u16s::LEN);
            nine!(b => nine!(i => self.cells[b][i][lane] = board.get(b, i)));
        }
    }

    /// Copies out the first of the waiting lanes, and returns those. Their boards are in their order.
    #[inline(always)]
    pub(super) fn unload(&self, simd: S, waiting: &mut u64, boards: &mut [BoxBoard; SLOTS]) -> u64 {
        let moved = take_slots(waiting);
        if Self::pays(moved) {
            self.unload_together(simd, moved, boards);
            return moved;
        }
        for (board, lane) in boards.iter_mut().zip(ones(moved)) {
            self.save(lane, board);
        }
        moved
    }

    /// Copies out one lane.
    #[inline(always)]
    pub(super) fn save(&self, lane: usize, board: &mut BoxBoard) {
        board.fill(|b, i| self.cells[b][i][lane % S::u16s::LEN]);
    }

    #[inline(always)]
    fn pays(lanes: u64) -> bool {
        S::u64s::LEN == SLOTS && lanes.count_ones() >= FEWEST_BOARDS
    }

    #[inline(always)]
    fn load_together(&mut self, simd: S, lanes: u64, boards: [&BoxBoard; SLOTS]) {
        let lanes = S::mask16s::from_bitmask(simd, lanes);
        let slots = S::u16s::from_fn(simd, |slot| 4 * slot as u16).expand(lanes);
        let sources = three!(stack => bytes_of::<S>(slots + stack as u16));
        for i in 0..9 {
            let [a, b, c, d] = each!(pair => {
                let both = boards[2 * pair].vector(simd, i).combine(boards[2 * pair + 1].vector(simd, i));
                S::u16s::from_slice(simd, both.as_slice()).bitcast::<S::u64s>()
            }; 0 1 2 3);
            let ((even_low, odd_low), (even_high, odd_high)) =
                (a.deinterleave(b), c.deinterleave(d));
            let (top, bottom) = even_low.deinterleave(even_high);
            let bands = [top, odd_low.unzip_low(odd_high), bottom];
            nine!(b => {
                let arrivals = bands[b / 3].swizzle_dyn(sources[b % 3]).bitcast();
                self.cells[b][i] = lanes.select(arrivals, self.cells[b][i]);
            });
        }
    }

    #[inline(always)]
    fn unload_together(&self, simd: S, lanes: u64, boards: &mut [BoxBoard; SLOTS]) {
        let numbers = S::u16s::from_fn(simd, |lane| lane as u16);
        let chosen = numbers.compress(S::mask16s::from_bitmask(simd, lanes));
        let sources = bytes_of::<S>(chosen.swizzle_dyn(bytes_of::<S>(numbers >> 2)));
        let is_stack = three!(stack => (numbers & 3).simd_eq(stack as u16));
        let zero = S::u16s::splat(simd, 0);
        for i in 0..9 {
            let [top, middle, bottom] = three!(band => {
                let mut slots = zero;
                three!(stack => slots = is_stack[stack].select(self.cells[3 * band + stack][i].swizzle_dyn(sources), slots));
                slots.bitcast::<S::u64s>()
            });
            let ((even_low, even_high), (odd_low, odd_high)) =
                (top.interleave(bottom), middle.interleave(zero.bitcast::<S::u64s>()));
            let ((a, b), (c, d)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
            each!(slot => {
                let pair: S::u16s = [a, b, c, d][slot / 2].bitcast();
                boards[slot].cells()[16 * i..][..16].copy_from_slice(&pair.as_slice()[slot % 2 * 16..][..16]);
            }; 0 1 2 3 4 5 6 7);
        }
    }
}

/// Turns the numbers of lanes into the numbers of their bytes, which a shuffle needs.
#[inline(always)]
fn bytes_of<S: Simd>(lanes: S::u16s) -> S::u8s {
    let both = (lanes | lanes << 8).to_bytes();
    both + both + S::u16s::splat(lanes.token(), 0x0100).to_bytes()
}

/// Takes as many lanes from `waiting` as there are slots.
#[inline(always)]
fn take_slots(waiting: &mut u64) -> u64 {
    let all = *waiting;
    *waiting = (0..SLOTS).fold(all, |rest, _| rest & rest.wrapping_sub(1));
    all ^ *waiting
}
