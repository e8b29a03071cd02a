//! Backtracking as it is first taught: take the first empty cell, try the digits 1 to 9, and
//! scan the row, column and box for each. Every placement counts as a guess.

use std::ops::ControlFlow::{self, Continue};

use crate::{Grid, Outcome, Search, Solver, Task};

#[derive(Default)]
pub(crate) struct Naive {
    cells: [[u8; 9]; 9],
}

impl Solver for Naive {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        Search::run(task, |search| {
            self.cells = [[0; 9]; 9];
            for (cell, digit) in puzzle.clues() {
                if !self.fits(cell.row(), cell.column(), digit) {
                    return Continue(());
                }
                self.cells[cell.row()][cell.column()] = digit;
            }
            self.fill(0, search)
        })
    }
}

impl Naive {
    /// Finds every way to fill the empty cells, all of which lie at `start` or later.
    fn fill(&mut self, start: usize, search: &mut Search<'_>) -> ControlFlow<()> {
        let cells = self.cells.as_flattened();
        let Some(index) = (start..81).find(|&index| cells[index] == 0) else {
            return search.found(|| Grid(std::array::from_fn(|index| cells[index])));
        };
        let (row, column) = (index / 9, index % 9);
        for digit in 1..10 {
            if self.fits(row, column, digit) {
                search.guess()?;
                self.cells[row][column] = digit;
                self.fill(index + 1, search)?;
                self.cells[row][column] = 0;
            }
        }
        Continue(())
    }

    fn fits(&self, row: usize, column: usize, digit: u8) -> bool {
        let (top, left) = (row / 3 * 3, column / 3 * 3);
        (0..9).all(|i| self.cells[row][i] != digit)
            && (0..9).all(|i| self.cells[i][column] != digit)
            && (0..9).all(|i| self.cells[top + i / 3][left + i % 3] != digit)
    }
}
