use clap::Args;
use ninefold_batch::canonical::{self, Format, Options};

use crate::{
    arguments::{InputArgs, OutputArgs, RunArgs, one_of},
    exit::Ending,
};

/// Write each puzzle's canonical form, which it shares with exactly its equivalents
#[derive(Args)]
#[command(after_help = "\
The form of a classic puzzle is its row minlex: the smallest equivalent, with a
blank counting as 0. The exit code is 1 if a record is malformed or gets no form.

Examples:
  ninefold canonical puzzles.txt -o forms.txt
  ninefold canonical train.csv --keep-columns -o keyed.parquet")]
pub(crate) struct Canonical {
    #[command(flatten)]
    output: OutputArgs,

    /// Lines have only the forms [default: lines; csv with --keep-columns; CSV, JSON Lines or
    /// Parquet for a file named so]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Carry the input's other columns into the output
    #[arg(long, help_heading = "Input")]
    keep_columns: bool,
}

impl Canonical {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::default();
        options.read = self.input.read_options();
        options.keep_columns = self.keep_columns;
        options.output = self.output.file();
        options.format = self.format;
        let runner = self.run.runner(&self.output)?;
        let summary = canonical::canonical(&self.input.resolve()?, &options, &runner)?;
        Ok(self.run.voice.conclude(&summary))
    }
}
