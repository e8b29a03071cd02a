use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

use crate::exit::Ending;

/// Print a script that completes ninefold's commands and options in a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, program: Command) -> anyhow::Result<Ending> {
        // The generator would offer hidden commands, and panics if it cannot write.
        let mut shown = Command::new("ninefold")
            .version(env!("CARGO_PKG_VERSION"))
            .subcommands(program.get_subcommands().filter(|it| !it.is_hide_set()).cloned());
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut shown, "ninefold", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Ending::Clean)
    }
}
