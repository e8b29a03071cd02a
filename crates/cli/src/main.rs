//! The `ninefold` command.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    ninefold::run(None, env::args_os().skip(1).collect()).into()
}
