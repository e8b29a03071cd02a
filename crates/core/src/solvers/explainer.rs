//! The solvers that can show their steps.

use std::ops::ControlFlow::Continue;

use super::{Logic, PuzzleStep, Switches, Techniques, bitmask, mrv, naive, narrator::Narrator};
use crate::{AnyGrid, Outcome, Puzzle, Search, Task};

/// A solver that can show its steps.
#[derive(Clone, Copy, Debug)]
pub struct Explainer(pub(crate) Explained);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Explained {
    Naive,
    Bitmask,
    Mrv,
    Logic(Techniques),
    Search(Switches),
}

impl Explainer {
    /// The techniques that its steps may name.
    pub fn techniques(self) -> Techniques {
        match self.0 {
            Explained::Logic(techniques) => techniques,
            Explained::Search(switches) => switches.techniques(),
            _ => Techniques::NONE,
        }
    }

    /// As [`Logic::explain`], for any shape.
    pub fn explain<E>(
        self,
        puzzle: &AnyGrid,
        task: &Task<'_>,
        mut on_step: impl FnMut(&PuzzleStep) -> Result<(), E>,
    ) -> Result<Outcome<Puzzle>, E> {
        if let Explained::Logic(techniques) = self.0 {
            return Logic::from(techniques).explain_any(puzzle, task, on_step);
        }
        let mut error = None;
        let outcome = self.narrate(puzzle, task, &mut |step| {
            error = on_step(step).err();
            error.is_none()
        });
        error.map_or(Ok(outcome), Err)
    }

    fn narrate(
        self,
        puzzle: &AnyGrid,
        task: &Task<'_>,
        read: &mut dyn FnMut(&PuzzleStep) -> bool,
    ) -> Outcome<Puzzle> {
        let puzzle = &*puzzle.to_puzzle();
        let phrases = match self.0 {
            Explained::Search(switches) => switches.phrases(),
            Explained::Mrv => ["the lowest", "a cell with the fewest candidates"],
            _ => ["the lowest", "the first empty cell"],
        };
        Search::run_on(puzzle, &task.with_limit(1), |search| {
            let Some(narrator) = &mut Narrator::new(puzzle, search, phrases, read) else {
                return Continue(());
            };
            match self.0 {
                Explained::Naive => naive::solve(puzzle, narrator),
                Explained::Bitmask => bitmask::solve(puzzle, narrator),
                Explained::Mrv => mrv::solve(puzzle, narrator),
                Explained::Search(switches) => switches.search(puzzle, narrator),
                Explained::Logic(_) => unreachable!("logic words its own steps"),
            }
        })
    }
}
