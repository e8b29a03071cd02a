//! One thin file for each command.

mod solve;
mod solvers;

use clap::Subcommand;

use crate::exit::Ending;

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Solvers(solvers::Solvers),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Ending> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Solvers(command) => command.run(),
        }
    }
}
