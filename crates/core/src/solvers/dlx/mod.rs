//! Sudoku as an exact cover problem, solved by Knuth's Algorithm X with dancing links.
//!
//! The matrix has a row for each digit that a blank cell could hold, and a column for each thing
//! that must happen exactly once: a cell is filled, or a digit appears in a row, a column or a
//! box. A column with one row left is a naked or a hidden single. Choosing a row counts as a guess
//! while its column has another row left to try.
//!
//! The generator scores puzzles by these guesses, so the order of the search must not change.

mod matrix;

use std::ops::ControlFlow::{self, Continue};

use super::masked_grid::{MaskedGrid, Place};
use crate::{Cell, Grid, Outcome, Search, Solver, Task};
use matrix::Matrix;

#[derive(Default)]
pub(crate) struct Dlx {
    matrix: Matrix,
    /// The cell and the digit that each row of the matrix stands for.
    placements: Vec<(Cell, u8)>,
    empty: Vec<Place>,
}

impl Solver for Dlx {
    fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
        Search::run(task, |search| match MaskedGrid::new(puzzle, &mut self.empty) {
            Some(mut board) => {
                self.build(&board);
                self.cover_all(&mut board.grid, search)
            }
            None => Continue(()),
        })
    }
}

impl Dlx {
    /// Builds only what the clues leave of the matrix, which is quicker than covering them.
    fn build(&mut self, board: &MaskedGrid) {
        self.matrix.clear();
        self.placements.clear();
        for cell in Cell::all() {
            if let Some(clue) = board.grid.get(cell) {
                columns(cell, clue).into_iter().for_each(|column| self.matrix.cover(column));
                continue;
            }
            for digit in board.candidates(cell.into()).iter() {
                self.matrix.push_row(columns(cell, digit));
                self.placements.push((cell, digit));
            }
        }
    }

    /// Algorithm X: finds every set of rows that covers the remaining columns exactly.
    fn cover_all(&mut self, grid: &mut Grid, search: &mut Search<'_>) -> ControlFlow<()> {
        let Some(column) = self.matrix.shortest_column() else {
            return search.found(|| *grid);
        };
        self.matrix.cover(column);
        let mut node = self.matrix.down(column);
        while node != column {
            let next = self.matrix.down(node);
            if next != column {
                search.guess()?;
            }
            let (cell, digit) = self.placements[Matrix::row_of(node)];
            grid.0[cell.index()] = digit;
            self.matrix.choose(node);
            self.cover_all(grid, search)?;
            self.matrix.unchoose(node);
            node = next;
        }
        self.matrix.uncover(column);
        Continue(())
    }
}

/// The four columns that `digit` in `cell` covers.
fn columns(cell: Cell, digit: u8) -> [usize; 4] {
    let digit = usize::from(digit - 1);
    [
        cell.index(),
        81 + 9 * cell.row() + digit,
        162 + 9 * cell.column() + digit,
        243 + 9 * cell.box_index() + digit,
    ]
}
