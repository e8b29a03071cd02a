//! Other people's solvers. Each runs in a child process, so that no fault of theirs is ours.

#![cfg_attr(not(unix), allow(dead_code, reason = "outside solvers need Unix"))]

mod layout;

#[cfg(unix)]
mod child;
#[cfg(unix)]
mod external;
#[cfg(unix)]
mod fingerprint;
#[cfg(unix)]
mod group;
#[cfg(unix)]
mod own_clock;
#[cfg(unix)]
mod plugin;
#[cfg(unix)]
mod practice;
#[cfg(unix)]
mod process_tree;
#[cfg(unix)]
mod program;
#[cfg(unix)]
mod reply;
#[cfg(unix)]
mod start;

use std::path::{Path, PathBuf};

use crate::Error;

pub use self::layout::Layout;

#[cfg(not(unix))]
const UNSUPPORTED: &str = "outside solvers need Linux, macOS or another Unix";

/// A `host` is the `ninefold` program.
#[derive(Clone, Debug)]
pub(crate) enum Outsider {
    /// A shell command that answers line after line.
    External(String),
    Plugin {
        library: PathBuf,
        symbol: String,
        host: PathBuf,
    },
    /// A process for each puzzle. Without a layout, one is looked for.
    Program {
        launch: Launch,
        layout: Option<Layout>,
        host: PathBuf,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Launch {
    Command(String),
    /// An executable or a Python script, which no shell sees.
    File(PathBuf),
}

#[cfg(not(unix))]
impl Outsider {
    pub(crate) fn start(
        &self,
        _: usize,
        _: &crate::solving::EngineConfig,
        _: &ninefold_core::AnyGrid,
    ) -> Result<(crate::solving::Engines, ninefold_results::Outside), crate::Error> {
        Err(crate::Error::refused(UNSUPPORTED))
    }
}

/// Whether a file is run with `python3`.
pub fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py"))
}

/// Serves a job as the child that loads a plug-in: the `plugin-host` subcommand.
pub fn host_plugin(library: &Path, symbol: &str) -> Result<(), Error> {
    #[cfg(unix)]
    return plugin::host::serve(library, symbol).map_err(|it| Error::refused(it.to_string()));
    #[cfg(not(unix))]
    Err(Error::refused(format!("cannot load {symbol} from {library:?}: {UNSUPPORTED}")))
}

/// Serves a job as the child that starts a program for each puzzle: the `program-host` subcommand.
pub fn host_programs() -> Result<(), Error> {
    #[cfg(unix)]
    return program::host::serve().map_err(|cause| Error::refused(cause.to_string()));
    #[cfg(not(unix))]
    Err(Error::refused(UNSUPPORTED))
}
