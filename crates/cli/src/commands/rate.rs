use clap::Args;
use ninefold_batch::rate::{self, Options};

use crate::{
    arguments::{FormatArgs, InputArgs, OutputArgs, PartArgs, RunArgs, Timeout},
    exit::Ending,
};

/// Rate puzzles: a class, the hardest technique, an effort figure, and whether each is minimal
#[derive(Args)]
#[command(after_help = "\
Classes:
  easy     singles are enough
  medium   needs locked candidates or pairs
  hard     needs triples, an X-wing or an XY-wing
  expert   needs a swordfish, an XYZ-wing, simple colouring, quads or a jellyfish
  extreme  needs guessing

Effort is the mean number of guesses that a search with singles alone makes on
eight seeded equivalents of the puzzle. A puzzle is minimal if it has no clue to spare.

With --resume or --shard, an output file gets a manifest beside it. To be able to resume a run,
give --resume from its start.

Examples:
  ninefold rate puzzles.txt -o ratings.csv
  ninefold rate puzzles.txt -o ratings.csv --se
  ninefold rate puzzles.txt -o classes.csv --skip-effort --skip-minimal
  ninefold rate puzzles.txt -o ratings.jsonl --resume")]
pub(crate) struct Rate {
    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    form: FormatArgs,

    /// Leave the effort figure empty; it takes most of the time
    #[arg(long)]
    skip_effort: bool,

    /// Leave open whether a puzzle is minimal; on a large grid that takes most of the time
    #[arg(long)]
    skip_minimal: bool,

    /// Add Sudoku Explainer's rating, from 1.0 to about 12, as the columns er, ep and ed
    #[arg(long)]
    se: bool,

    /// Give up on a puzzle after this time, or never with `none`, which is the default with --se
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = Timeout::parse)]
    #[arg(default_value_if("se", "true", "none"))]
    timeout: Timeout,

    /// Give up on a puzzle whose status, or whose effort figure, takes more guesses than this
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    #[command(flatten)]
    part: PartArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Carry the input's other columns into the output
    #[arg(long, help_heading = "Input")]
    keep_columns: bool,
}

impl Rate {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::default();
        options.timeout = self.timeout.0;
        options.max_guesses = self.max_guesses;
        options.skip_effort = self.skip_effort;
        options.skip_minimal = self.skip_minimal;
        options.se = self.se;
        options.read = self.input.read_options();
        options.keep_columns = self.keep_columns;
        options.output = self.output.file();
        options.format = self.form.format;
        options.resume = self.part.resume;
        options.shard = self.part.shard;
        let summary =
            rate::rate(&self.input.resolve()?, &options, &self.run.runner(&self.output)?)?;
        Ok(self.run.voice.conclude(&summary))
    }
}
