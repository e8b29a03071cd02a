//! An outside solver as the user describes it.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::layout::Layout;

/// `host` is the path of the `ninefold` program, which is run again as the child process.
#[derive(Clone, Debug)]
pub(crate) enum OutsideSolver {
    /// A shell command that stays running, and answers one line for each line that it reads.
    External(String),
    /// A function in a shared library.
    Plugin { library: PathBuf, symbol: String, host: PathBuf },
    /// A program that is started for each puzzle. If `layout` is `None`, each is tried.
    Program { launch: Launch, layout: Option<Layout>, host: PathBuf },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Launch {
    /// A shell command.
    Command(String),
    /// The path of an executable or a Python script, which is run without a shell.
    File(OsString),
}

/// Whether a file is run with `python3`.
pub fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py"))
}
