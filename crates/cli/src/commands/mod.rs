//! One thin file for each command.

mod compare;
mod explain;
mod generate;
mod plugin_host;
mod rate;
mod report;
mod solve;
mod solvers;

use clap::Subcommand;

use crate::exit::Ending;

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Compare(compare::Compare),
    Report(report::Report),
    Explain(explain::Explain),
    Rate(rate::Rate),
    Generate(generate::Generate),
    Solvers(solvers::Solvers),
    PluginHost(plugin_host::PluginHost),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Ending> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Solvers(command) => command.run(),
            Self::PluginHost(command) => command.run(),
        }
    }
}
