//! Houses that do not lie along a board's lanes, such as diagonals, windows and jigsaw regions.
//! Their cells are copied out, with a house in each lane, and copied back if the rules narrow them.

use fearless_simd::prelude::*;

use super::rules::{Sets, Word, lost, narrow_house};
use crate::mask::ones;

pub(super) struct Houses<const SIDE: usize> {
    /// Where the cells of each house stand on a board.
    offsets: Vec<[u16; SIDE]>,
    /// How many houses share a vector.
    together: usize,
}

pub(super) enum Effect {
    None,
    Narrowed,
    Broken,
}

impl<const SIDE: usize> Houses<SIDE> {
    pub(super) const NONE: Self = Self { offsets: Vec::new(), together: 1 };

    pub(super) fn new(offsets: Vec<[u16; SIDE]>) -> Self {
        let houses = offsets.len().max(1);
        Self { offsets, together: houses.div_ceil(houses.div_ceil(16)) }
    }

    pub(super) fn offsets(&self) -> &[[u16; SIDE]] {
        &self.offsets
    }

    /// Applies each rule once to each house.
    #[inline(never)]
    pub(super) fn narrow<S: Simd, W: Word>(&self, simd: S, board: &mut [W]) -> Effect {
        simd.vectorize(
            #[inline(always)]
            || self.narrow_each(simd, board),
        )
    }

    #[inline(always)]
    fn narrow_each<S: Simd, W: Word>(&self, simd: S, board: &mut [W]) -> Effect {
        let (mut before, mut effect) = ([W::Vector::none(simd); SIDE], Effect::None);
        for houses in self.offsets.chunks(self.together) {
            for (lane, house) in (0..16).zip(houses) {
                for (cell, &offset) in before.iter_mut().zip(house) {
                    cell[lane] = board[usize::from(offset)];
                }
            }
            let (mut after, lanes) = (before, (1 << houses.len()) - 1);
            if narrow_house(&mut after).broken.nonzero_lanes() & lanes != 0 {
                return Effect::Broken;
            }
            for lane in ones(lost(&before, &after).nonzero_lanes() & lanes) {
                for (cell, &offset) in after.iter().zip(&houses[lane]) {
                    // A cell may be in two of these houses.
                    board[usize::from(offset)] &= cell[lane % 16];
                }
                effect = Effect::Narrowed;
            }
        }
        effect
    }
}
