use std::num::NonZeroU32;

use clap::Args;
use ninefold_batch::shuffle::{self, Options};

use crate::{
    arguments::{InputArgs, OutputArgs, RunArgs, announced_seed},
    exit::Ending,
};

/// Write random equivalents of puzzles: the same logic, with lines reordered and digits renamed
#[derive(Args)]
#[command(after_help = "\
A table stays a table: its solution gets the puzzle's transformation, and its
other columns are kept.

Example:
  ninefold shuffle train.csv --seed 1 --copies 8 -o augmented.csv")]
pub(crate) struct Shuffle {
    /// The same seed gives the same output, on any number of threads [default: a random one, shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many equivalents to write for each puzzle
    #[arg(long, value_name = "K", default_value = "1")]
    copies: NonZeroU32,

    #[command(flatten)]
    output: OutputArgs,

    /// Write only the puzzles, one a line, even for a table
    #[arg(long)]
    lines: bool,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl Shuffle {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::new(self.seed.unwrap_or_else(announced_seed));
        options.copies = self.copies;
        options.lines = self.lines;
        options.read = self.input.read_options();
        options.output = self.output.file();

        let summary =
            shuffle::shuffle(&self.input.resolve()?, &options, &self.run.runner(&self.output)?)?;
        Ok(self.run.voice.conclude(&summary))
    }
}
