//! Finds out how a program wants its input, by trying each delivery and layout on an easy puzzle.

use std::{slice, time::Duration};

use ninefold_core::AnyGrid;

use super::{host::Response, launch::Delivery};
use crate::{
    Error,
    outside::{layout::Layout, spec::Launch},
    solving::{Answer, EngineConfig, Failure},
};

/// Once a try has timed out, the time limit of the others is divided by this.
const TIMEOUT_DIVISOR: u32 = 5;

/// How near a try came to a solution, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Score {
    Crashed,
    /// This beats a crash, since the program may have understood the puzzle.
    TimedOut,
    NoGrid,
    OtherGrid,
    KeptTheClues,
    Solved,
}

pub(super) struct Trial {
    pub(super) input: (Delivery, Layout),
    pub(super) score: Score,
    /// What went wrong, unless the puzzle was solved.
    pub(super) cause: String,
}

/// Returns the first trial that solves `puzzle`, or else the best one, or `None` if cancelled. `run`
/// runs the program once, with a time limit. A command that cannot be started is an error.
pub(super) fn probe(
    launch: &Launch,
    layout: Option<Layout>,
    config: &EngineConfig,
    puzzle: &AnyGrid,
    mut run: impl FnMut((Delivery, Layout), Duration) -> Option<(Answer, Response)>,
) -> Result<Option<Trial>, Error> {
    let layouts = layout.as_ref().map_or(Layout::ALL, slice::from_ref);
    let (mut timeout, mut best) = (config.startup, None::<Trial>);
    for &delivery in launch.deliveries() {
        // A program that hung was not waiting for an argument, so the other deliveries are pointless.
        if delivery != Delivery::Stdin && timeout < config.startup {
            break;
        }
        for &layout in layouts {
            let Some((answer, response)) = run((delivery, layout), timeout) else {
                return Ok(None);
            };
            let (score, cause) = score(&answer, &response, puzzle, config);
            let could_not_start = response.attempt.could_not_start();
            if could_not_start && launch.shell_command().is_some() {
                return Err(Error::refused(cause));
            } else if best.as_ref().is_none_or(|best| score > best.score) {
                best = Some(Trial { input: (delivery, layout), score, cause });
            }
            if score == Score::Solved || could_not_start {
                return Ok(best);
            } else if score == Score::TimedOut {
                timeout = config.startup / TIMEOUT_DIVISOR;
            }
        }
    }
    Ok(best)
}

fn score(
    answer: &Answer,
    response: &Response,
    puzzle: &AnyGrid,
    config: &EngineConfig,
) -> (Score, String) {
    let verdict = answer.judge(puzzle, &config.task);
    match (&answer.failure, &answer.solution) {
        (Some(Failure::OutOfTime), _) => (Score::TimedOut, "it did not end in time".into()),
        (Some(_), _) => (Score::Crashed, verdict.error),
        (None, None) => (
            Score::NoGrid,
            format!("it printed no full grid, and ended with {}", response.last_line),
        ),
        _ if verdict.status.is_verdict() => (Score::Solved, verdict.error),
        (None, Some(grid)) if keeps_clues(puzzle, grid) => (Score::KeptTheClues, verdict.error),
        _ => (Score::OtherGrid, verdict.error),
    }
}

fn keeps_clues(puzzle: &AnyGrid, answer: &AnyGrid) -> bool {
    puzzle.digits().iter().zip(&*answer.digits()).all(|(&clue, &digit)| clue == 0 || clue == digit)
}
