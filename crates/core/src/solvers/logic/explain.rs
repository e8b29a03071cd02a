//! The solver's moves as numbered steps, handed out one at a time.

use std::{
    fmt,
    ops::ControlFlow::{Break, Continue},
};

use super::{Logic, Technique, board::Board, moves::Move, wording::Sentence};
use crate::{Cell, Grid, Outcome, Search, Task};

impl Logic {
    /// Looks for one solution, whatever the task's limit, and shows each step to `on_step`.
    /// An error from there ends the search. A puzzle whose clues clash has no steps.
    ///
    /// ```
    /// use ninefold_core::{Logic, Task};
    /// use std::fmt::Write;
    ///
    /// let puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    /// let mut text = String::new();
    /// Logic::default().explain(&puzzle.parse()?, &Task::default(), |step| writeln!(text, "{step}"))?;
    /// assert!(text.starts_with("r5c5 = 5: the only candidate left in this cell"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain<E>(
        &self,
        puzzle: &Grid,
        task: &Task<'_>,
        mut on_step: impl FnMut(&Step) -> Result<(), E>,
    ) -> Result<Outcome, E> {
        let (mut number, mut open_guesses, mut error) = (0, Vec::new(), None);
        let mut read = |&what: &Move, &before: &Board| {
            number += 1;
            let guessed_in = open_guesses.last().copied().unwrap_or(0);
            match what {
                Move::Guess(..) => open_guesses.push(number),
                Move::Backtrack(..) => drop(open_guesses.pop()),
                _ => {}
            }
            let (after, depth) = (what.applied_to(before), open_guesses.len());
            error = on_step(&Step { number, depth, guessed_in, what, before, after }).err();
            if error.is_some() { Break(()) } else { Continue(()) }
        };
        let outcome =
            Search::run(&task.with_limit(1), |search| self.start(puzzle, search, Some(&mut read)));
        error.map_or(Ok(outcome), Err)
    }
}

/// One step of an explanation. It displays as a sentence, such as
/// `r4c7 = 6: the only place for 6 in box 6`.
#[derive(Clone, Debug)]
pub struct Step {
    number: u64,
    depth: usize,
    guessed_in: u64,
    what: Move,
    before: Board,
    after: Board,
}

impl Step {
    /// The step's place in the explanation, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of guesses that are open after this step.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The technique, unless this step belongs to the search.
    pub fn technique(&self) -> Option<Technique> {
        self.what.technique()
    }

    /// The technique's name, or else `guess`, `contradiction`, `backtrack` or `forced`.
    pub fn name(&self) -> &'static str {
        match self.what {
            Move::Guess(..) => "guess",
            Move::Contradiction(_) => "contradiction",
            Move::Backtrack(..) => "backtrack",
            _ => self.technique().map_or("forced", Technique::name),
        }
    }

    /// For a backtrack, the step of the guess that it takes back. The board returns to where it
    /// was before that step, and then loses the guessed candidate.
    pub fn undoes(&self) -> Option<u64> {
        matches!(self.what, Move::Backtrack(..)).then_some(self.guessed_in)
    }

    /// The digits that this step places.
    pub fn placements(&self) -> impl Iterator<Item = (usize, u8)> {
        self.what.placement().into_iter().map(|(cell, digit)| (cell.index(), digit))
    }

    /// The candidates that this step removes from cells that stay open, in row-major order.
    pub fn eliminations(&self) -> impl Iterator<Item = (usize, u8)> {
        self.after.open().iter().flat_map(|cell| {
            let removed = self.before.candidates(cell) & !self.after.candidates(cell);
            removed.iter().map(move |digit| (cell.index(), digit))
        })
    }

    /// The filled cells as the step finds them.
    pub fn grid(&self) -> Grid {
        self.before.grid()
    }

    /// The candidates of `cell` as the step finds them; none if it is filled.
    pub fn candidates(&self, cell: usize) -> impl Iterator<Item = u8> {
        let cell = Cell::at(cell);
        let is_open = self.before.open().contains(cell);
        self.before.candidates(cell).iter().filter(move |_| is_open)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Sentence { what: &self.what, board: &self.before, guessed_in: self.guessed_in }.fmt(f)
    }
}
