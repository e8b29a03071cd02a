//! Keeps the records that are proper puzzles with a right solution, each class once.

pub use super::filter::{SolutionColumn, Summary};
use ninefold_formats::Input;

use super::filter::{Cleaning, filter};
use crate::{Error, Runner};

/// The settings of [`clean`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the solutions to check are.
    pub solutions: SolutionColumn,
    /// Whether equivalent puzzles all stay. Leaks go all the same.
    pub keep_duplicates: bool,
    /// Whether a puzzle stays if only its solution is equivalent to that of a puzzle to check against.
    pub keep_shared_solutions: bool,
    /// The reading, the writing and the files to check against.
    pub dedupe: super::dedupe::Options,
}

/// Writes the inputs again in their own layout, with only the records whose puzzle has exactly
/// one solution and whose own solution, if they have one, is right. Among those,
/// duplicates and leaks go as in [`dedupe`](super::dedupe::dedupe). From a side of 8 up, so do
/// puzzles whose solution is equivalent to that of a puzzle to check against.
pub fn clean(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let cleaning = Cleaning {
        solutions: &options.solutions,
        keeps_duplicates: options.keep_duplicates,
        keeps_shared_solutions: options.keep_shared_solutions,
    };
    filter(inputs, &options.dedupe, Some(cleaning), &runner.context())
}
