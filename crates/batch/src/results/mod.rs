//! The words in result rows, which `solve` and `compare` write and `report` reads.

mod counts;
mod status;

pub(crate) use counts::StatusCounts;
pub use status::{Status, Timing};

/// The result file in a folder that `compare` writes.
#[doc(hidden)]
pub const FILE_NAME: &str = "results.csv";

/// How the error of a row starts that `compare` adds for a puzzle which already has one.
/// Reports find such rows by it, in older files too, so it must not change.
#[doc(hidden)]
pub const EXTRA_ROW: &str = "in a throughput pass";

/// The header of a result file. Columns kept from the input may follow these.
#[doc(hidden)]
pub const COLUMNS: [&str; 14] = [
    "dataset",
    "line",
    "id",
    "solver",
    "repeat",
    "status",
    "solutions",
    "clues",
    "guesses",
    "time_ns",
    "timing",
    "puzzle",
    "solution",
    "error",
];
