//! Easy puzzles on which an outside solver is warmed up and tested, off the clock. Each function takes
//! an `example` from the dataset, and makes puzzles of the same shape.

use ninefold_core::{AnyGrid, Generator, Grid, Puzzle, PuzzleKind, Task};

use crate::solving::{TimedSolver, fastest};

/// Not a well-known puzzle, which a program might have built in as its default input.
const CLASSIC: &[u8; 81] =
    b"....63547...45129...32971...15684...97831....6425....8584....3973....8212....8465";

/// A new process solves this first, so that no timed puzzle pays for the start-up.
pub(super) fn warm_up(example: &AnyGrid) -> AnyGrid {
    let easy = match example {
        AnyGrid::Classic(_) => Grid::from_ascii(CLASSIC).map(AnyGrid::Classic),
        AnyGrid::Shaped(_) => like(example, 0, 80),
    };
    easy.unwrap_or_else(|| example.clone())
}

/// A grid without blanks.
pub(super) fn solved(example: &AnyGrid) -> Option<AnyGrid> {
    like(example, 0, 100)
}

/// A few puzzles with several solutions, each with their number up to `limit`.
pub(super) fn ambiguous(example: &AnyGrid, limit: u64) -> Vec<(AnyGrid, u64)> {
    let Some(spec) = fastest().for_puzzles_like(example) else { return Vec::new() };
    let (mut solver, task) = (TimedSolver::new(&spec), Task::default().with_max_guesses(10_000));
    // The puzzle with the most clues is the easiest.
    let fullest = |index| {
        (4..=16).rev().filter_map(|step| like(example, index, 5 * step)).find_map(|puzzle| {
            let answer = solver.solve([&puzzle].into_iter(), &task.with_limit(limit)).first()?;
            (answer.failure.is_none() && answer.solutions > 1).then_some((puzzle, answer.solutions))
        })
    };
    (1..=4).filter(|_| limit > 1).filter_map(fullest).collect()
}

/// A puzzle in which `percent` of the cells are clues.
fn like(example: &AnyGrid, index: u64, percent: usize) -> Option<AnyGrid> {
    let shape = example.shape();
    let generator = Generator::new(0).with_shape(shape.spec()).with_kind(PuzzleKind::Random);
    let puzzle = generator.with_clues(shape.cells() * percent / 100).puzzle(index).ok()?;
    match example {
        AnyGrid::Classic(_) => puzzle.to_grid().map(AnyGrid::Classic),
        AnyGrid::Shaped(it) if it.has_pencil_marks() => with_marks(&puzzle).map(AnyGrid::Shaped),
        AnyGrid::Shaped(_) => Some(AnyGrid::Shaped(puzzle)),
    }
}

/// The same puzzle, with the first clue of each row removed from the candidates of its blanks.
fn with_marks(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut candidates = puzzle.candidates().to_vec();
    for row in candidates.chunks_mut(puzzle.shape().side()) {
        let clue = row.iter().copied().find(|set| set.is_power_of_two()).unwrap_or(0);
        row.iter_mut().filter(|set| !set.is_power_of_two()).for_each(|set| *set &= !clue);
    }
    Puzzle::from_candidates(puzzle.shape(), candidates).ok()
}
