//! Keeps the records that are proper puzzles with a right solution, each class once.

mod inspector;
mod solutions;

use inspector::Referee;
pub use solutions::SolutionColumn;
use solutions::Solutions;

use super::dedupe;
pub use crate::sieve::Summary;
use crate::{Error, Runner, input::Input, sieve::sift, sources::Source};

/// The settings of [`clean`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the solutions to check are.
    pub solutions: SolutionColumn,
    /// Whether equivalent puzzles all stay. Leaks go all the same.
    pub keep_duplicates: bool,
    /// The reading, the writing and the files to check against.
    pub dedupe: dedupe::Options,
}

/// Writes the inputs again in their own layout, with only the records whose puzzle has exactly
/// one solution and whose own solution, if they have one, is right. Among those,
/// duplicates and leaks go as in [`dedupe`](dedupe::dedupe).
pub fn clean(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let mut settings = options.dedupe.settings();
    settings.keeps_duplicates = options.keep_duplicates;
    (settings.read.whole_rows, settings.read.refuses_ragged_rows) = (true, true);
    if let SolutionColumn::Given(column) = &options.solutions {
        settings.read.answer_column = Some(column.clone());
    }
    let referee = |sources: &[Source]| {
        let found = sources.iter().map(|source| Solutions::find(source, &options.solutions));
        Ok(Referee::new(found.collect::<Result<_, _>>()?, context))
    };
    sift(inputs, &settings, referee, context)
}
