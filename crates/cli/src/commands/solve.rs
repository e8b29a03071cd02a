use std::num::NonZeroU64;

use anyhow::bail;
use clap::{Args, builder::ArgPredicate};
use ninefold_batch::solve::{self, Format, Options};
use ninefold_core::{SolverSpec, Techniques};

use crate::{
    arguments::{InputArgs, OutputArgs, PartArgs, RunArgs, Timeout, one_of, techniques_help},
    entrants::Outsiders,
    exit::Ending,
};

const OUTSIDERS: [&str; 3] = ["program", "external", "plugin"];

/// Solve puzzles, and write one result row for each with its time
#[derive(Args)]
#[command(after_help = "\
An output file gets a manifest beside it, which says how the rows were made.

Examples:
  ninefold solve puzzles.txt -o timings.csv
  ninefold solve puzzles.csv --solver mrv --timeout 100ms --keep-columns
  ninefold solve puzzles.txt --program 'mine=python3 solver.py' -o mine.csv
  ninefold solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")]
pub(crate) struct Solve {
    /// The solver, or auto for the fastest on each shape; `ninefold solvers` lists them
    #[arg(short, long, default_value = "auto")]
    #[arg(default_value_if("techniques", ArgPredicate::IsPresent, "logic"))]
    #[arg(conflicts_with_all = OUTSIDERS)]
    solver: SolverSpec,

    #[arg(long, value_name = "NAMES", conflicts_with_all = OUTSIDERS)]
    #[arg(help = techniques_help("Use the logic solver with only these techniques"))]
    techniques: Option<Techniques>,

    #[command(flatten)]
    output: OutputArgs,

    /// The form of the rows; lines has only the solutions, and grid draws them [default: csv; JSON
    /// Lines or Parquet for a file named so; grid for a few puzzles on a terminal]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Stop at this many solutions: 2 settles uniqueness, 1 only finds a solution [default: 2;
    /// 1 if the solver cannot count]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,

    /// Give up on a puzzle after this time, or never with `none`
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = Timeout::parse)]
    timeout: Timeout,

    /// Give up on a puzzle that needs more guesses than this
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    #[command(flatten)]
    part: PartArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    outsiders: Outsiders,

    #[command(flatten)]
    input: InputArgs,

    /// Carry the input's other columns into the output
    #[arg(long, help_heading = "Input")]
    keep_columns: bool,
}

impl Solve {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let solver = match (self.techniques, self.solver.name()) {
            (None, _) => self.solver,
            (Some(techniques), "logic") => format!("logic:{techniques}").parse()?,
            (Some(_), other) => bail!("--techniques goes with --solver logic, not with {other}"),
        };
        let mut options = Options::new(solver);
        for entrant in self.outsiders.entrants(&[])? {
            options.limit = if entrant.can_count() { options.limit } else { 1 };
            if options.outside.replace((entrant, self.outsiders.startup)).is_some() {
                bail!("solve takes one solver; `ninefold compare` races several");
            }
        }
        options.limit = self.limit.map_or(options.limit, NonZeroU64::get);
        options.timeout = self.timeout.0;
        options.max_guesses = self.max_guesses;
        options.read = self.input.read_options();
        options.keep_columns = self.keep_columns;
        options.output = self.output.file();
        options.format = self.format;
        options.resume = self.part.resume;
        options.shard = self.part.shard;

        let summary = solve::run(&self.input.resolve()?, &options, &self.run.runner()?)?;
        Ok(self.run.voice.conclude(&summary))
    }
}
