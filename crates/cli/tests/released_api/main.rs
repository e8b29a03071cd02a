//! A client of the released Rust API, written against release `fcbf0db`.
//!
//! It is never edited to pass: if it fails to compile or to run, so may a user's program.
//!
//! It names every item that `cargo doc` showed, runs each job, and matches on real errors. It
//! leaves alone what was not promised: hidden items, wording, and the length of what may grow.

#[macro_use]
mod pin;

mod batch;
mod core;
mod report;

use std::{
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use ninefold_batch::{Runner, input::Input};
use tempfile::TempDir;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const FIVE_SOLUTIONS: &str =
    "..231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...14..6.2..";

/// These tests have one job after another write the same file, for which the changelog asks this step.
fn runner() -> Runner {
    Runner::new(NonZeroUsize::new(2)).unwrap().with_force()
}

/// Tests that open files take turns: a child process that one starts would briefly hold the locks
/// and pipes of the others.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Folder {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Folder {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), _turn: take_turn() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes the lines as a file, and resolves it.
    fn input(&self, name: &str, lines: &[&str]) -> Vec<Input> {
        std::fs::write(self.path(name), lines.join("\n") + "\n").unwrap();
        Input::resolve([self.path(name)]).unwrap()
    }

    fn lines(&self, name: &str) -> Vec<String> {
        std::fs::read_to_string(self.path(name)).unwrap().lines().map(Into::into).collect()
    }

    /// A column of a CSV file, by name, since a later release may have more.
    fn column(&self, name: &str, column: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        let at = reader.headers().unwrap().iter().position(|it| it == column).unwrap();
        reader.records().map(|row| row.unwrap()[at].into()).collect()
    }
}
