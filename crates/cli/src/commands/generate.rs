use clap::Args;
use ninefold_batch::generate::{self, Clues, Options};
use ninefold_core::{Difficulty, PuzzleKind, SeRange, Symmetry};

use crate::{
    arguments::{OutputArgs, RunArgs, ShapeArgs, announced_seed, one_of},
    exit::Ending,
};

/// Make new puzzles, one per line
#[derive(Args)]
#[command(after_help = "\
Kinds:
  easy        35 clues or more in 81 cells; singles are enough
  minimal     one solution, and no clue to spare
  hard        minimal, and searched for to need many guesses; about a second each; classic only
  multiple    several solutions
  unsolvable  no solution, though no two clues clash
  singles     dug as far as singles can solve it; not minimal, but quick in any size
  unique      one solution, with exactly --clues clues or in a --difficulty; may have clues to spare
  random      --clues cells of a full grid, with one solution or many

Examples:
  ninefold generate -n 10000 --seed 1 -o puzzles.txt
  ninefold generate -n 10000 --solutions -o train.parquet
  ninefold generate -n 20 --difficulty medium --symmetry rotate180
  ninefold generate -n 20 --clues 26 --difficulty hard
  ninefold generate -n 20 --se 7.0-8.5
  ninefold generate -n 10 --kind hard
  ninefold generate -n 100 --size 6 --rules jigsaw+x
  ninefold generate -n 100 --size 25 --kind random --clues 280")]
pub(crate) struct Generate {
    #[command(flatten)]
    output: OutputArgs,

    /// Write a table with a solution beside each puzzle: CSV, or JSON Lines or Parquet by its name
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    recipe: Recipe,
}

// What settles the puzzles. A plan has these too.
#[derive(Args)]
pub(super) struct Recipe {
    /// The number of puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    count: u64,

    /// The same seed and options always give the same puzzles [default: a random one, shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The sort of puzzle [default: minimal; singles above a side of 16; unique with --clues, or with
    /// --difficulty on a shape that is not classic]
    #[arg(long, value_parser = one_of(PuzzleKind::ALL, PuzzleKind::name))]
    kind: Option<PuzzleKind>,

    /// The exact number of clues, or their share of the cells [default: as the kind gives; 45% for random]
    #[arg(long, value_name = "N|P%")]
    clues: Option<Clues>,

    /// Make puzzles of this class, as `ninefold rate` gives it
    #[arg(long, value_name = "CLASS", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// Make puzzles whose rating by Sudoku Explainer is in this range, such as 7.0-8.5
    #[arg(long, value_name = "RANGE")]
    se: Option<SeRange>,

    /// The symmetry of the pattern of clues; mirror swaps left and right, and flip top and bottom
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Pass over the seed's first N puzzles, to continue or share out a run
    #[arg(long, value_name = "N", default_value = "0", requires = "seed")]
    skip: u64,

    #[command(flatten)]
    shape: ShapeArgs,
}

impl Recipe {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::new(self.seed.unwrap_or_else(announced_seed), self.count);
        options.skip = self.skip;
        options.shape = self.shape.spec();
        options.clues = self.clues.map(|clues| clues.count_in(options.shape));
        let usual = PuzzleKind::default_for(options.shape, options.clues, self.difficulty);
        options.kind = self.kind.unwrap_or(usual);
        options.difficulty = self.difficulty;
        options.se = self.se;
        options.symmetry = self.symmetry;
        options
    }
}

impl Generate {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let mut options = self.recipe.options();
        options.solutions = self.solutions;
        options.output = self.output.file();
        let summary = generate::generate(&options, &self.run.runner(&self.output)?)?;
        Ok(self.run.voice.conclude(&summary))
    }
}
