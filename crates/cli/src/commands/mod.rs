//! One thin file for each command.

mod canonical;
mod check;
mod clean;
mod compare;
mod completions;
mod dedupe;
mod explain;
mod generate;
mod hosts;
mod man;
mod merge;
mod rate;
mod report;
mod shuffle;
mod solutions;
mod solve;
mod solvers;

use clap::Subcommand;

use crate::{exit::Ending, flags};

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Compare(flags::Parsed<compare::Compare>),
    Report(report::Report),
    Merge(merge::Merge),
    Explain(explain::Explain),
    Solutions(solutions::Solutions),
    Rate(rate::Rate),
    Generate(generate::Generate),
    Shuffle(shuffle::Shuffle),
    Clean(clean::Clean),
    Dedupe(dedupe::Dedupe),
    Canonical(canonical::Canonical),
    Check(check::Check),
    Solvers(solvers::Solvers),
    Completions(completions::Completions),
    Man(man::Man),
    PluginHost(hosts::PluginHost),
    ProgramHost(hosts::ProgramHost),
}

impl Command {
    /// `program` describes the whole command line, for the commands that document it.
    pub(crate) fn run(self, program: fn() -> clap::Command) -> anyhow::Result<Ending> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Compare(command) => command.value.run(&command.flags),
            Self::Report(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Solutions(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Shuffle(command) => command.run(),
            Self::Clean(command) => command.run(),
            Self::Dedupe(command) => command.run(),
            Self::Canonical(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Solvers(command) => command.run(),
            Self::Completions(command) => command.run(program()),
            Self::Man(command) => command.run(program()),
            Self::PluginHost(command) => command.run(),
            Self::ProgramHost(command) => command.run(),
        }
    }
}
