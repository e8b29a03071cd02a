//! Why a job fails, and what its user can do about it.

use std::{io, path::PathBuf};

use ninefold_formats::{FaultKind, Hint, InputError};
use ninefold_results::FileError;

/// Why a job could not run or could not write, with the facts that a front end needs to advise its user.
#[derive(Debug, thiserror::Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct Error {
    /// What went wrong.
    pub kind: ErrorKind,
    /// What would help.
    pub remedies: Vec<Remedy>,
    /// Whether the job was to find flaws, and had found one by then.
    pub found_flaw: bool,
}

/// What went wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An input could not be read.
    #[error(transparent)]
    Input(InputError),
    /// An output could not be written.
    #[error("cannot write {name}: {cause}")]
    #[non_exhaustive]
    Output {
        /// The output's path, or `standard output`.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// Whoever was reading the output has stopped, as `head` does.
    #[error("the output was closed")]
    OutputClosed,
    /// The request cannot be met; the text says why.
    #[error("{0}")]
    Refused(String),
}

/// A change to a job's options, or a next step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    /// Name the puzzle's column.
    Column,
    /// Name it for the files that the inputs are checked against.
    AgainstColumn,
    /// Name the column of the answers to score.
    AnswerColumn,
    /// Name the column of the solutions, or ignore them.
    SolutionColumn,
    /// Read the input as a table.
    ReadAsTable,
    /// Read it as free text.
    ReadAsText,
    /// Give the symbols of the digits, or the marks for a blank.
    Notation,
    /// Give the side.
    Size,
    /// Read the puzzles as jigsaws.
    Jigsaw,
    /// Read them with boxes of so many rows and columns.
    Boxes(u8, u8),
    /// Choose a solver that takes the shape.
    OtherSolver,
    /// Write the puzzles alone.
    PuzzlesAlone,
    /// Write CSV or JSON Lines.
    RowFormat,
    /// Write those to a file.
    FileOfRows,
    /// Do not resume. An option may be why: its name, its earlier value and its present one.
    StartAgain(Option<(String, [String; 2])>),
    /// Replace a file that Ninefold did not write.
    Force,
    /// Resume the interrupted run.
    Resume,
    /// Make a report of these results, in this folder.
    Report(PathBuf, PathBuf),
    /// Allow more guesses.
    MoreGuesses,
    /// Allow more time for a puzzle.
    MoreTime,
    /// Allow a solver more time to start.
    LongerStartup,
    /// Let a program write outside its folder.
    NoSandbox,
    /// Ask for one solution only.
    FirstSolution,
    /// Start a process for each puzzle.
    ProcessForEach,
}

impl Remedy {
    /// For an error that this remedies.
    pub(crate) fn of(self, error: impl Into<Error>) -> Error {
        Error { remedies: vec![self], ..error.into() }
    }
}

impl Error {
    pub(crate) fn refused(cause: impl Into<String>) -> Self {
        ErrorKind::Refused(cause.into()).into()
    }

    pub(crate) fn cannot_keep_columns() -> Self {
        Remedy::RowFormat.of(Self::refused("only CSV, Parquet and JSON Lines can keep columns"))
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { kind, remedies: Vec::new(), found_flaw: false }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        let remedy = match error.kind() {
            FaultKind::NeedsColumn => Some(Remedy::Column),
            FaultKind::NeedsTable => Some(Remedy::ReadAsTable),
            FaultKind::NoPuzzle | FaultKind::Misread | FaultKind::Other => None,
        };
        let hint = error.hint().map(|hint| match hint {
            Hint::FreeText => Remedy::ReadAsText,
            Hint::Notation => Remedy::Notation,
            Hint::Size => Remedy::Size,
            Hint::Jigsaw => Remedy::Jigsaw,
            Hint::Boxes(rows, columns) => Remedy::Boxes(rows, columns),
        });
        let remedies = remedy.into_iter().chain(hint).collect();
        Self { remedies, ..ErrorKind::Input(error).into() }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::from(match error {
            FileError::Unwritable(name, cause) => ErrorKind::Output { name, cause },
            FileError::Closed => ErrorKind::OutputClosed,
            FileError::Foreign(_) => return Remedy::Force.of(Self::refused(error.to_string())),
            FileError::NotResults(cause) | FileError::Refused(cause) => ErrorKind::Refused(cause),
        })
    }
}
