//! Cheap reasoning that settles most uniqueness tests without a search. It changes the speed of
//! the generator, never its puzzles.

use super::cells::{self, Cells, UNITS, members, seen_from};
use crate::{Grid, bits::ones};

/// A solved grid, indexed by digit as well as by cell.
pub(super) struct Solved {
    grid: Grid,
    places: [Cells; 10],
}

impl Solved {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { grid: *grid, places: cells::places(grid) }
    }

    /// Lists placements of which any solution that differs in the blank `cell` must make one:
    /// the cell's other candidates, or its digit's other places in a unit, whichever are fewest.
    /// A single has no rivals.
    pub(super) fn rivals(&self, cell: usize, clues: Cells, rivals: &mut Vec<(usize, u8)>) {
        let other_digits = self.other_candidates(cell, clues);
        if other_digits == 0 {
            return;
        }
        let same_digit = members(self.places_of(cell) & clues);
        let closed = same_digit.fold(clues | 1 << cell, |closed, clue| closed | seen_from(clue));
        let [row, column, box_cells] = UNITS[cell].map(|unit| unit & !closed);
        let fewer = |a: Cells, b: Cells| if a.count_ones() <= b.count_ones() { a } else { b };
        let other_cells = fewer(box_cells, fewer(row, column));
        if other_digits.count_ones() <= other_cells.count_ones() {
            rivals.extend(ones(other_digits).map(|other| (cell, other as u8)));
        } else {
            rivals.extend(members(other_cells).map(|other| (other, self.grid.0[cell])));
        }
    }

    /// Whether `cell` lies in a simple *unavoidable set* with no clue in it: cells whose digits
    /// can be rearranged into a second solution.
    pub(super) fn is_ambiguous(&self, cell: usize, clues: Cells) -> bool {
        let [row, column, box_cells] = UNITS[cell];
        ones(self.other_candidates(cell, clues)).any(|digit| {
            let other = self.places[digit];
            self.digits_can_swap(cell, other, clues)
                || self.lines_can_swap(cell, row, other & column & box_cells, clues)
                || self.lines_can_swap(cell, column, other & row & box_cells, clues)
        })
    }

    /// The digits besides its own that no clue keeps out of `cell`; digit `d` is bit `d`.
    #[inline]
    fn other_candidates(&self, cell: usize, clues: Cells) -> u64 {
        let seen = seen_from(cell) & (clues | 1 << cell);
        let mut digits = 0;
        for digit in 1..10 {
            digits |= u64::from(self.places[digit] & seen == 0) << digit;
        }
        digits
    }

    /// Follows the swaps between `line` and a parallel one that begin with `start` and the cell
    /// in `opposite`, if there is one: each digit that enters the line drives its twin out.
    fn lines_can_swap(&self, start: usize, line: Cells, opposite: Cells, clues: Cells) -> bool {
        let Some(opposite) = members(opposite).next() else { return false };
        let mut cell = start;
        loop {
            let partner = cell + opposite - start;
            if clues & (1 << cell | 1 << partner) != 0 {
                return false;
            }
            cell = (self.places_of(partner) & line).trailing_zeros() as usize;
            if cell == start {
                return true;
            }
        }
    }

    /// Follows the swaps between the digit of `start` and the digit that fills `other`.
    fn digits_can_swap(&self, start: usize, other: Cells, clues: Cells) -> bool {
        let both = self.places_of(start) | other;
        let (mut reached, mut done): (Cells, Cells) = (seen_from(start) & both, 1 << start);
        while reached & clues == 0 && reached != done {
            let cell = (reached ^ done).trailing_zeros() as usize;
            reached |= seen_from(cell) & both;
            done |= 1 << cell;
        }
        reached & clues == 0
    }

    /// The cells with the same digit as `cell`.
    fn places_of(&self, cell: usize) -> Cells {
        self.places[usize::from(self.grid.0[cell])]
    }
}
