//! How a command ends: its last words on standard error, and its exit code.

use std::{
    fmt::Display,
    io::{self, Write},
};

use ninefold_batch::{Error, ErrorKind};
use ninefold_text::printable;

use crate::{advice, interrupt};

/// How a command that could run came out.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Clean,
    /// It finished, but some record has no verdict, fails its check, or is missing or doubled.
    Flawed,
}

impl Ending {
    pub(crate) fn clean_if(is_clean: bool) -> Self {
        if is_clean { Self::Clean } else { Self::Flawed }
    }
}

const COULD_NOT_RUN: u8 = 2;

/// Writes to standard error. Unlike `eprint!` it does not panic if nobody is reading.
pub(crate) fn tell(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

pub(crate) fn code(result: anyhow::Result<Ending>) -> u8 {
    match result {
        _ if interrupt::was_signalled() => interrupt::INTERRUPTED,
        Ok(Ending::Clean) => 0,
        Ok(Ending::Flawed) => 1,
        // A reader that has seen enough must not turn a flaw into a success.
        Err(error) if is_closed_pipe(&error) => {
            u8::from(error.downcast_ref().is_some_and(|it: &Error| it.found_flaw))
        }
        Err(error) => {
            let advice = advice::on_error(&error).map(|advice| format!("; {advice}"));
            tell(format_args!(
                "error: {}\n",
                printable(&format!("{error}{}", advice.unwrap_or_default()))
            ));
            COULD_NOT_RUN
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error { kind: ErrorKind::OutputClosed, .. }))
        || error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}
