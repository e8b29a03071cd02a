//! From a puzzle to a [`BoxBoard`], and from a full board to a grid.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16};

use super::{
    board::{ALL_DIGITS, BOX_LANES, BoxBoard, across, down, lane_of, shuffled},
    rules::{Sets, Triads},
};
use crate::Grid;

/// A 9×9 puzzle as it is given: by its clues, or by its pencil marks.
#[derive(Clone, Copy)]
pub(super) enum Given<'a> {
    Clues(&'a Grid),
    Marks(&'a [u64; 81]),
}

impl Given<'_> {
    #[inline(always)]
    pub(super) fn write<S: Simd>(self, simd: S, board: &mut BoxBoard) {
        let clues = match self {
            Self::Clues(grid) if lacks_shuffles(simd) => {
                board.fill(|b, i| 1 << grid.0[index_of(b, i)] >> 1);
                board.load(simd)
            }
            Self::Clues(grid) => apart!(simd, clues(simd, grid)),
            Self::Marks(marks) => return board.fill(|b, i| marks[index_of(b, i)] as u16),
        };
        board.store(&apart!(simd, pencilled(clues)));
    }
}

/// The place in a grid of a box's cell.
const fn index_of(box_index: usize, cell: usize) -> usize {
    box_index / 3 * 27 + box_index % 3 * 3 + cell / 3 * 9 + cell % 3
}

/// Whether a shuffle of bytes is done byte by byte, so that plain copies are quicker.
#[inline(always)]
fn lacks_shuffles<S: Simd>(simd: S) -> bool {
    match simd.level() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        fearless_simd::Level::Sse2(_) => true,
        level => level.is_fallback(),
    }
}

/// Each clue's bit, and 0 for a blank. The spare lanes hold rubbish.
#[inline(always)]
fn clues<S: Simd>(simd: S, grid: &Grid) -> [u16x16<S>; 9] {
    // Sixteen bytes are read for each row. They start with it, but in the last band they end with it.
    const EARLY: usize = 16 - 9;
    const SOURCES: [[u8; 32]; 3] =
        table!(c => table!(byte => (byte / 16 * EARLY + byte % 8 / 2 % 3 * 3 + c) as u8));
    const BANDS: [u8; 32] = table!(byte => byte as u8 / 8);
    // The low bytes of the digits' bits, and the high ones.
    const BITS: [[u8; 32]; 2] =
        table!(half => table!(digit => (1 << (digit % 16) >> 1 >> (8 * half)) as u8));
    nine!(i => {
        let starts = [0, 27, 54 - EARLY].map(|band| band + i / 3 * 9);
        let [top, middle, bottom] =
            three!(band => u8x16::from_slice(simd, &grid.0[starts[band]..][..16]));
        let [outer, middle] = two!(at => shuffled([top.combine(bottom), middle.combine(middle)][at], SOURCES[i % 3]));
        // Both bytes of a lane have its digit.
        let digits = u8x32::simd_from(simd, BANDS).simd_eq(1).select(middle, outer);
        let [low, high] = two!(half => u16x16::from_bytes(shuffled(BITS[half].simd_into(simd), *digits)));
        low & 0x00ff | high & 0xff00
    })
}

/// Gives each blank the digits that no peer has as a clue. That saves more than it costs in sweeps.
#[inline(always)]
fn pencilled<S: Simd>(clues: [u16x16<S>; 9]) -> [u16x16<S>; 9] {
    const ALL: [u16; 16] = table!(lane => (BOX_LANES >> lane & 1) as u16 * ALL_DIGITS);
    let all = u16x16::simd_from(clues[0].simd, ALL);
    let Triads { rows, columns } = Triads::of(&clues);
    let in_box = rows[0] | rows[1] | rows[2];
    let in_row = three!(r => in_box | across(rows[r])[0] | across(rows[r])[1]);
    let in_column = three!(c => down(columns[c])[0] | down(columns[c])[1]);
    nine!(i => clues[i].is_empty().select(!(in_row[i / 3] | in_column[i % 3]), clues[i]) & all)
}

/// Writes the digits of a board with one candidate in every cell.
#[inline(always)]
pub(super) fn write_solution<S: Simd>(cells: &[u16x16<S>; 9], grid: &mut Grid) {
    // The highest four bits of a power of two's product with this tell which it was (de Bruijn).
    const FACTOR: u16 = 0x09af;
    const DIGITS: [u8; 32] = {
        let (mut digits, mut digit) = ([0; 32], 1);
        while digit <= 9 {
            let code = (FACTOR << (digit - 1) >> 12) as usize;
            (digits[code], digits[16 + code], digit) = (digit, digit, digit + 1);
        }
        digits
    };
    const WITHOUT_GAPS: [u8; 32] = table!(byte => (byte % 16 % 9 / 3 * 4 + byte % 16 % 3) as u8);
    if lacks_shuffles(cells[0].simd) {
        nine!(b => nine!(i => grid.0[index_of(b, i)] = cells[i][lane_of(b)].trailing_zeros() as u8 + 1));
        return;
    }
    let rows = three!(r => {
        let [a, b, c] = three!(c => (cells[3 * r + c] * FACTOR) >> 12);
        // Each box now has four bytes, and each band a half.
        let bands = <[_; 2]>::from((a | b << 8).interleave(c));
        let [(top, middle), (bottom, _)] = two!(at => {
            let codes = shuffled(bands[at].to_bytes(), WITHOUT_GAPS);
            shuffled(u8x32::simd_from(codes.simd, DIGITS), *codes).split()
        });
        [top, middle, bottom]
    });
    // A row is written with seven bytes too many, which the next one covers.
    nine!(row => {
        let length = if row == 8 { 9 } else { 16 };
        grid.0[9 * row..][..length].copy_from_slice(&rows[row % 3][row / 3].as_slice()[..length]);
    });
}
