//! Sudoku solvers, from textbook backtracking to one puzzle per vector lane.
//!
//! This crate has no files, threads or clock: a [`Task`] carries what a solver may spend.

#![forbid(unsafe_code)]

mod bits;
mod canonical;
mod cell;
mod digits;
mod generate;
mod grid;
mod outcome;
mod random;
mod registry;
mod search;
mod solver;
mod solvers;
mod task;
mod transform;
mod vector_level;
mod verify;

pub use cell::Cell;
pub use generate::{GenerateError, Generator, PuzzleKind, Symmetry};
pub use grid::{Grid, ParseGridError};
pub use outcome::{Halt, Outcome};
pub use random::Random;
pub use registry::{SolverSpec, UnknownSolver};
pub use search::Search;
pub use solver::Solver;
pub use solvers::{
    Band, Difficulty, Grade, Lanes, Logic, Rating, Solutions, Step, Technique, Techniques,
    UnknownDifficulty, UnknownTechnique,
};
pub use task::Task;
pub use transform::Transform;
pub use vector_level::VectorLevel;
pub use verify::{Clash, Flaw};
