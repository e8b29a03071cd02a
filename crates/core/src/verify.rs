//! The check on every answer. No solver uses this code, so that one fault cannot both produce
//! a wrong answer and accept it.

use std::{error::Error, fmt};

use crate::{Cell, Grid};

/// A digit that stands twice in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: u8,
    first: Cell,
    second: Cell,
}

impl Clash {
    /// The two cells, in row-major order.
    pub fn cells(&self) -> [Cell; 2] {
        [self.first, self.second]
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, first, second } = self;
        let (unit, index) = if first.row() == second.row() {
            ("row", first.row())
        } else if first.column() == second.column() {
            ("column", first.column())
        } else {
            ("box", first.box_index())
        };
        write!(f, "{digit} stands twice in {unit} {}: {first} and {second}", index + 1)
    }
}

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The clue in this cell was replaced or erased.
    ClueChanged(Cell),
    /// A digit stands twice in a unit.
    RuleBroken(Clash),
    /// This cell is still blank.
    Incomplete(Cell),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClueChanged(cell) => write!(f, "the clue in {cell} was changed"),
            Self::RuleBroken(clash) => clash.fmt(f),
            Self::Incomplete(cell) => write!(f, "{cell} is blank"),
        }
    }
}

impl Error for Flaw {}

impl Grid {
    /// The first cell, in row-major order, that repeats a digit of its row, column or box.
    pub fn clash(&self) -> Option<Clash> {
        let mut holders: [[Option<Cell>; 10]; 27] = [[None; 10]; 27];
        for (second, digit) in self.clues() {
            for unit in [second.row(), 9 + second.column(), 18 + second.box_index()] {
                if let Some(first) = holders[unit][usize::from(digit)].replace(second) {
                    return Some(Clash { digit, first, second });
                }
            }
        }
        None
    }

    /// Checks that `answer` keeps this puzzle's clues, breaks no rule and is complete.
    /// The error is the first of those three that fails, at its first cell.
    #[inline]
    pub fn verify(&self, answer: &Grid) -> Result<(), Flaw> {
        if self.is_kept_by(answer) && answer.has_every_digit_in_every_unit() {
            return Ok(());
        }
        self.first_flaw(answer).map_or(Ok(()), Err)
    }

    fn first_flaw(&self, answer: &Grid) -> Option<Flaw> {
        let changed = self.clues().find(|&(cell, clue)| answer.get(cell) != Some(clue));
        changed
            .map(|(cell, _)| Flaw::ClueChanged(cell))
            .or_else(|| answer.clash().map(Flaw::RuleBroken))
            .or_else(|| Cell::all().find(|&cell| answer.get(cell).is_none()).map(Flaw::Incomplete))
    }

    fn is_kept_by(&self, answer: &Grid) -> bool {
        let pairs = self.0.iter().zip(&answer.0);
        pairs.fold(0, |changed, (&clue, &digit)| changed | clue.min(clue ^ digit)) == 0
    }

    fn has_every_digit_in_every_unit(&self) -> bool {
        // A word holds the digits of three neighbouring cells, as three sets of ten bits.
        const EVERY_DIGIT: u32 = 0b11_1111_1110;
        let merge = |word: u32| word | word >> 10 | word >> 20;
        let mut stacks = [0; 3];
        let mut in_all_units = EVERY_DIGIT;
        for band in self.0.as_chunks::<27>().0 {
            let mut boxes = [0; 3];
            for row in band.as_chunks::<9>().0 {
                let words = [0, 3, 6].map(|at| {
                    let [a, b, c] = [0, 1, 2].map(|i| DIGIT_BITS[i][usize::from(row[at + i])]);
                    a | b | c
                });
                boxes = [0, 1, 2].map(|i| boxes[i] | words[i]);
                in_all_units &= merge(words[0] | words[1] | words[2]);
            }
            stacks = [0, 1, 2].map(|i| stacks[i] | boxes[i]);
            in_all_units &= merge(boxes[0]) & merge(boxes[1]) & merge(boxes[2]);
        }
        let columns = stacks[0] & stacks[1] & stacks[2];
        in_all_units & columns & columns >> 10 & columns >> 20 == EVERY_DIGIT
    }
}

/// A digit's bit in each third of a word. On a default x86-64 build a load beats a shift.
static DIGIT_BITS: [[u32; 256]; 3] = {
    let (mut table, mut bit) = ([[0; 256]; 3], 0);
    while bit < 30 {
        table[bit / 10][bit % 10] = 1 << bit;
        bit += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn solved() -> Grid {
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
            .parse()
            .unwrap()
    }

    fn flaw(puzzle: Grid, answer: Grid) -> String {
        puzzle.verify(&answer).unwrap_err().to_string()
    }

    #[test]
    fn accepts_a_solution() {
        assert_eq!(Grid::EMPTY.verify(&solved()), Ok(()));
        assert_eq!(solved().verify(&solved()), Ok(()));
    }

    #[test]
    fn rejects_every_change_to_one_cell() {
        for cell in 0..81 {
            for digit in (0..=9).filter(|&digit| digit != solved().0[cell]) {
                let mut changed = solved();
                changed.0[cell] = digit;
                assert!(Grid::EMPTY.verify(&changed).is_err());
                assert_eq!(changed.verify(&solved()).is_ok(), digit == 0);
            }
        }
    }

    #[test]
    fn checks_rows_columns_and_boxes_separately() {
        let mut rows_only = solved();
        rows_only.0.swap(0, 9);
        assert_eq!(flaw(Grid::EMPTY, rows_only), "6 stands twice in row 1: r1c1 and r1c4");
        let mut columns_only = solved();
        columns_only.0.swap(0, 1);
        assert_eq!(flaw(Grid::EMPTY, columns_only), "5 stands twice in column 2: r1c2 and r4c2");
        let latin_square = Grid(std::array::from_fn(|i| ((i / 9 + i % 9) % 9 + 1) as u8));
        assert_eq!(flaw(Grid::EMPTY, latin_square), "2 stands twice in box 1: r1c2 and r2c1");
    }

    #[test]
    fn names_changed_clues_and_blanks() {
        let mut partial = solved();
        partial.0[80] = 0;
        assert_eq!(flaw(solved(), partial), "the clue in r9c9 was changed");
        assert_eq!(flaw(Grid::EMPTY, partial), "r9c9 is blank");
    }
}
