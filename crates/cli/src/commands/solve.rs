use std::num::NonZeroU64;

use anyhow::bail;
use clap::Args;
use ninefold_batch::{
    compare::Entrant,
    solve::{self, Format, Options},
};
use ninefold_core::{SolverSpec, Techniques};

use crate::{
    arguments::{InputArgs, OutputArgs, PartArgs, RunArgs, Timeout, one_of, techniques_help},
    entrants::{OutsideArgs, SolverChoice, built_in},
    exit::Ending,
};

/// Solve puzzles, and write a result row with its time for each puzzle and solver
#[derive(Args)]
#[command(after_help = "\
An output file gets a manifest beside it, which says how the rows were made.

Examples:
  ninefold solve puzzles.txt -o timings.csv
  ninefold solve puzzles.txt -s naive,bitmask,mrv -o timings.csv
  ninefold solve puzzles.csv --solver mrv --timeout 100ms --keep-columns
  ninefold solve puzzles.txt --program 'mine=python3 solver.py' -o mine.csv
  ninefold solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")]
pub(crate) struct Solve {
    /// Built-in solvers, each as SOLVER or NAME=SOLVER; `ninefold solvers` lists them [default: auto,
    /// the fastest for each shape, unless you enter a solver of your own]
    #[arg(short, long, alias = "solvers", value_name = "A,B", value_delimiter = ',')]
    #[arg(value_parser = built_in)]
    solver: Vec<SolverChoice>,

    #[arg(long, value_name = "NAMES")]
    #[arg(help = techniques_help("Use the logic solver with only these techniques"))]
    techniques: Option<Techniques>,

    #[command(flatten)]
    output: OutputArgs,

    /// The form of the rows; lines has only the solutions, and grid draws them [default: csv; JSON
    /// Lines or Parquet for a file named so; grid for a few puzzles on a terminal]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Stop at this many solutions: 2 settles uniqueness, 1 only finds a solution [default: 2;
    /// 1 if a solver cannot count]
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
    outside: OutsideArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Carry the input's other columns into the output
    #[arg(long, help_heading = "Input")]
    keep_columns: bool,
}

impl Solve {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = Options::new("auto".parse()?);
        options.solvers = self.solvers()?;
        options.startup = self.outside.startup;
        options.outside_limits = self.outside.limits();
        let usual_limit = if options.solvers.iter().all(Entrant::can_count) { 2 } else { 1 };
        options.limit = self.limit.map_or(usual_limit, NonZeroU64::get);
        options.timeout = self.timeout.0;
        options.max_guesses = self.max_guesses;
        options.read = self.input.read_options();
        options.keep_columns = self.keep_columns;
        options.output = self.output.file();
        options.format = self.format;
        options.resume = self.part.resume;
        options.shard = self.part.shard;

        let summary =
            solve::solve(&self.input.resolve()?, &options, &self.run.runner(&self.output)?)?;
        Ok(self.run.voice.conclude(&summary))
    }

    /// None if the default is wanted.
    fn solvers(&self) -> anyhow::Result<Vec<Entrant>> {
        let mut solvers = Vec::from_iter(self.solver.iter().flat_map(|choice| choice.0.clone()));
        if let Some(techniques) = self.techniques {
            let logic = format!("logic:{techniques}").parse::<SolverSpec>()?.into();
            match solvers.iter().position(|solver| solver.name() == "logic") {
                Some(place) => solvers[place] = logic,
                None if solvers.is_empty() => solvers.push(logic),
                None => {
                    bail!("--techniques goes with --solver logic, not with {}", solvers[0].name())
                }
            }
        }
        solvers.extend(self.outside.entrants(&[])?);
        if solvers.is_empty() && !self.solver.is_empty() {
            bail!("there is no solver to run");
        }
        Ok(solvers)
    }
}
