//! Writes new puzzles.

use std::{fmt, iter, path::PathBuf};

use ninefold_core::{
    AnyGrid, Difficulty, GenerateError, Generator, PuzzleKind, ShapeSpec, Symmetry, Task,
};
use ninefold_formats::Request;
use ninefold_results::{Content, Row, names_parquet};
use ninefold_text::{counted, grouped, shown};

use super::pair::Pair;
use crate::{
    Error, RunSummary, Runner,
    driver::{Run, job_summary},
    pipeline::{self, Claim},
    runner::Context,
    solving::{TimedSolver, fastest},
};

const PER_CHUNK: usize = 4096;

/// The settings of [`generate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The seed, which with the other options settles every puzzle.
    pub seed: u64,
    /// The number of puzzles to write.
    pub count: u64,
    /// The number of the seed's puzzles to pass over first.
    pub skip: u64,
    /// The sort of puzzle.
    pub kind: PuzzleKind,
    /// The class that every puzzle must have, if any.
    pub difficulty: Option<Difficulty>,
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// The size and the rules. Without a side it is 9.
    pub shape: ShapeSpec,
    /// The number of clues, for [`PuzzleKind::Random`].
    pub clues: Option<usize>,
    /// Whether to write a table with a solution beside each puzzle: CSV, unless the output's name
    /// promises JSON Lines or Parquet.
    pub solutions: bool,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

impl Options {
    /// The first `count` minimal puzzles of a seed, to standard output.
    pub fn new(seed: u64, count: u64) -> Self {
        let (kind, symmetry, shape) = Default::default();
        Self {
            seed,
            count,
            skip: 0,
            kind,
            difficulty: None,
            symmetry,
            shape,
            clues: None,
            solutions: false,
            output: None,
        }
    }
}

/// What a run wrote. It displays as a line for the user.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
    puzzles: u64,
    seed: u64,
    kind: PuzzleKind,
}

impl Summary {
    /// The number of puzzles written.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }
}

job_summary!("");

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzles, seed) = (counted(self.puzzles, "puzzle"), self.seed);
        if self.was_interrupted() {
            return f.write_str(&self.run_summary.warnings());
        }
        writeln!(
            f,
            "Generated {puzzles} from seed {seed} in {}.",
            self.run_summary.pace(self.puzzles)
        )?;
        match self.kind {
            PuzzleKind::Singles => {
                writeln!(f, "They are dug as far as singles can solve them, and are not minimal.")
            }
            _ => Ok(()),
        }
    }
}

/// Writes the puzzles in order. They are the same on any number of threads.
pub fn generate(options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let path = options.output.as_deref();
    let mut run = Run::open("generate", &[], Request::default(), path, context)?;
    let generator = generator(options)?.with_cancel(&context.cancel);
    let format = options.solutions.then(|| run.row_format(None));
    if format.is_none() {
        run.content = if names_parquet(path) { Content::Csv } else { Content::Lines };
    }
    let mut output = run.create()?;
    match format {
        Some(format) => output.write(&format.header(Pair::COLUMNS.iter().copied()))?,
        None if names_parquet(path) => output.write(b"puzzle\n")?,
        None => {}
    }
    let encode = |pair: Pair<'_>, bytes: &mut Vec<u8>, (): &mut ()| match format {
        Some(format) => format.write(&pair, iter::empty(), bytes),
        None => {
            pair.puzzle.write_line(bytes);
            bytes.push(b'\n');
        }
    };
    let write = |bytes: &[u8], ()| context.write(&mut output, bytes);
    let puzzles = produce(options, &generator, context, encode, write)?;
    let mut run_summary = run.finish(output)?;
    if run_summary.was_interrupted() {
        let kept = run_summary.draft.as_deref().map(|draft| format!(", kept in {}", shown(draft)));
        let (made, seed) = (counted(puzzles, "puzzle"), options.seed);
        run_summary.notes =
            format!("Interrupted after {made} of seed {seed}{}.\n", kept.unwrap_or_default());
    }
    Ok(Summary { run_summary, puzzles, seed: options.seed, kind: options.kind })
}

/// Gives the puzzles to a sink with two halves, as a run does its rows, and counts them.
pub(crate) fn produce<T: Default + Send>(
    options: &Options,
    generator: &Generator<'_>,
    context: &Context,
    encode: impl Fn(Pair<'_>, &mut Vec<u8>, &mut T) + Sync,
    mut write: impl FnMut(&[u8], T) -> Result<(), Error> + Send,
) -> Result<u64, Error> {
    // A piece's note has the number of puzzles made, and why there are no more.
    let worker = |base: &u64, claim: &mut Claim<'_>, bytes: &mut Vec<u8>| {
        let first = options.skip + base + claim.taken().start as u64;
        let (puzzles, result) = if generator.is_classic() {
            let count = claim.by_ref().take(puzzles_in_a_piece(options)).count();
            let mut puzzles = Vec::with_capacity(count);
            let result = generator.append(first..first + count as u64, &mut puzzles);
            (Vec::from_iter(puzzles.into_iter().map(AnyGrid::Classic)), result)
        } else {
            let made = claim.next().map(|_| generator.puzzle(first)).transpose();
            (made.iter().flatten().cloned().map(AnyGrid::Shaped).collect(), made.map(drop))
        };
        let mut solutions = vec![None; puzzles.len()];
        if options.solutions {
            let task = Task::default().with_limit(1).with_cancel(&context.cancel);
            let mut solver = TimedSolver::new(&fastest());
            let answers = solver.solve(puzzles.iter(), &task).iter();
            solutions = answers.map(|answer| answer.solution.clone()).collect();
        }
        let mut gathered = T::default();
        for (puzzle, solution) in puzzles.iter().zip(&solutions) {
            encode(Pair { puzzle, solution: solution.as_ref() }, bytes, &mut gathered);
        }
        claim.mark_done(solutions.len());
        (solutions.len() as u64, gathered, result)
    };
    let mut puzzles = 0;
    let _showing = context.progress.show("puzzle", Some(options.count));
    let numbers = pipeline::numbers(options.count, PER_CHUNK);
    let write = |bytes: &mut Vec<u8>, (made, gathered, result)| {
        write(bytes, gathered)?;
        puzzles += made;
        match result {
            Ok(()) | Err(GenerateError::Cancelled) => Ok(()),
            Err(cause) => Err(Error::refused(format!(
                "cannot make puzzle {}: {cause}; try {}",
                grouped(options.skip + puzzles + 1),
                if generator.is_classic() {
                    "another difficulty or less symmetry"
                } else {
                    "another size or fewer rules"
                }
            ))),
        }
    };
    pipeline::run(context, numbers, 1, || worker, write)?;
    Ok(puzzles)
}

pub(crate) fn generator(options: &Options) -> Result<Generator<'static>, Error> {
    let &Options { seed, count, skip, kind, difficulty, symmetry, shape, clues, .. } = options;
    shape.check(9).map_err(|cause| Error::refused(cause.to_string()))?;
    let plain = Generator::new(seed).with_kind(kind).with_symmetry(symmetry).with_shape(shape);
    let plain = clues.map_or(plain, |clues| plain.with_clues(clues));
    let generator = difficulty.map_or(plain, |class| plain.with_difficulty(class));
    generator.check().map_err(|cause| Error::refused(cause.to_string()))?;
    if skip.checked_add(count).is_none() {
        return Err(Error::refused(format!("a seed has only {} puzzles", grouped(u64::MAX))));
    }
    Ok(generator)
}

/// Enough to fill the vector lanes, and done within about a second.
fn puzzles_in_a_piece(options: &Options) -> usize {
    match (options.kind, options.difficulty) {
        (PuzzleKind::Hard, _) => 1,
        (PuzzleKind::Unsolvable, _) => 32,
        (_, Some(_)) => 128,
        (_, None) => 512,
    }
}
