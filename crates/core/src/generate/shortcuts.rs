//! Cheap reasoning that settles most uniqueness tests without a search. It changes the speed of
//! the generator, never its puzzles.

use super::clues::places;
use crate::{Cell, Grid, bits::ones, cells::Cells};

/// A solved grid, indexed by digit as well as by cell.
pub(super) struct Solved {
    grid: Grid,
    places: [Cells; 10],
}

impl Solved {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { grid: *grid, places: places(grid) }
    }

    /// Lists placements of which any solution that differs in the blank `cell` must make one:
    /// the cell's other candidates, or its digit's other places in a unit, whichever are fewest.
    /// A single has no rivals.
    pub(super) fn rivals(&self, cell: Cell, clues: Cells, rivals: &mut Vec<(Cell, u8)>) {
        let other_digits = self.other_candidates(cell, clues);
        if other_digits == 0 {
            return;
        }
        let closed = clues | Cells::only(cell) | (self.places_of(cell) & clues).seen();
        let [row, column, box_cells] = Cells::units_around(cell).map(|unit| unit - closed);
        let fewer = |a: Cells, b: Cells| if a.len() <= b.len() { a } else { b };
        let other_cells = fewer(box_cells, fewer(row, column));
        if other_digits.count_ones() as usize <= other_cells.len() {
            rivals.extend(ones(other_digits).map(|other| (cell, other as u8)));
        } else {
            rivals.extend(other_cells.iter().map(|other| (other, self.grid.0[cell.index()])));
        }
    }

    /// Whether `cell` lies in a simple *unavoidable set* with no clue in it: cells whose digits
    /// can be rearranged into a second solution.
    pub(super) fn is_ambiguous(&self, cell: Cell, clues: Cells) -> bool {
        let [row, column, box_cells] = Cells::units_around(cell);
        ones(self.other_candidates(cell, clues)).any(|digit| {
            let other = self.places[digit];
            self.digits_can_swap(cell, other, clues)
                || self.lines_can_swap(cell, row, other & column & box_cells, clues)
                || self.lines_can_swap(cell, column, other & row & box_cells, clues)
        })
    }

    /// The digits besides its own that no clue keeps out of `cell`; digit `d` is bit `d`.
    #[inline]
    fn other_candidates(&self, cell: Cell, clues: Cells) -> u64 {
        let seen = (Cells::peers(cell) & clues) | Cells::only(cell);
        let mut digits = 0;
        for digit in 1..10 {
            digits |= u64::from(!self.places[digit].meets(seen)) << digit;
        }
        digits
    }

    /// Follows the swaps between `line` and a parallel one that begin with `start` and the cell
    /// in `opposite`, if there is one: each digit that enters the line drives its twin out.
    fn lines_can_swap(&self, start: Cell, line: Cells, opposite: Cells, clues: Cells) -> bool {
        let Some(opposite) = opposite.first() else { return false };
        let mut cell = start;
        loop {
            let partner = Cell::at(cell.index() + opposite.index() - start.index());
            if clues.contains(cell) || clues.contains(partner) {
                return false;
            }
            match (self.places_of(partner) & line).first() {
                Some(twin) if twin != start => cell = twin,
                _ => return true,
            }
        }
    }

    /// Follows the swaps between the digit of `start` and the digit that fills `other`.
    fn digits_can_swap(&self, start: Cell, other: Cells, clues: Cells) -> bool {
        let both = self.places_of(start) | other;
        let mut done = Cells::only(start);
        let mut reached = done | (Cells::peers(start) & both);
        while !reached.meets(clues)
            && let Some(cell) = (reached - done).first()
        {
            reached = reached | (Cells::peers(cell) & both);
            done = done | Cells::only(cell);
        }
        !reached.meets(clues)
    }

    /// The cells with the same digit as `cell`.
    fn places_of(&self, cell: Cell) -> Cells {
        self.places[usize::from(self.grid.0[cell.index()])]
    }
}
