//! The boards of all lanes, and the copying of one board in or out.

use fearless_simd::prelude::*;

use crate::Grid;

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// One lane's board: each cell's candidates, with digit `d` as bit `d - 1`.
pub(super) type Board = [u16; 81];

pub(super) struct Boards<S: Simd> {
    pub(super) cells: [S::u16s; 81],
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { cells: [S::u16s::splat(simd, ALL_DIGITS); 81] }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, puzzle: &Grid) {
        const CANDIDATES: [u16; 16] =
            [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        for (cell, &clue) in puzzle.0.iter().enumerate() {
            self.set(lane, cell, CANDIDATES[usize::from(clue) % 16]);
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, cell: usize, candidates: u16) {
        self.cells[cell][lane % S::u16s::LEN] = candidates;
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, lane: usize, board: &Board) {
        for (cell, &candidates) in board.iter().enumerate() {
            self.set(lane, cell, candidates);
        }
    }

    #[inline(always)]
    pub(super) fn save(&self, lane: usize, board: &mut Board) {
        for (saved, cell) in board.iter_mut().zip(&self.cells) {
            *saved = cell[lane % S::u16s::LEN];
        }
    }

    /// The digits of a lane in which every cell has one candidate.
    #[inline(always)]
    pub(super) fn solution(&self, lane: usize) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, cell) in grid.0.iter_mut().zip(&self.cells) {
            *digit = cell[lane % S::u16s::LEN].trailing_zeros() as u8 + 1;
        }
        grid
    }
}
