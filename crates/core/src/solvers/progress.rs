//! What the textbook solvers report as they go: to a `Search`, or to the narrator of an explanation.

use std::ops::ControlFlow;

use crate::{Search, Sudoku};

/// A search that is told of guesses and solutions.
pub(super) trait Progress {
    fn guess(&mut self) -> ControlFlow<()>;
    fn found(&mut self, digits: &[u8]) -> ControlFlow<()>;
    /// Ends a search that has proved nothing. It always breaks.
    fn give_up(&mut self) -> ControlFlow<()>;

    /// Notes work on so many cells, and breaks if the time has run out.
    fn work(&mut self, cells: usize) -> ControlFlow<()>;

    /// Only an explanation listens. For any other search this compiles to nothing.
    #[inline(always)]
    fn note(&mut self, _: Event) {}
}

/// What a backtracking solver does. Cells and houses are given by their numbers.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Put(usize, u8, Why),
    TakeBack(usize),
    DeadEnd(DeadEnd),
    Restart,
}

#[derive(Clone, Copy)]
pub(super) enum Why {
    /// It is the next digit for the cell that the search has chosen.
    Chosen,
    NakedSingle,
    /// In this house.
    HiddenSingle(usize),
}

#[derive(Clone, Copy)]
pub(super) enum DeadEnd {
    /// This cell has none, or none that is untried.
    NoCandidate(usize),
    /// For this digit in this house.
    NoPlace(u8, usize),
}

impl<P: Sudoku> Progress for Search<'_, P> {
    fn guess(&mut self) -> ControlFlow<()> {
        Search::guess(self)
    }

    fn found(&mut self, digits: &[u8]) -> ControlFlow<()> {
        self.found_digits(digits)
    }

    fn give_up(&mut self) -> ControlFlow<()> {
        Search::give_up(self)
    }

    fn work(&mut self, cells: usize) -> ControlFlow<()> {
        Search::work(self, cells)
    }
}
