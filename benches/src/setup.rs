//! What the benchmarks share.

use std::{
    fmt::Debug,
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    str::FromStr,
};

use ninefold_batch::{Runner, input::Input};
use ninefold_core::{Grid, Random, Transform};

/// The puzzles of a bundled dataset.
pub(crate) fn dataset(name: &str) -> Vec<Grid> {
    dataset_of(name)
}

/// The puzzles of a bundled dataset, as grids or as puzzles of any shape.
pub(crate) fn dataset_of<P: FromStr<Err: Debug>>(name: &str) -> Vec<P> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../datasets/{name}.txt"));
    let text = fs::read_to_string(path).expect("a bundled dataset");
    let puzzles = text.lines().filter(|line| !line.starts_with('#'));
    puzzles.map(|line| line.parse().expect("a puzzle")).collect()
}

/// Random equivalents of `puzzles`, taken in turn. The branch predictor would learn copies.
pub(crate) fn equivalents(puzzles: &[Grid], count: usize, random: &mut Random) -> Vec<Grid> {
    puzzles.iter().cycle().take(count).map(|grid| Transform::random(random).apply(grid)).collect()
}

/// An input in memory, with one puzzle a line.
pub(crate) fn lines(puzzles: &[Grid]) -> Input {
    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    Input::from_bytes("bench", text.into())
}

pub(crate) fn runner(threads: usize) -> Runner {
    Runner::new(NonZeroUsize::new(threads)).expect("a thread pool")
}

/// An output that keeps the disk out of the measurement.
pub(crate) fn nowhere() -> Option<PathBuf> {
    Some(if cfg!(windows) { "NUL" } else { "/dev/null" }.into())
}

/// An input in memory, in the Kaggle layout.
pub(crate) fn table(puzzles: &[Grid], solutions: &[Grid]) -> Input {
    let rows = puzzles.iter().zip(solutions).map(|(puzzle, answer)| format!("{puzzle},{answer}\n"));
    Input::from_bytes("bench", format!("puzzle,solution\n{}", rows.collect::<String>()).into())
}
