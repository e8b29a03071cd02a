//! Writes new puzzles.

use std::{fmt, iter, ops::Range, path::PathBuf, str::FromStr};

use ninefold_core::{
    AnyGrid, Difficulty, GenerateError, Generator, PuzzleKind, SeRange, ShapeSpec, Symmetry,
};
use ninefold_formats::Request;
use ninefold_results::{Content, Row, TaskRecord, names_parquet};
use ninefold_text::{counted, grouped, shown};

use super::pair::Pair;
use crate::{
    Error, RunSummary, Runner,
    driver::{Run, Threads, job_summary},
    pipeline::{self, Claim},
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
    /// The range that every puzzle's rating by Sudoku Explainer must be in, if any.
    pub se: Option<SeRange>,
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// The size and the rules. Without a side it is 9.
    pub shape: ShapeSpec,
    /// The exact number of clues, if any.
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
            se: None,
            symmetry,
            shape,
            clues: None,
            solutions: false,
            output: None,
        }
    }
}

/// A number of clues as a user writes it, such as `26` or `45%`.
#[derive(Clone, Copy, Debug)]
pub enum Clues {
    /// So many.
    Count(usize),
    /// This share of the cells.
    Percent(f64),
}

impl Clues {
    /// A share is rounded down, as the default one is.
    pub fn count_in(self, shape: ShapeSpec) -> usize {
        let cells = (shape.known_side().unwrap_or(9) as f64).powi(2);
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => (cells * percent / 100.0) as usize,
        }
    }
}

impl FromStr for Clues {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let clues = match text.strip_suffix('%') {
            Some(it) => it.parse().ok().filter(|it| (0.0..=100.0).contains(it)).map(Self::Percent),
            None => text.parse().ok().map(Self::Count),
        };
        clues.ok_or("expected a number of clues, or a share of the cells from 0% to 100%")
    }
}

/// What a run wrote. It displays as a line for the user.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
    puzzles: u64,
    seed: u64,
    kind: PuzzleKind,
    has_count: bool,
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
            PuzzleKind::Singles if !self.has_count => {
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
    let generator = generator(options)?;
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
    let puzzles = produce(options, &generator, Threads::Pool(context), encode, write)?;
    let mut run_summary = run.finish(output)?;
    if run_summary.was_interrupted() {
        let kept = run_summary.draft.as_deref().map(|draft| format!(", kept in {}", shown(draft)));
        let (made, seed) = (counted(puzzles, "puzzle"), options.seed);
        run_summary.notes =
            format!("Interrupted after {made} of seed {seed}{}.\n", kept.unwrap_or_default());
    }
    let has_count = options.clues.is_some();
    Ok(Summary { run_summary, puzzles, seed: options.seed, kind: options.kind, has_count })
}

/// Gives the puzzles to a sink with two halves, as a run does its rows, and counts them.
pub(crate) fn produce<T: Default + Send>(
    options: &Options,
    generator: &Generator<'_>,
    threads: Threads<'_>,
    encode: impl Fn(Pair<'_>, &mut Vec<u8>, &mut T) + Sync,
    mut write: impl FnMut(&[u8], T) -> Result<(), Error> + Send,
) -> Result<u64, Error> {
    let generator = match threads {
        Threads::Pool(context) => generator.with_cancel(&context.cancel),
        Threads::Caller(has_enough) => generator.until(has_enough),
    };
    // A piece's note has the number of puzzles made, and why there are no more.
    let piece = |numbers: Range<u64>, bytes: &mut Vec<u8>| {
        let (puzzles, result) = make(&generator, numbers);
        let mut solutions = vec![None; puzzles.len()];
        if options.solutions {
            let task = threads.task(&TaskRecord::new(1, None, None));
            let mut solver = TimedSolver::new(&fastest());
            let answers = solver.solve(puzzles.iter(), &task).iter();
            solutions = answers.map(|answer| answer.solution.clone()).collect();
        }
        let mut gathered = T::default();
        for (puzzle, solution) in puzzles.iter().zip(&solutions) {
            encode(Pair { puzzle, solution: solution.as_ref() }, bytes, &mut gathered);
        }
        (solutions.len() as u64, gathered, result)
    };
    let mut puzzles = 0;
    let mut write = |bytes: &mut Vec<u8>, (made, gathered, result)| {
        write(bytes, gathered)?;
        puzzles += made;
        match result {
            Ok(()) | Err(GenerateError::Cancelled) => Ok(()),
            Err(cause) => Err(Error::refused(format!(
                "cannot make puzzle {}: {cause}; try {}",
                grouped(options.skip + puzzles + 1),
                advice(options, &cause)
            ))),
        }
    };
    match threads {
        Threads::Caller(_) => {
            let bytes = &mut Vec::new();
            let note = piece(options.skip..options.skip + options.count, bytes);
            write(bytes, note)?;
        }
        Threads::Pool(context) => {
            let most = if generator.is_classic() { puzzles_in_a_piece(options) } else { 1 };
            let worker = |base: &u64, claim: &mut Claim<'_>, bytes: &mut Vec<u8>| {
                let first = options.skip + base + claim.taken().start as u64;
                let note = piece(first..first + claim.by_ref().take(most).count() as u64, bytes);
                claim.mark_done(note.0 as usize);
                note
            };
            let _showing = context.progress.show("puzzle", Some(options.count));
            pipeline::run(
                context,
                pipeline::numbers(options.count, PER_CHUNK),
                1,
                || worker,
                write,
            )?;
        }
    }
    Ok(puzzles)
}

/// The puzzles up to the first that cannot be made, and why it cannot.
fn make(
    generator: &Generator<'_>,
    mut numbers: Range<u64>,
) -> (Vec<AnyGrid>, Result<(), GenerateError>) {
    if generator.is_classic() {
        let mut grids = Vec::new();
        let result = generator.append(numbers, &mut grids);
        return (grids.into_iter().map(AnyGrid::Classic).collect(), result);
    }
    let mut puzzles = Vec::new();
    let add = |number| generator.puzzle(number).map(|it| puzzles.push(AnyGrid::Shaped(it)));
    let result = numbers.try_for_each(add);
    (puzzles, result)
}

fn advice(options: &Options, cause: &GenerateError) -> String {
    let choices = [
        (options.clues.is_some(), "another number of clues"),
        (options.difficulty.is_some(), "another difficulty"),
        (options.se.is_some(), "a wider range of ratings"),
        (options.symmetry != Symmetry::None, "less symmetry"),
        (
            !options.shape.allows_classic() && !matches!(cause, GenerateError::OutOfReach(_)),
            "another shape",
        ),
    ];
    let open =
        Vec::from_iter(choices.into_iter().filter_map(|(is_open, it)| is_open.then_some(it)));
    if open.is_empty() { "another kind".into() } else { open.join(" or ") }
}

pub(crate) fn generator(options: &Options) -> Result<Generator<'static>, Error> {
    let &Options { seed, count, skip, kind, difficulty, symmetry, shape, clues, .. } = options;
    if shape != ShapeSpec::default() {
        shape.check(9).map_err(|cause| Error::refused(cause.to_string()))?;
    }
    let plain = Generator::new(seed).with_kind(kind).with_symmetry(symmetry).with_shape(shape);
    let plain = plain.with_first(skip);
    let plain = clues.map_or(plain, |clues| plain.with_clues(clues));
    let plain = options.se.map_or(plain, |range| plain.with_se(range));
    let generator = difficulty.map_or(plain, |class| plain.with_difficulty(class));
    generator.check().map_err(|cause| Error::refused(cause.to_string()))?;
    if skip.checked_add(count).is_none() {
        return Err(Error::refused(format!("a seed has only {} puzzles", grouped(u64::MAX))));
    }
    Ok(generator)
}

/// Enough to fill the vector lanes, and done within about a second.
fn puzzles_in_a_piece(options: &Options) -> usize {
    match (options.kind, options.clues, options.difficulty) {
        (PuzzleKind::Hard, ..) | (_, Some(..23), _) => 1,
        _ if options.se.is_some() => 4,
        (PuzzleKind::Unsolvable, ..) | (_, Some(_), _) => 32,
        (.., Some(_)) => 128,
        (.., None) => 512,
    }
}
