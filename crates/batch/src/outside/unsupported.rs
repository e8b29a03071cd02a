//! Takes the place of `outside` on a system that is not Unix. Outside solvers can be named there, but
//! not started.

#![allow(dead_code, reason = "nothing is started")]

mod layout;
mod spec;

use std::{io, path::Path};

use ninefold_core::AnyGrid;
use ninefold_results::Outside;

use crate::{
    Error,
    solving::{EngineConfig, Engines},
};

pub(crate) use self::spec::{Launch, OutsideSolver};
pub use self::{layout::Layout, spec::is_python};

const UNSUPPORTED: &str = "outside solvers need Linux, macOS or another Unix";

pub(crate) fn start(
    _: &OutsideSolver,
    _: usize,
    _: &EngineConfig,
    _: &AnyGrid,
) -> Result<(Engines, Outside), Error> {
    Err(Error::refused(UNSUPPORTED))
}

/// Always fails on this system.
pub fn host_plugin(_: &Path, _: &str) -> io::Result<()> {
    Err(io::Error::other(UNSUPPORTED))
}

/// Always fails on this system.
pub fn host_programs() -> io::Result<()> {
    Err(io::Error::other(UNSUPPORTED))
}
