use std::path::PathBuf;

use clap::Args;
use ninefold_batch::compare::host_plugin;

use crate::exit::Ending;

/// The child process in which `compare --plugin` loads a library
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
