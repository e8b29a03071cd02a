//! `ninefold._native`: arrays in, arrays out. The package around it has the signatures and the
//! docstrings, and `ninefold_batch::memory` does the work.

mod arrow;
mod call;
mod columns;
mod given;
mod integers;
mod options;
mod running;

use std::{ffi::OsString, num::NonZeroU64, path::PathBuf};

use ninefold_batch::{
    explain as explaining, generate as generating,
    input::{Input, InputFormat, ReadOptions},
    memory::{self, Explaining, TaskRecord, Work},
    rate as rating, solve as solving,
};
use ninefold_core::{Difficulty, PuzzleKind, SolverSpec, Symmetry};
use pyo3::prelude::*;

use self::{
    call::call,
    columns::{Columns, Kind::*, Table},
    options::{Threads, choice, positive, spec, time},
    running::{invalid, run},
};

#[pyfunction]
fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: Option<&str>,
    threads: Threads,
    solver: &str,
    limit: Option<i64>,
    timeout: Option<f64>,
    max_guesses: Option<u64>,
) -> Columns<'py> {
    const TABLE: Table = Table(
        &["status", "solutions", "guesses", "time_ns", "timing", "solution", "error"],
        &[Word, Number, Number, Number, Word, Grid, Word],
    );
    let solving::Options { solver, limit: usual, .. } =
        solving::Options::new(solver.parse::<SolverSpec>().map_err(invalid)?);
    let limit = limit.map_or(Ok(usual), |it| positive("limit", it).map(NonZeroU64::get))?;
    let task = TaskRecord::new(limit, time(timeout)?, max_guesses);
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
    rules: Option<&str>,
    threads: Threads,
    wanted: (bool, bool, bool),
    timeout: Option<f64>,
    max_guesses: Option<u64>,
) -> Columns<'py> {
    const TABLE: Table = Table(
        &[
            "status",
            "clues",
            "difficulty",
            "hardest_technique",
            "effort",
            "minimal",
            "er",
            "ep",
            "ed",
            "error",
        ],
        &[Word, Number, Word, Word, Decimal, Number, Decimal, Decimal, Decimal, Word],
    );
    let mut options = rating::Options::default();
    let (has_effort, has_minimal, se) = wanted;
    (options.skip_effort, options.skip_minimal, options.se) = (!has_effort, !has_minimal, se);
    (options.timeout, options.max_guesses) = (time(timeout)?, max_guesses);
    call(TABLE, (puzzles, None), (rules, threads), |_| Work::Rate(options))
}

/// The arguments of the package's `explain`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Narration {
    solver: String,
    techniques: Option<String>,
    se: bool,
    steps: Option<i64>,
    candidates: bool,
    text: bool,
    timeout: Option<f64>,
    max_guesses: Option<u64>,
    rules: Option<String>,
    threads: Threads,
}

#[pyfunction]
fn explain<'py>(puzzles: &Bound<'py, PyAny>, asked: Narration) -> Columns<'py> {
    const TABLE: Table = Table(
        Explaining::COLUMNS,
        &[
            Number, Word, Number, Number, Word, Number, Number, Number, Number, Masks, Word,
            Digits, Masks, Decimal, Number,
        ],
    );
    let mut options = explaining::Options::default();
    options.solvers = vec![asked.solver.parse::<SolverSpec>().map_err(invalid)?.name().into()];
    options.se = asked.se;
    if asked.se && (options.solvers != ["logic"] || asked.techniques.is_some()) {
        return Err(invalid("se goes with no solver and no techniques"));
    }
    if let Some(techniques) = asked.techniques {
        if options.solvers != ["logic"] {
            return Err(invalid("techniques goes with the plain solver \"logic\""));
        }
        options.techniques = techniques.parse().map_err(invalid)?;
    }
    options.steps = asked.steps.map(|it| positive("steps", it)).transpose()?;
    options.candidates = asked.candidates.then_some(explaining::Candidates::All);
    options.timeout = time(asked.timeout)?;
    options.max_guesses = asked.max_guesses.or(Some(options.usual_guesses()));
    let work = Explaining { options, has_text: asked.text };
    call(TABLE, (puzzles, None), (asked.rules.as_deref(), asked.threads), |_| Work::Explain(work))
}

#[pyfunction]
fn candidates<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: Option<&str>,
    threads: Threads,
) -> Columns<'py> {
    call(Table(&["candidates"], &[Masks]), (puzzles, None), (rules, threads), |_| Work::Candidates)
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
    copies: i64,
) -> Columns<'py> {
    let table = if solutions.is_some() { PAIRS } else { PUZZLES };
    let copies = positive("copies", copies)?;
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
    se: Option<String>,
    symmetry: String,
    clues: Option<String>,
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
    let clues = clues.map(|it| it.parse::<generating::Clues>()).transpose().map_err(invalid)?;
    let clues = clues.map(|it| it.count_in(options.shape));
    options.difficulty =
        difficulty.map(|it| choice("difficulty", &it, Difficulty::ALL)).transpose()?;
    let usual = PuzzleKind::default_for(options.shape, clues, options.difficulty);
    options.kind = kind.map_or(Ok(usual), |it| choice("kind", &it, PuzzleKind::ALL))?;
    options.se = recipe.se.map(|it| it.parse()).transpose().map_err(invalid)?;
    options.symmetry = choice("symmetry", &recipe.symmetry, Symmetry::ALL)?;
    (options.skip, options.clues, options.solutions) = (skip, clues, solutions);
    let table = if solutions { PAIRS } else { PUZZLES };
    let made = run(py, threads, |it| memory::generate(&options, table.wanted(as_array), it));
    table.columns(py, made?, (as_array, Vec::new()), false)
}

/// The arguments of the package's `read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    paths: Vec<PathBuf>,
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
    let Reading { paths, input_format, column, symbols, blanks, as_array, .. } = reading;
    let format =
        input_format.map(|it| choice("input_format", &it, InputFormat::ALL)).transpose()?;
    let mut options = ReadOptions::default();
    (options.format, options.column, options.symbols, options.blanks) =
        (format, column, symbols, blanks);
    options.shape = spec(reading.size, reading.rules.as_deref())?;
    let read = run(py, reading.threads, |host| {
        let (inputs, wanted) = (Input::resolve(paths)?, PUZZLES.wanted(as_array));
        memory::read(&inputs, &options, reading.skip_malformed, wanted, host)
    });
    PUZZLES.columns(py, read?, (as_array, Vec::new()), false)
}

/// Runs the command. `program` starts it again, as the host of an outside solver.
#[pyfunction]
fn main(py: Python<'_>, program: PathBuf, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ninefold::run(Some(program), arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrow::arrow_stream, candidates, canonical, check, explain, generate, main, rate, read,
        shuffle, solve,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
