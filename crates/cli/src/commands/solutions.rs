use std::num::NonZeroU64;

use clap::Args;
use ninefold_batch::solutions::{self, Format, Options};

use crate::{
    arguments::{InputArgs, OutputArgs, RunArgs},
    exit::Ending,
};

/// List every solution of a puzzle, one a line, or count them
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold solutions ..231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...14..6.2..
  ninefold solutions puzzle.txt --count --limit 1000000")]
pub(crate) struct Solutions {
    /// Write only the number of solutions, which is faster and uses every thread
    #[arg(long)]
    count: bool,

    /// Draw each solution as a grid
    #[arg(long, conflicts_with = "count")]
    grid: bool,

    /// Stop at this many solutions of a puzzle
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl Solutions {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::default();
        options.format = match (self.count, self.grid) {
            (true, _) => Format::Count,
            (_, true) => Format::Grid,
            _ => Format::Lines,
        };
        options.limit = self.limit.map(NonZeroU64::get);
        options.read = self.input.read_options();
        options.output = self.output.file();

        let summary = solutions::solutions(
            &self.input.resolve()?,
            &options,
            &self.run.runner(&self.output)?,
        )?;
        Ok(self.run.voice.conclude(&summary))
    }
}
