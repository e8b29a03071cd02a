//! Hidden commands, with which Ninefold runs itself as the child process for an outside solver.

use std::path::PathBuf;

use clap::Args;
use ninefold_batch::{host_plugin, host_programs};

use crate::exit::Ending;

/// The child process in which `--plugin` loads a library
#[derive(Args)]
#[command(hide = true)]
pub(crate) struct PluginHost {
    library: PathBuf,
    symbol: String,
}

impl PluginHost {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        host_plugin(&self.library, &self.symbol)?;
        Ok(Ending::Clean)
    }
}

/// The child process that starts a `--program` for each puzzle
#[derive(Args)]
#[command(hide = true)]
pub(crate) struct ProgramHost {}

impl ProgramHost {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        host_programs()?;
        Ok(Ending::Clean)
    }
}
