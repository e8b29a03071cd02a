use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::bail;
use clap::Args;
use ninefold_batch::explain::{self, Candidates, Format, Options};
use ninefold_core::{SolverSpec, Techniques};
use ninefold_results::Content;

use crate::{
    arguments::{InputArgs, OutputArgs, Timeout, Voice, one_of, techniques_help},
    exit::Ending,
};

/// Solve a puzzle as a person or a textbook solver does, and say why at each step
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold explain 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold explain game.txt --steps 1
  ninefold explain puzzle.txt --candidates=stuck
  ninefold explain puzzle.txt --se
  ninefold explain puzzle.txt --techniques singles,x-wing --format json
  ninefold explain puzzle.txt -s naive,mrv,search:wdeg+singles,logic -o race.html")]
pub(crate) struct Explain {
    /// Whose steps to show, joined by commas: naive, bitmask, mrv, logic or search, or a variant
    /// such as search:mrv+lcv+forward
    #[arg(short, long, alias = "solver", value_name = "NAMES", default_value = "logic")]
    #[arg(value_delimiter = ',')]
    solvers: Vec<SolverSpec>,

    /// Give the steps of Sudoku Explainer, each with its rating, and with chains in place of guesses
    #[arg(long, conflicts_with_all = ["solvers", "techniques", "max_guesses"])]
    se: bool,

    /// Sentences, one JSON object for each explanation, or a page that plays the solvers side by
    /// side on one puzzle [default: text; html or json for a file named .html or .jsonl]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Show the candidates before every step, or with `=stuck` only where singles run out
    #[arg(long, value_name = "WHEN", value_parser = one_of(Candidates::ALL, Candidates::name))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    candidates: Option<Candidates>,

    /// Give only the first N steps, and not the solution: 1 is a hint for a game in progress
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroU64>,

    #[arg(long, value_name = "NAMES")]
    #[arg(help = techniques_help("Let logic reason with only these techniques"))]
    techniques: Option<Techniques>,

    #[command(flatten)]
    output: OutputArgs,

    /// Stop an explanation that needs more guesses than this [default: 2000; 50000 with any solver
    /// but logic]
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    /// Stop an explanation after this time, writing included
    #[arg(long, value_name = "TIME", default_value = "none", value_parser = Timeout::parse)]
    timeout: Timeout,

    #[command(flatten)]
    voice: Voice,

    #[command(flatten)]
    input: InputArgs,
}

impl Explain {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let names = || self.solvers.iter().map(SolverSpec::name);
        if self.techniques.is_some() && !names().any(|name| name == "logic") {
            bail!("--techniques goes with plain logic, which is not among --solvers");
        }
        let by_name = match Content::of_name(self.output.file().as_deref()) {
            Some(Content::Html) => Format::Html,
            Some(Content::JsonLines) => Format::Json,
            _ => Format::Text,
        };

        let mut options = Options::default();
        options.solvers = names().map(Into::into).collect();
        options.techniques = self.techniques.unwrap_or(Techniques::ALL);
        options.se = self.se;
        options.format = self.format.unwrap_or(by_name);
        options.candidates = self.candidates;
        options.steps = self.steps;
        options.timeout = self.timeout.0;
        options.max_guesses = self.max_guesses.or(Some(options.usual_guesses()));
        options.read = self.input.read_options();
        options.output = self.output.file();

        let inputs = self.input.resolve()?;
        let runner = self.voice.runner(Some(NonZeroUsize::MIN), &self.output.replacing)?;
        let summary = explain::explain(&inputs, &options, &runner)?;
        Ok(self.voice.conclude(&summary))
    }
}
