//! The ways in which an outside solver can fail to answer.

use std::{io, os::unix::process::ExitStatusExt, process::ExitStatus};

use ninefold_results::Timing;
use ninefold_text::bytes;
use serde::{Deserialize, Serialize};

use crate::solving::{Answer, Failure};

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("interrupted")]
    Cancelled,
    #[error("the solver did not answer in time")]
    TimedOut,
    /// The process ended, was stopped, or broke the protocol. The text is for the row.
    #[error("{0}")]
    Broken(String),
}

impl Fault {
    /// The answer for a puzzle that met this fault. A cancelled puzzle gets none.
    pub(super) fn into_answer(self, time_ns: u64, timing: Timing) -> Option<Answer> {
        let failure = match self {
            Self::Cancelled => return None,
            Self::TimedOut => Failure::OutOfTime,
            Self::Broken(cause) => Failure::Wrong(cause),
        };
        Some(Answer::failed(failure, time_ns, timing))
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        Self::Broken(format!("cannot run the solver: {cause}"))
    }
}

/// Why a solver's process ended or was stopped. The messages follow "the solver" or "the program".
#[derive(Debug, Default, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub(super) enum ExitReason {
    /// It ended by itself, with this raw wait status.
    #[error("ended with {}", ExitStatus::from_raw(*.0))]
    Exited(i32),
    #[default]
    #[error("closed its output")]
    ClosedOutput,
    #[error("ran out of time")]
    TimedOut,
    #[error("went over its limit of {} of memory", bytes(*.0))]
    OutOfMemory(u64),
    #[error("printed a line of over {0} bytes")]
    LineTooLong(usize),
    #[error("printed over {} MB", .0 >> 20)]
    TooMuchOutput(usize),
    #[error("could not be started: {0}")]
    NotStarted(String),
}

impl From<ExitStatus> for ExitReason {
    fn from(status: ExitStatus) -> Self {
        Self::Exited(status.into_raw())
    }
}

impl ExitReason {
    /// The exit code, if the process ended by itself and not by a signal.
    pub(super) fn code(&self) -> Option<i32> {
        let Self::Exited(status) = *self else { return None };
        ExitStatus::from_raw(status).code()
    }
}
