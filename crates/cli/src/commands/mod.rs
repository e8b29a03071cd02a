//! One thin file for each command.

mod report;
mod solve;
mod solvers;

use clap::Subcommand;

use crate::exit::Ending;

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Report(report::Report),
    Solvers(solvers::Solvers),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Ending> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Solvers(command) => command.run(),
        }
    }
}
