use clap::Args;
use ninefold_batch::clean::{self, Options, SolutionColumn};

use super::dedupe::FilterArgs;
use crate::exit::Ending;

/// Keep only proper puzzles with a right solution, without duplicates and leaks
#[derive(Args)]
#[command(after_help = "\
A proper puzzle has exactly one solution. The output has the input's layout, and
the records that stay are unchanged. The exit code is 1 if a record is malformed
or gets no verdict, and 0 whatever else is dropped.

From a side of 8 up, a puzzle also leaks if its solution is that of a puzzle in
--against, or equivalent to it.

Examples:
  ninefold clean messy.csv --dropped dropped.csv -o clean.csv
  ninefold clean train.csv --against test.csv --ignore-solutions -o clean.csv")]
pub(crate) struct Clean {
    /// Keep every copy of a puzzle, which is faster
    #[arg(long)]
    keep_duplicates: bool,

    /// Keep puzzles that share only their solution with a puzzle of --against
    #[arg(long, requires = "against")]
    keep_shared_solutions: bool,

    /// Keep records whose solution is wrong or missing
    #[arg(long, conflicts_with = "solution_column")]
    ignore_solutions: bool,

    #[command(flatten)]
    filter: FilterArgs,

    /// The column that holds the solution, by name or by number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    solution_column: Option<String>,
}

impl Clean {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::default();
        options.dedupe = self.filter.options()?;
        options.keep_duplicates = self.keep_duplicates;
        options.keep_shared_solutions = self.keep_shared_solutions;
        options.solutions = match (self.solution_column, self.ignore_solutions) {
            (Some(column), _) => SolutionColumn::Given(column),
            (None, true) => SolutionColumn::Ignored,
            (None, false) => SolutionColumn::Detected,
        };

        let FilterArgs { input, run, output, .. } = self.filter;
        let summary = clean::clean(&input.resolve()?, &options, &run.runner(&output)?)?;
        Ok(run.voice.conclude(&summary))
    }
}
