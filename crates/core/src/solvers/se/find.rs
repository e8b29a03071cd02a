//! What a technique finds, with the evidence from which it is explained.

use std::rc::Rc;

use super::{
    board::{Board, Candidate, Unit},
    chains::Chain,
};
use crate::{cell_set::CellSet, solvers::techniques::Elimination};

pub(in crate::solvers) struct Find {
    /// The tenths by which it rates above its technique's lowest.
    pub(super) surcharge: u8,
    pub(in crate::solvers) effect: Effect,
    pub(in crate::solvers) reason: Reason,
}

#[derive(Clone, PartialEq)]
pub(in crate::solvers) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

pub(in crate::solvers) enum Reason {
    /// The candidate is this unit's only option.
    Single(Unit),
    /// It would be, after a pattern's eliminations.
    Direct(Elimination, Unit),
    Pattern(Elimination),
    /// Without its `extras` the board would have two solutions. That is so in the cells of a loop, which
    /// have two digits, or for a BUG everywhere.
    Uniqueness {
        in_loop: Option<(CellSet, u16)>,
        extras: Vec<Candidate>,
        then: Consequence,
    },
    /// Every way to fill the `cells` with such a candidate repeats a digit, or empties one of the `excluders`.
    Aligned {
        cells: CellSet,
        excluders: CellSet,
    },
    Chain(Rc<Chain>),
}

/// What follows if one of some extra candidates is true.
#[derive(Clone, Copy)]
pub(in crate::solvers) enum Consequence {
    /// Whatever sees them all goes.
    Seen,
    /// With these other cells, it uses up these digits in a house.
    NakedSet { house: usize, cells: CellSet, digits: u16 },
    /// At most one of their cells is left for these digits of a house, which so fill these other cells.
    HiddenSet { house: usize, cells: CellSet, digits: u16 },
    /// The other of their two cells holds this digit of a house.
    Locked { house: usize, digit: u16 },
}

impl Find {
    pub(super) fn placing(candidate: Candidate, reason: Reason) -> Self {
        Self { surcharge: 0, effect: Effect::Place(candidate), reason }
    }

    /// `None` if there is nothing to remove.
    pub(super) fn removing(
        candidates: Vec<Candidate>,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Self> {
        (!candidates.is_empty()).then(|| Self {
            surcharge: 0,
            effect: Effect::Remove(candidates),
            reason: reason(),
        })
    }

    pub(super) fn of_pattern(found: Elimination, board: &Board) -> Option<Self> {
        Self::removing(board.among(found.cells.iter().copied(), found.digits as u16), || {
            Reason::Pattern(found)
        })
    }

    pub(super) fn plus(self, surcharge: u8) -> Self {
        Self { surcharge, ..self }
    }
}

impl Effect {
    pub(super) fn apply(&self, board: &mut Board) {
        match self {
            &Self::Place(candidate) => board.place(candidate),
            Self::Remove(candidates) => candidates.iter().for_each(|&it| board.remove(it)),
        }
    }
}
