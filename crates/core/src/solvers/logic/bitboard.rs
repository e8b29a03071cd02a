//! A classic grid with its pencil marks, kept as one set of cells for each digit.

use super::board::Board;
use crate::{
    Grid,
    Technique::{self, HiddenSingle, LockedCandidates, NakedSingle},
    Techniques,
    cell_set::CellSet,
    mask::{ones, transpose_bytes},
    solvers::techniques::Marks,
};

#[derive(Clone, Copy)]
pub(in crate::solvers) struct Bitboard {
    /// For each digit, the cells where it stands or is a candidate.
    possible: [CellSet; 9],
    /// The cells that are not filled yet.
    open: CellSet,
}

impl Bitboard {
    /// Pencils in every digit that no clue rules out. `None` if two clues clash.
    pub(in crate::solvers) fn new(puzzle: &Grid) -> Option<Self> {
        // Blanks gather at index 0, which spares a branch for each cell.
        let (mut holding, mut seeing) = ([CellSet::NONE; 10], [CellSet::NONE; 10]);
        for (cell, &digit) in puzzle.digits().iter().enumerate() {
            let digit = usize::from(digit);
            holding[digit] = holding[digit] | CellSet::only(cell);
            seeing[digit] = seeing[digit] | CellSet::peers(cell);
        }
        let open = holding[0];
        let possible = std::array::from_fn(|i| holding[i + 1] | (open - seeing[i + 1]));
        let clash = (1..10).any(|digit| holding[digit].meets(seeing[digit]));
        (!clash).then_some(Self { possible, open })
    }

    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, possible) in (1..).zip(self.possible) {
            (possible - self.open).iter().for_each(|cell| grid.0[cell] = digit);
        }
        grid
    }

    /// The open cells with exactly `count` candidates, for a count up to 2.
    #[inline(always)]
    fn cells_with(&self, count: usize) -> CellSet {
        let mut at_least = [CellSet::ALL, CellSet::NONE, CellSet::NONE, CellSet::NONE];
        for possible in self.possible {
            for n in (0..=count).rev() {
                at_least[n + 1] = at_least[n + 1] | (at_least[n] & possible);
            }
        }
        (at_least[count] - at_least[count + 1]) & self.open
    }

    /// Fills each cell that has one candidate, and says whether there was any.
    #[inline(always)]
    fn place_naked_singles(&mut self) -> bool {
        let singles = self.cells_with(1);
        if singles.is_empty() {
            return false;
        }
        for possible in &mut self.possible {
            let chosen = *possible & singles;
            // Two singles that see each other both lose the digit, which is a contradiction too.
            let seen = chosen.seen();
            (*possible, self.open) = (*possible - seen, self.open - (chosen - seen));
        }
        true
    }

    /// Places each digit that has one place in a house, and says whether there was any.
    #[inline(always)]
    fn place_hidden_singles(&mut self) -> bool {
        let mut any = false;
        for bit in 0..9 {
            let chosen = (self.possible[bit] & self.open).alone_in_a_house();
            if !chosen.is_empty() {
                let seen = chosen.seen();
                self.fill(chosen - seen, seen, bit);
                any = true;
            }
        }
        any
    }

    /// Removes all that locked candidates rule out, and says whether there was any.
    #[inline(never)]
    fn remove_locked_candidates(&mut self) -> bool {
        let before = self.possible;
        for possible in &mut self.possible {
            *possible = *possible - ((*possible & self.open).locked_out() & self.open);
        }
        self.possible != before
    }

    #[inline(always)]
    fn fill(&mut self, filled: CellSet, seen: CellSet, bit: usize) {
        let remaining = self.possible[bit] - seen;
        self.possible.iter_mut().for_each(|possible| *possible = *possible - filled);
        self.possible[bit] = remaining;
        self.open = self.open - filled;
    }
}

impl Board for Bitboard {
    type Puzzle = Grid;
    const SHORTCUTS: Techniques = Techniques::SINGLES.with(LockedCandidates);

    fn cell_count(&self) -> usize {
        81
    }

    fn open_count(&self) -> usize {
        self.open.len()
    }

    fn digits(&self) -> impl AsRef<[u8]> {
        self.grid()
    }

    #[inline(always)]
    fn candidates(&self, cell: usize) -> u64 {
        let push = |bits: u64, possible: &CellSet| (bits << 1) | u64::from(possible.contains(cell));
        self.possible.iter().rev().fold(0, push)
    }

    fn marks(&self) -> Marks<'_, Grid> {
        let places = self.possible.map(|possible| possible & self.open);
        let cells: [_; 11] = std::array::from_fn(|at| transpose_bytes(|bit| places[bit].byte(at)));
        Marks::new(&Grid::EMPTY, &cells.as_flattened()[..81])
    }

    #[inline(always)]
    fn tightest_cell(&self) -> Option<usize> {
        let tightest = (0..3).find_map(|count| self.cells_with(count).first());
        tightest.or_else(|| self.open.iter().min_by_key(|&cell| self.candidates(cell).count_ones()))
    }

    #[inline(always)]
    fn is_dead_end(&self) -> bool {
        !self.cells_with(0).is_empty() || self.possible.iter().any(|it| it.misses_a_house())
    }

    fn is_full(&self) -> bool {
        self.open.is_empty()
    }

    #[inline(always)]
    fn place(&mut self, cell: usize, digit: u8) {
        self.fill(CellSet::only(cell), CellSet::peers(cell), usize::from(digit) - 1);
    }

    fn remove(&mut self, cell: usize, digits: u64) {
        let cell = CellSet::only(cell) & self.open;
        ones(digits).for_each(|bit| self.possible[bit] = self.possible[bit] - cell);
    }

    fn take_shortcuts(&mut self, on: Techniques) -> Option<Technique> {
        let mut hardest = None;
        while !self.is_full() && self.cells_with(0).is_empty() {
            if on.contains(NakedSingle) && self.place_naked_singles() {
                hardest = hardest.max(Some(NakedSingle));
            } else if on.contains(HiddenSingle) && self.place_hidden_singles() {
                hardest = hardest.max(Some(HiddenSingle));
            } else if on.contains(LockedCandidates) && self.remove_locked_candidates() {
                hardest = Some(LockedCandidates);
            } else {
                break;
            }
        }
        hardest
    }

    fn on_trial<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        trial(&mut self.clone())
    }
}
