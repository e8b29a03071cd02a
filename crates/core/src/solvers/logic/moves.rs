//! What the solver can do next, as data: a technique finds a move, and only the solver makes it.

use super::{Technique, board::Board};
use crate::{
    Cell,
    cells::Cells,
    digits::Digits,
    unit::{Kind, Unit},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    NakedSingle(Cell, u8),
    HiddenSingle(Cell, u8, Unit),
    Eliminate(Elimination),
    Guess(Cell, u8),
    /// The cell to branch on has one candidate. This happens only with naked singles off.
    Forced(Cell, u8),
    Contradiction(Contradiction),
    /// Back on the board from before a guess, the guessed digit is ruled out.
    Backtrack(Cell, u8),
}

/// None of `digits` can stand in any of `cells`, and at least one is still a candidate there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Elimination {
    pub(super) technique: Technique,
    pub(super) digits: Digits,
    pub(super) cells: Cells,
    pub(super) because: Pattern,
}

/// The evidence for an elimination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// The digit's places in `source` all lie in `target`.
    Locked { source: Unit, target: Unit },
    /// These cells have only the eliminated digits as candidates.
    NakedSubset { unit: Unit, cells: Cells },
    /// These digits fit nowhere else in the unit.
    HiddenSubset { unit: Unit, digits: Digits },
    /// The digit's places in some lines of kind `base` lie in as many lines of kind `cover`.
    Fish { base: Kind, cover: Kind, places: Cells },
    /// Whatever the pivot holds, one of the three cells holds the digit.
    Wing { pivot: Cell, pincers: [Cell; 2] },
    /// The digit stands in all cells of one colour, and the victims see both colours.
    ColourTrap { colours: [Cells; 2] },
    /// Two cells of the first colour see each other.
    ColourWrap { colours: [Cells; 2], rivals: [Cell; 2] },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contradiction {
    NoCandidate(Cell),
    NoPlace(u8, Unit),
}

impl Move {
    /// `None` for the moves of the search.
    pub(super) fn technique(&self) -> Option<Technique> {
        match self {
            Self::NakedSingle(..) => Some(Technique::NakedSingle),
            Self::HiddenSingle(..) => Some(Technique::HiddenSingle),
            Self::Eliminate(elimination) => Some(elimination.technique),
            _ => None,
        }
    }

    pub(super) fn placement(&self) -> Option<(Cell, u8)> {
        match *self {
            Self::NakedSingle(cell, digit)
            | Self::HiddenSingle(cell, digit, _)
            | Self::Guess(cell, digit)
            | Self::Forced(cell, digit) => Some((cell, digit)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, board: &mut Board) {
        match (*self, self.placement()) {
            (_, Some((cell, digit))) => board.place(cell, digit),
            (Self::Eliminate(Elimination { digits, cells, .. }), _) => board.remove(digits, cells),
            (Self::Backtrack(cell, digit), _) => {
                board.remove(Digits::only(digit), Cells::only(cell));
            }
            _ => {}
        }
    }

    pub(super) fn applied_to(&self, mut board: Board) -> Board {
        self.apply(&mut board);
        board
    }
}

impl Elimination {
    /// The elimination of one digit from `cells`, unless there are none.
    pub(super) fn of(
        digit: u8,
        cells: Cells,
        technique: Technique,
        because: Pattern,
    ) -> Option<Self> {
        (!cells.is_empty()).then(|| Self { technique, digits: Digits::only(digit), cells, because })
    }
}
