//! `ninefold._native`: arrays in, arrays out. The package around it has the signatures and the
//! docstrings, and `ninefold_batch::memory` does the work.

mod columns;
mod given;
mod running;

use std::{
    ffi::OsString,
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
    time::Duration,
};

use ninefold_batch::{
    generate as generating,
    input::{Input, InputFormat, ReadOptions},
    memory::{self, Call, Puzzles, TaskRecord, Work},
    solve as solving,
};
use ninefold_core::{Difficulty, PuzzleKind, ShapeSpec, SolverSpec, Symmetry};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyTuple};

use self::{
    columns::{Kind::*, Table},
    given::Given,
    running::{Threads, invalid, on_threads, refusal},
};

type Columns<'py> = PyResult<Bound<'py, PyTuple>>;

fn spec(side: Option<usize>, rules: Option<&str>) -> PyResult<ShapeSpec> {
    let mut spec: ShapeSpec =
        rules.map_or(Ok(ShapeSpec::default()), str::parse).map_err(invalid)?;
    spec.side = side;
    Ok(spec)
}

fn task(limit: u64, timeout: Option<f64>, max_guesses: Option<u64>) -> PyResult<TaskRecord> {
    let time = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
    let timeout = timeout.map(|seconds| time(seconds).ok_or("timeout must be above 0, or None"));
    Ok(TaskRecord::new(limit, timeout.transpose().map_err(invalid)?, max_guesses))
}

/// The value of an option that takes a word.
fn choice<T: Copy + ToString>(option: &str, word: &str, all: &[T]) -> PyResult<T> {
    all.iter().copied().find(|it| it.to_string() == word).ok_or_else(|| {
        let words = Vec::from_iter(all.iter().map(T::to_string)).join(", ");
        PyValueError::new_err(format!("{option} must be one of {words}, not {word:?}"))
    })
}

/// Does `work` on the puzzles, with the grids in `other` if it needs any.
fn call<'py>(
    table: Table,
    (puzzles, other): (&Bound<'py, PyAny>, Option<&Bound<'py, PyAny>>),
    (rules, threads): (Option<&str>, Threads),
    work: impl for<'a> FnOnce(Option<memory::Grids<'a>>) -> Work<'a> + Send,
) -> Columns<'py> {
    let py = puzzles.py();
    let (puzzles, other) = (Given::of(puzzles)?, other.map(Given::of).transpose()?);
    let (grids, other) = (puzzles.held()?, other.as_ref().map(Given::held).transpose()?);
    let (spec, wanted) = (spec(puzzles.side, rules)?, table.wanted(puzzles.has_digits()));
    let prepare =
        || Call::new(Puzzles::new(grids.get(), spec)?, work(other.as_ref().map(|it| it.get())));
    // Letting go of the interpreter and taking it back costs as much as solving a puzzle.
    let call = if puzzles.is_single { prepare() } else { py.detach(prepare) }.map_err(refusal)?;
    let rows = call.rows();
    let threads = if rows <= 1 { NonZeroUsize::new(1) } else { threads };
    let answered = match call.is_quick() {
        true => py.detach(|| call.run(wanted, None)).map_err(refusal),
        false => on_threads(py, threads, |runner| call.run(wanted, Some(runner))),
    };
    table.columns(py, answered?, wanted.as_digits, puzzles.is_single && rows == 1)
}

#[pyfunction]
fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: Option<&str>,
    threads: Threads,
    solver: &str,
    limit: Option<u64>,
    timeout: Option<f64>,
    max_guesses: Option<u64>,
) -> Columns<'py> {
    const TABLE: Table = Table(
        &["status", "solutions", "guesses", "time_ns", "timing", "solution", "error"],
        &[Word, Number, Number, Number, Word, Grid, Word],
    );
    let solving::Options { solver, limit: usual, .. } =
        solving::Options::new(solver.parse::<SolverSpec>().map_err(invalid)?);
    let task = task(limit.unwrap_or(usual), timeout, max_guesses)?;
    call(TABLE, (puzzles, None), (rules, threads), |_| Work::Solve(solver, task))
}

#[pyfunction]
fn check<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: &Bound<'py, PyAny>,
    rules: Option<&str>,
    threads: Threads,
) -> Columns<'py> {
    const TABLE: Table = Table(
        &["verdict", "cell", "blanks", "blanks_correct", "error"],
        &[Word, Word, Number, Number, Word],
    );
    call(TABLE, (puzzles, Some(answers)), (rules, threads), |answers| {
        Work::Check(answers.expect("they were given"))
    })
}

#[pyfunction]
fn rate<'py>(
    puzzles: &Bound<'py, PyAny>,
    threads: Threads,
    has_effort: bool,
    timeout: Option<f64>,
) -> Columns<'py> {
    const TABLE: Table = Table(
        &["status", "clues", "difficulty", "hardest_technique", "effort", "error"],
        &[Word, Number, Word, Word, Decimal, Word],
    );
    let task = task(2, timeout, None)?;
    call(TABLE, (puzzles, None), (None, threads), |_| Work::Rate(task, has_effort))
}

const PUZZLES: Table = Table(&["puzzle"], &[Grid]);
const PAIRS: Table = Table(&["puzzle", "solution"], &[Grid, Grid]);

#[pyfunction]
fn shuffle<'py>(
    puzzles: &Bound<'py, PyAny>,
    solutions: Option<&Bound<'py, PyAny>>,
    rules: Option<&str>,
    threads: Threads,
    seed: u64,
    copies: NonZeroU32,
) -> Columns<'py> {
    let table = if solutions.is_some() { PAIRS } else { PUZZLES };
    call(table, (puzzles, solutions), (rules, threads), |solutions| Work::Shuffle {
        solutions,
        seed,
        copies,
    })
}

#[pyfunction]
fn canonical<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: Option<&str>,
    threads: Threads,
) -> Columns<'py> {
    call(PUZZLES, (puzzles, None), (rules, threads), |_| Work::Canonical)
}

/// The arguments of the package's `generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Recipe {
    n: u64,
    seed: u64,
    kind: Option<String>,
    difficulty: Option<String>,
    symmetry: String,
    clues: Option<usize>,
    skip: u64,
    size: Option<usize>,
    rules: Option<String>,
    solutions: bool,
    as_array: bool,
    threads: Threads,
}

#[pyfunction]
fn generate(py: Python<'_>, recipe: Recipe) -> Columns<'_> {
    let Recipe { n, kind, difficulty, skip, clues, solutions, as_array, threads, .. } = recipe;
    let mut options = generating::Options::new(recipe.seed, n);
    options.shape = spec(recipe.size, recipe.rules.as_deref())?;
    let usual = PuzzleKind::default_for(options.shape.known_side().unwrap_or(9));
    options.kind = kind.map_or(Ok(usual), |it| choice("kind", &it, PuzzleKind::ALL))?;
    options.difficulty =
        difficulty.map(|it| choice("difficulty", &it, Difficulty::ALL)).transpose()?;
    options.symmetry = choice("symmetry", &recipe.symmetry, Symmetry::ALL)?;
    (options.skip, options.clues, options.solutions) = (skip, clues, solutions);
    let table = if solutions { PAIRS } else { PUZZLES };
    let made = on_threads(py, threads, |it| memory::generate(&options, table.wanted(as_array), it));
    table.columns(py, made?, as_array, false)
}

/// The arguments of the package's `read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    path: PathBuf,
    column: Option<String>,
    input_format: Option<String>,
    symbols: Option<String>,
    blanks: Option<String>,
    size: Option<usize>,
    rules: Option<String>,
    skip_malformed: bool,
    as_array: bool,
    threads: Threads,
}

#[pyfunction]
fn read(py: Python<'_>, reading: Reading) -> Columns<'_> {
    let Reading { path, input_format, column, symbols, blanks, as_array, .. } = reading;
    let format =
        input_format.map(|it| choice("input_format", &it, InputFormat::ALL)).transpose()?;
    let mut options = ReadOptions::default();
    (options.format, options.column, options.symbols, options.blanks) =
        (format, column, symbols, blanks);
    options.shape = spec(reading.size, reading.rules.as_deref())?;
    let read = on_threads(py, reading.threads, |runner| {
        let (inputs, wanted) = (Input::resolve([path])?, PUZZLES.wanted(as_array));
        memory::read(&inputs, &options, reading.skip_malformed, wanted, runner)
    });
    PUZZLES.columns(py, read?, as_array, false)
}

/// Runs the command. `program` starts it again, as the host of an outside solver.
#[pyfunction]
fn main(py: Python<'_>, program: PathBuf, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ninefold::run(Some(program), arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{canonical, check, generate, main, rate, read, shuffle, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
