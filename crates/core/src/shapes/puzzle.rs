//! A puzzle of any shape.

use super::shape::Shape;
use crate::{Grid, InputError, Position, mask::ones};

/// A shape, and the candidates of each of its cells. A clue is a cell with one candidate.
///
/// It parses from one line that carries its rules, and displays so:
///
/// | Line | Is |
/// |---|---|
/// | `CELLS` | Plain Sudoku with the squarest boxes. A cell is `1` to `9`, `A` to `Z` or `.`; above a side of 35 they are numbers between spaces |
/// | `3x2@CELLS` | Boxes of three rows and two columns |
/// | `x@CELLS`, `windoku@CELLS` | With diagonals, or windows |
/// | `jigsaw@CELLS@REGIONS` | With a label for each cell, written as the cells are |
/// | `marks@MARKS` | Pencil marks: each cell has a place for each digit. For a plain 9×9, the 729 characters alone |
///
/// Words are joined by `+`, as in `jigsaw+x@`. The alternate form, `{:#}`, draws the clues.
///
/// ```
/// use ninefold_core::{Puzzle, SolverSpec, Task};
///
/// let puzzle: Puzzle = "x@12..............".parse()?;
/// let mut solver = "dlx".parse::<SolverSpec>()?.build_for_shapes().unwrap();
/// let outcome = solver.solve(&puzzle, &Task::default());
/// assert_eq!(puzzle.verify(outcome.solution().unwrap()), Ok(()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) shape: Shape,
    pub(crate) candidates: Vec<u64>,
}

impl Puzzle {
    /// A puzzle from its digits in row-major order, 0 for a blank.
    pub fn from_digits(shape: &Shape, digits: &[u8]) -> Result<Self, InputError> {
        // A digit out of range leaves its cell without a candidate.
        let candidates = |&digit: &u8| match digit {
            0 => shape.all_digits(),
            _ => 1_u64.checked_shl(u32::from(digit) - 1).unwrap_or(0) & shape.all_digits(),
        };
        let puzzle = Self::from_candidates(shape, digits.iter().map(candidates).collect())?;
        match puzzle.candidates.iter().position(|&set| set == 0) {
            Some(cell) => Err(too_high(digits[cell].into(), cell, shape.side())),
            None => Ok(puzzle),
        }
    }

    /// A puzzle from its pencil marks in row-major order. Digit `d` is bit `d - 1`.
    pub fn from_candidates(shape: &Shape, candidates: Vec<u64>) -> Result<Self, InputError> {
        let (count, side) = (candidates.len(), shape.side());
        if count != shape.cells() {
            return Err(InputError(format!(
                "{count} cells where a {side}×{side} grid has {}",
                shape.cells()
            )));
        }
        match candidates.iter().position(|set| set & !shape.all_digits() != 0) {
            Some(cell) => Err(too_high(candidates[cell].ilog2() as usize + 1, cell, side)),
            None => Ok(Self { shape: shape.clone(), candidates }),
        }
    }

    /// Its size and its rules.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The candidates of each cell, as they were given.
    pub fn candidates(&self) -> &[u64] {
        &self.candidates
    }

    /// The clues in row-major order, with 0 for any other cell.
    pub fn digits(&self) -> impl Iterator<Item = u8> {
        self.candidates.iter().map(|&set| clue(set))
    }

    /// Whether some cell is neither a clue nor free to hold any digit.
    pub fn has_pencil_marks(&self) -> bool {
        self.candidates.iter().any(|&set| clue(set) == 0 && set != self.shape.all_digits())
    }

    /// A solver that suits the puzzle with the highest key suits the others too.
    pub fn generality(&self) -> impl Ord + use<> {
        let shape = &self.shape;
        (shape.side(), self.has_pencil_marks(), shape.houses().count(), shape.boxes().is_none())
    }

    /// The same puzzle as a [`Grid`], if it is a classic one. The fastest solvers take only those.
    pub fn to_grid(&self) -> Option<Grid> {
        let digits = Vec::from_iter(self.digits()).try_into().ok()?;
        let grid = Grid::from_digits(digits)?;
        (Self::from(&grid) == *self).then_some(grid)
    }

    /// The puzzle with its digits renamed, such that puzzles which differ only in those names
    /// become equal.
    #[must_use]
    pub fn with_standard_digits(&self) -> Self {
        let places = |bit: usize| self.candidates.iter().map(move |set| set >> bit & 1);
        let mut order = Vec::from_iter(0..self.shape.side());
        order.sort_by(|&a, &b| places(b).cmp(places(a)));
        let mut names = vec![0; order.len() + 1];
        order.into_iter().zip(1..).for_each(|(bit, name)| names[bit + 1] = name);
        let candidates = self.candidates.iter().map(|&set| renamed(set, &names)).collect();
        Self { shape: self.shape.clone(), candidates }
    }
}

impl From<&Grid> for Puzzle {
    fn from(grid: &Grid) -> Self {
        Self::from_digits(Shape::classic(), grid.digits()).expect("a grid has 81 digits up to 9")
    }
}

fn clue(candidates: u64) -> u8 {
    if candidates.is_power_of_two() { candidates.trailing_zeros() as u8 + 1 } else { 0 }
}

/// The candidates with each digit `d` renamed to `names[d]`.
pub(crate) fn renamed(candidates: u64, names: &[u8]) -> u64 {
    ones(candidates).map(|bit| 1 << (names[bit + 1] - 1)).sum()
}

fn too_high(digit: usize, cell: usize, side: usize) -> InputError {
    InputError(format!("{} has {digit}, but the digits end at {side}", Position::of(cell, side)))
}
