//! What a manifest says of a solver that is not Ninefold's.

use serde::{Deserialize, Serialize};

/// A program or a library that a run used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outside {
    /// A hash of its command or symbol, with the contents of each file in place of its name.
    pub hash: String,
    /// Whether it gives no solutions, so that only its counts can be checked.
    pub counts_only: bool,
    /// What it said of a test puzzle with several solutions, if that was false.
    pub false_count: Option<String>,
    /// The most memory that any one of its processes held.
    pub peak_bytes: Option<u64>,
    /// How it was run, if a process was started for each puzzle.
    pub process: Option<Process>,
}

/// A program that is started for each puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Process {
    /// How the puzzle was written for it.
    pub layout: String,
    /// Where the puzzle was put: `stdin`, `file` or `argument`.
    pub delivery: String,
    /// Its median time on a grid that is already solved. It is part of the time of every row.
    pub startup_ns: Option<u64>,
    /// The distance between the quartiles of those times.
    pub startup_spread_ns: u64,
    /// The sandbox and limits under which it ran, in words.
    pub protection: String,
}
