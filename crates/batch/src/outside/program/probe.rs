//! Finds how a program wants its puzzles, by trying the common ways on an easy one.

use ninefold_core::AnyGrid;
use ninefold_results::Timing;

use super::{Program, launch::Delivery};
use crate::{
    Error,
    outside::{Launch, Layout, practice::solved},
    solving::Failure,
};

/// After one try has timed out, the others get this part of its time.
const IMPATIENCE: u32 = 5;

/// How near a try came to a solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Crashed,
    /// It may well have understood the puzzle.
    Hung,
    NoGrid,
    OtherGrid,
    KeptTheClues,
    Solved,
}

impl Program {
    /// Settles on the first way that works, or else on the best, with a warning.
    pub(super) fn probe(
        &mut self,
        layout: Option<Layout>,
        practice: &AnyGrid,
    ) -> Result<(), Error> {
        let layouts = layout.as_ref().map_or(Layout::ALL, std::slice::from_ref);
        let (mut patience, mut best) = (self.config.startup, None::<(Merit, _, String)>);
        'tries: for &delivery in self.launch.deliveries() {
            // A program that wants an argument does not hang for the lack of one.
            if delivery != Delivery::Stdin && patience < self.config.startup {
                break;
            }
            for &layout in layouts {
                self.manner = (delivery, layout);
                let Some((answer, run)) = self.ask(practice, patience, Timing::Amortised) else {
                    return Ok(());
                };
                let verdict = answer.judge(practice, &self.config.task);
                let (merit, cause) = match (&answer.failure, &answer.solution) {
                    (Some(Failure::OutOfTime), _) => (Merit::Hung, "it did not end in time".into()),
                    (Some(_), _) => (Merit::Crashed, verdict.error),
                    (None, None) => (
                        Merit::NoGrid,
                        format!("it printed no full grid, and ended with {}", run.last_line),
                    ),
                    _ if verdict.status.is_verdict() => (Merit::Solved, verdict.error),
                    (None, Some(it)) if keeps_clues(practice, it) => {
                        (Merit::KeptTheClues, verdict.error)
                    }
                    _ => (Merit::OtherGrid, verdict.error),
                };
                if run.is_missing && matches!(self.launch, Launch::Command(_)) {
                    return Err(Error::refused(cause));
                } else if best.as_ref().is_none_or(|(known, ..)| merit > *known) {
                    best = Some((merit, self.manner, cause));
                }
                match merit {
                    Merit::Solved => break 'tries,
                    Merit::Hung => patience = self.config.startup / IMPATIENCE,
                    _ if run.is_missing => break 'tries,
                    _ => {}
                }
            }
        }
        if let Some((merit, manner, cause)) = best {
            self.manner = manner;
            self.is_unreadable = merit == Merit::NoGrid;
            self.solved = solved(practice).filter(|_| merit != Merit::Hung);
            self.warning = (merit < Merit::Solved)
                .then(|| format!("it failed an easy puzzle in every layout tried: {cause}"));
        }
        Ok(())
    }
}

fn keeps_clues(puzzle: &AnyGrid, answer: &AnyGrid) -> bool {
    puzzle.digits().iter().zip(&*answer.digits()).all(|(&clue, &digit)| clue == 0 || clue == digit)
}
