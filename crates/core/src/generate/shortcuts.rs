//! Cheap reasoning that settles most uniqueness tests without a search. It changes the speed of
//! the generator, never its puzzles.

use super::clues::places;
use crate::{Grid, cell_set::CellSet, mask::ones};

/// A solved grid, indexed by digit as well as by cell.
pub(super) struct Solved {
    pub(super) grid: Grid,
    places: [CellSet; 10],
}

impl Solved {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { grid: *grid, places: places(grid) }
    }

    /// Lists placements of which any solution that differs in the blank `cell` must make one:
    /// the cell's other candidates, or its digit's other places in a unit, whichever are fewest.
    /// A single has no rivals.
    pub(super) fn rivals(&self, cell: usize, clues: CellSet, rivals: &mut Vec<(usize, u8)>) {
        let other_digits = self.other_candidates(cell, clues);
        if other_digits == 0 {
            return;
        }
        let closed = clues | CellSet::only(cell) | (self.places_of(cell) & clues).seen();
        let [row, column, box_cells] = CellSet::houses_around(cell).map(|unit| unit - closed);
        let fewer = |a: CellSet, b: CellSet| if a.len() <= b.len() { a } else { b };
        let other_cells = fewer(box_cells, fewer(row, column));
        if other_digits.count_ones() as usize <= other_cells.len() {
            rivals.extend(ones(other_digits).map(|other| (cell, other as u8)));
        } else {
            rivals.extend(other_cells.iter().map(|other| (other, self.grid.0[cell])));
        }
    }

    /// Whether `cell` lies in a simple *unavoidable set* with no clue in it: cells whose digits
    /// can be rearranged into a second solution.
    pub(super) fn is_ambiguous(&self, cell: usize, clues: CellSet) -> bool {
        let [row, column, box_cells] = CellSet::houses_around(cell);
        ones(self.other_candidates(cell, clues)).any(|digit| {
            let other = self.places[digit];
            self.digits_can_swap(cell, other, clues)
                || self.lines_can_swap(cell, row, other & column & box_cells, clues)
                || self.lines_can_swap(cell, column, other & row & box_cells, clues)
        })
    }

    /// The digits besides its own that no clue keeps out of `cell`; digit `d` is bit `d`.
    #[inline]
    fn other_candidates(&self, cell: usize, clues: CellSet) -> u64 {
        let seen = (CellSet::peers(cell) & clues) | CellSet::only(cell);
        let mut digits = 0;
        for digit in 1..10 {
            digits |= u64::from(!self.places[digit].meets(seen)) << digit;
        }
        digits
    }

    /// Follows the swaps between `line` and a parallel one that begin with `start` and the cell
    /// in `opposite`, if there is one: each digit that enters the line drives the same digit out of it.
    fn lines_can_swap(
        &self,
        start: usize,
        line: CellSet,
        opposite: CellSet,
        clues: CellSet,
    ) -> bool {
        let Some(opposite) = opposite.first() else { return false };
        let mut cell = start;
        loop {
            let partner = cell + opposite - start;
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
    fn digits_can_swap(&self, start: usize, other: CellSet, clues: CellSet) -> bool {
        let both = self.places_of(start) | other;
        let mut done = CellSet::only(start);
        let mut reached = done | (CellSet::peers(start) & both);
        while !reached.meets(clues)
            && let Some(cell) = (reached - done).first()
        {
            reached = reached | (CellSet::peers(cell) & both);
            done = done | CellSet::only(cell);
        }
        !reached.meets(clues)
    }

    /// The cells with the same digit as `cell`.
    fn places_of(&self, cell: usize) -> CellSet {
        self.places[usize::from(self.grid.0[cell])]
    }
}
