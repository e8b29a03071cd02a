//! The check on every answer. No solver uses this code, so that one fault cannot both produce
//! a wrong answer and accept it.

use std::{error::Error, fmt};

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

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
    pub fn verify(&self, answer: &Grid) -> Result<(), Flaw> {
        if dispatch!(Level::new(), simd => self.is_solved_by(simd, answer)) {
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

    /// Every unit must have the digits 1 to 8, whose set fits a byte. If each column also sums to
    /// 45, there are nine nines, and they fill the cells that the units have left.
    #[inline(always)]
    fn is_solved_by<S: Simd>(&self, simd: S, answer: &Grid) -> bool {
        const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let none = u8x16::splat(simd, 0);
        let (mut changes, mut sums, mut columns) = (none, none, none);
        let (mut in_all_rows, mut in_all_boxes) = (!none, !none);
        for band in 0..3 {
            let mut boxes = none;
            for row in 3 * band..3 * band + 3 {
                let (clues, digits) = (self.row(simd, row), answer.row(simd, row));
                let bits = u8x16::simd_from(simd, BITS).swizzle_dyn_within_blocks(digits);
                // Each byte gathers those to its right.
                let triads = bits | bits.slide::<1>(none) | bits.slide::<2>(none);
                in_all_rows &= triads | triads.slide::<3>(none) | triads.slide::<6>(none);
                changes |= clues.min(clues ^ digits);
                (sums, columns, boxes) = (sums + digits, columns | bits, boxes | triads);
            }
            in_all_boxes &= boxes;
        }
        let are_right = |bytes: u8x16<S>, right: u8, places: u64| {
            bytes.simd_eq(right).to_bitmask() & places == places
        };
        are_right(changes | sums ^ 45 | !columns, 0, 0b111_111_111)
            && are_right(in_all_rows, u8::MAX, 0b000_000_001)
            && are_right(in_all_boxes, u8::MAX, 0b001_001_001)
    }

    /// A row, in the first nine bytes.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, row: usize) -> u8x16<S> {
        let last = u8x16::from_slice(simd, &self.0[81 - 16..]);
        if row == 8 {
            last.slide::<7>(last)
        } else {
            u8x16::from_slice(simd, &self.0[9 * row..][..16])
        }
    }
}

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
    fn every_level_accepts_just_what_has_no_flaw() {
        let random = &mut crate::Random::new(1, 0);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let mut answer = crate::Transform::random(random).apply(&solved());
            let puzzle = Grid(answer.0.map(|digit| digit * u8::from(random.below(20) == 0)));
            // Swaps of cells, of rows and of digits keep many of the sets and sums.
            let [a, b] = [(); 2].map(|()| random.below(81));
            let [x, y] = [a, b].map(|cell| (cell % 10) as u8);
            match random.below(4) {
                0 => answer.0.swap(a, b),
                1 => (0..9).for_each(|at| answer.0.swap(a / 9 * 9 + at, b / 9 * 9 + at)),
                2 => (0..9).for_each(|at| answer.0.swap(a % 9 + 9 * at, b % 9 + 9 * at)),
                _ => answer.0 = answer.0.map(|digit| if digit == x { y } else { digit }),
            }
            let is_right = puzzle.first_flaw(&answer).is_none();
            accepted += usize::from(is_right);
            for level in crate::VectorLevel::available() {
                let verdict = dispatch!(level.level, simd => puzzle.is_solved_by(simd, &answer));
                assert_eq!(verdict, is_right, "{level}: {puzzle} {answer}");
            }
        }
        assert!((1000..10_000).contains(&accepted), "{accepted}");
    }

    #[test]
    fn names_changed_clues_and_blanks() {
        let mut partial = solved();
        partial.0[80] = 0;
        assert_eq!(flaw(solved(), partial), "the clue in r9c9 was changed");
        assert_eq!(flaw(Grid::EMPTY, partial), "r9c9 is blank");
    }
}
