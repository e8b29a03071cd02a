//! A grid with its pencil marks, kept as one set of cells for each digit.

use crate::{
    Cell, Grid,
    cells::Cells,
    digits::Digits,
    unit::{Kind, Unit},
};

/// The candidates of every cell in row-major order; none for a filled cell.
pub(super) type Marks = [Digits; 81];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    /// For each digit, the cells where it stands or is a candidate.
    possible: [Cells; 9],
    /// The cells that are not filled yet.
    open: Cells,
}

impl Board {
    /// Pencils in every digit that no clue rules out. `None` if two clues clash.
    pub(super) fn new(puzzle: &Grid) -> Option<Self> {
        // Blanks gather at index 0, which spares a branch for each cell.
        let (mut holding, mut seeing) = ([Cells::NONE; 10], [Cells::NONE; 10]);
        for (cell, &digit) in Cell::all().zip(puzzle.digits()) {
            let digit = usize::from(digit);
            holding[digit] = holding[digit] | Cells::only(cell);
            seeing[digit] = seeing[digit] | Cells::peers(cell);
        }
        let open = holding[0];
        let possible = std::array::from_fn(|i| holding[i + 1] | (open - seeing[i + 1]));
        let clash = (1..10).any(|digit| !(holding[digit] & seeing[digit]).is_empty());
        (!clash).then_some(Self { possible, open })
    }

    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, possible) in (1..).zip(self.possible) {
            (possible - self.open).iter().for_each(|cell| grid.0[cell.index()] = digit);
        }
        grid
    }

    pub(super) fn open(&self) -> Cells {
        self.open
    }

    pub(super) fn is_full(&self) -> bool {
        self.open.is_empty()
    }

    /// The open cells in which `digit` is a candidate.
    pub(super) fn places(&self, digit: u8) -> Cells {
        self.possible[usize::from(digit) - 1] & self.open
    }

    /// The candidates of an open cell, or the digit of a filled one.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell) -> Digits {
        let push = |bits: u16, possible: &Cells| (bits << 1) | u16::from(possible.contains(cell));
        Digits::from_bits(self.possible.iter().rev().fold(0, push))
    }

    pub(super) fn pencil_marks(&self) -> Marks {
        let mut marks = [Digits::default(); 81];
        self.open.iter().for_each(|cell| marks[cell.index()] = self.candidates(cell));
        marks
    }

    /// The open cells with exactly `count` candidates, for a count up to 3.
    #[inline(always)]
    pub(super) fn cells_with(&self, count: usize) -> Cells {
        let mut at_least = [Cells::ALL, Cells::NONE, Cells::NONE, Cells::NONE, Cells::NONE];
        for possible in self.possible {
            for n in (0..=count).rev() {
                at_least[n + 1] = at_least[n + 1] | (at_least[n] & possible);
            }
        }
        (at_least[count] - at_least[count + 1]) & self.open
    }

    /// A digit that neither stands nor is a candidate anywhere in some unit.
    pub(super) fn digit_without_place(&self) -> Option<(u8, Unit)> {
        (1..).zip(self.possible).find_map(|(digit, possible)| {
            let unit = (possible.missing_from(Kind::Box))
                .or(possible.missing_from(Kind::Row))
                .or(possible.missing_from(Kind::Column));
            Some((digit, unit?))
        })
    }

    /// Fills a cell. By elimination, the digit leaves the rest of its row, column and box.
    #[inline(always)]
    pub(super) fn place(&mut self, cell: Cell, digit: u8) {
        self.fill(Cells::only(cell), Cells::peers(cell), digit);
    }

    /// Fills several cells with one digit. Any two that see each other lose it instead, which
    /// leaves the contradiction that filling one of them would.
    #[inline(always)]
    pub(super) fn place_all(&mut self, cells: Cells, digit: u8) {
        let seen = cells.seen();
        self.fill(cells - seen, seen, digit);
    }

    #[inline(always)]
    fn fill(&mut self, filled: Cells, seen: Cells, digit: u8) {
        let remaining = self.possible[usize::from(digit) - 1] - seen;
        self.possible.iter_mut().for_each(|possible| *possible = *possible - filled);
        self.possible[usize::from(digit) - 1] = remaining;
        self.open = self.open - filled;
    }

    /// Rubs out these candidates in those of `cells` that are open.
    pub(super) fn remove(&mut self, digits: Digits, cells: Cells) {
        for digit in digits.iter() {
            let possible = &mut self.possible[usize::from(digit) - 1];
            *possible = *possible - (cells & self.open);
        }
    }
}
