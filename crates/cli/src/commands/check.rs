use clap::Args;
use ninefold_batch::check::{self, Grouping, Options};

use crate::{
    arguments::{FormatArgs, InputArgs, OutputArgs, RunArgs},
    exit::Ending,
};

/// Score the answers beside the puzzles of a table: a verdict for each, and the accuracy
#[derive(Args)]
#[command(after_help = "\
A verdict is correct, clue_changed, rule_broken, incomplete or malformed.
The exit code is 1 unless all are correct.

Examples:
  ninefold check sudoku.csv -o verdicts.csv
  ninefold check results.csv --answer-column prediction --by-difficulty -o verdicts.csv")]
pub(crate) struct Check {
    /// Also give the accuracy for each value of this column
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// Also give the accuracy for each difficulty class, as `rate` finds it
    #[arg(long, conflicts_with = "by")]
    by_difficulty: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    form: FormatArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    input: InputArgs,

    /// The column that holds the answer, by name or by number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    answer_column: Option<String>,
}

impl Check {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::default();
        options.answer_column = self.answer_column;
        options.by =
            self.by.map(Grouping::Column).or(self.by_difficulty.then_some(Grouping::Difficulty));
        options.read = self.input.read_options();
        options.output = self.output.file();

        options.format = self.form.format;
        let summary =
            check::check(&self.input.resolve()?, &options, &self.run.runner(&self.output)?)?;
        Ok(self.run.voice.conclude(&summary))
    }
}
