//! One puzzle's candidates, laid out for vectors.

use fearless_simd::{prelude::*, u8x32, u16x16, u64x4};

use super::rules::Sets;

/// Digit `d` is bit `d - 1` of a cell.
pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The lanes of a [`BoxBoard`]'s vector that hold a box, one bit each.
pub(super) const BOX_LANES: u64 = 0x0777;

/// Vector `i` holds cell `i` of every box. Its lanes form a 4×4 square with the boxes in the top
/// left corner, so that one shuffle takes each box to its neighbour. The other lanes hold 0.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct BoxBoard([[u16; 16]; 9]);

/// A cell of a [`BoxBoard`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) cell: u8,
    pub(super) lane: u8,
}

impl Spot {
    /// The place of a grid's cell among a board's [`cells`](BoxBoard::cells).
    pub(super) const fn offset_of(index: u16) -> u16 {
        let (row, column) = (index / 9, index % 9);
        (row % 3 * 3 + column % 3) * 16 + row / 3 * 4 + column / 3
    }

    #[inline(always)]
    pub(super) fn at(offset: u16) -> Self {
        Self { cell: (offset / 16) as u8, lane: (offset % 16) as u8 }
    }

    #[inline(always)]
    pub(super) fn box_index(self) -> usize {
        usize::from(self.lane / 4 * 3 + self.lane % 4)
    }
}

/// A digit's bit in a cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) spot: Spot,
    pub(super) digit: u16,
}

pub(super) const fn lane_of(box_index: usize) -> usize {
    box_index / 3 * 4 + box_index % 3
}

impl BoxBoard {
    pub(super) const EMPTY: Self = Self([[0; 16]; 9]);

    #[inline(always)]
    pub(super) fn get(&self, box_index: usize, cell: usize) -> u16 {
        self.0[cell][lane_of(box_index)]
    }

    /// Sets every cell from its box and its place in the box.
    #[inline(always)]
    pub(super) fn fill(&mut self, candidates: impl Fn(usize, usize) -> u16) {
        nine!(i => nine!(b => self.0[i][lane_of(b)] = candidates(b, i)));
    }

    #[inline(always)]
    pub(super) fn cells(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    pub(super) fn at(&self, spot: Spot) -> u16 {
        self.0[usize::from(spot.cell)][usize::from(spot.lane)]
    }

    /// Writes a whole vector: loading one soon after a narrow store would stall.
    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, simd: S, spot: Spot, candidates: u16) {
        let cells = &mut self.0[usize::from(spot.cell)];
        let here = lane_numbers(simd).simd_eq(u16::from(spot.lane));
        *cells = *here.select(u16x16::splat(simd, candidates), u16x16::simd_from(simd, *cells));
    }

    /// Becomes these cells, with a candidate placed and taken from its peers. The rules would do
    /// that too, but it takes them a sweep.
    #[inline(always)]
    pub(super) fn place<S: Simd>(
        &mut self,
        cells: &[u16x16<S>; 9],
        Candidate { spot, digit }: Candidate,
    ) {
        let (simd, cell) = (cells[0].simd, usize::from(spot.cell));
        let (apart, taken) =
            (lane_numbers(simd) ^ u16::from(spot.lane), u16x16::splat(simd, digit));
        let (mut rows, mut columns) = ([taken.unless(apart); 3], [taken.unless(apart); 3]);
        (rows[cell / 3], columns[cell % 3]) = (taken.unless(apart >> 2), taken.unless(apart & 3));
        self.store(&nine!(i => cells[i] & !rows[i / 3] & !columns[i % 3]));
        self.set(simd, spot, digit);
    }

    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S, cell: usize) -> u16x16<S> {
        self.0[cell].simd_into(simd)
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> [u16x16<S>; 9] {
        nine!(i => self.vector(simd, i))
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, cells: &[u16x16<S>; 9]) {
        self.0 = nine!(i => *cells[i]);
    }
}

#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> u16x16<S> {
    u16x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Each byte comes from the given place in its own half.
#[inline(always)]
pub(super) fn shuffled<S: Simd>(bytes: u8x32<S>, sources: [u8; 32]) -> u8x32<S> {
    bytes.swizzle_dyn_within_blocks(u8x32::simd_from(bytes.simd, sources))
}

/// In each box's lane, what the other two boxes of its band have.
#[inline(always)]
pub(super) fn across<S: Simd>(boxes: u16x16<S>) -> [u16x16<S>; 2] {
    const ROTATIONS: [[u8; 32]; 2] = table!(step => table!(byte => {
        let (band, stack) = (byte % 16 / 8, byte % 8 / 2);
        let source = if stack == 3 { 3 } else { (stack + step + 1) % 3 };
        (band * 8 + source * 2 + byte % 2) as u8
    }));
    two!(step => shuffled(boxes.bitcast(), ROTATIONS[step]).bitcast())
}

/// In each box's lane, what the other two boxes of its stack have.
#[inline(always)]
pub(super) fn down<S: Simd>(boxes: u16x16<S>) -> [u16x16<S>; 2] {
    let [top, middle, bottom, spare] = *boxes.bitcast::<u64x4<S>>();
    [
        u64x4::simd_from(boxes.simd, [middle, bottom, top, spare]).bitcast(),
        u64x4::simd_from(boxes.simd, [bottom, top, middle, spare]).bitcast(),
    ]
}
