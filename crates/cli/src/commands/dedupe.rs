use std::ffi::OsString;

use anyhow::ensure;
use clap::Args;
use ninefold_batch::{
    dedupe::{self, Options},
    input::Input,
};

use crate::{
    arguments::{Destination, InputArgs, OutputArgs, RunArgs},
    exit::Ending,
};

/// Keep the first of each class of equivalent puzzles, and drop those that another file has
#[derive(Args)]
#[command(after_help = "\
The output has the input's layout, and the records that stay are unchanged.

Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe test.csv --against train.csv --dropped leaks.csv -o clean.csv")]
pub(crate) struct Dedupe {
    #[command(flatten)]
    filter: FilterArgs,
}

/// What `clean` has too.
#[derive(Args)]
pub(super) struct FilterArgs {
    /// Also drop puzzles that are equivalent to one in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<OsString>,

    /// List each dropped record and the reason, in this CSV or Parquet file
    #[arg(long, value_name = "FILE")]
    dropped: Option<Destination>,

    #[command(flatten)]
    pub(super) output: OutputArgs,

    /// Write only the puzzles, one a line, whatever the input's layout
    #[arg(long)]
    lines: bool,

    #[command(flatten)]
    pub(super) run: RunArgs,

    #[command(flatten)]
    pub(super) input: InputArgs,

    /// As --column, for the files of --against
    #[arg(long, value_name = "COLUMN", requires = "against", help_heading = "Input")]
    against_column: Option<String>,
}

impl Dedupe {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let (options, FilterArgs { input, run, output, .. }) =
            (self.filter.options()?, self.filter);
        let summary = dedupe::dedupe(&input.resolve()?, &options, &run.runner(&output)?)?;
        Ok(run.voice.conclude(&summary))
    }
}

impl FilterArgs {
    pub(super) fn options(&self) -> anyhow::Result<Options> {
        let mut options = Options::default();
        options.against = Input::resolve(&self.against)?;
        options.against_column = self.against_column.clone();
        options.lines = self.lines;
        options.read = self.input.read_options();
        options.output = self.output.file();
        if let Some(dropped) = self.dropped.as_ref().map(Destination::file) {
            let are_apart = dropped.is_some() || options.output.is_some();
            ensure!(are_apart, "--dropped - needs --output for the records");
            options.dropped = Some(dropped.unwrap_or_else(|| "/dev/stdout".into()));
        }
        Ok(options)
    }
}
