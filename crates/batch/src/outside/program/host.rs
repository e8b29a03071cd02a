//! The child process that starts a program for each puzzle, and times it.
//!
//! A process begins with the peak memory of the one that forked it, so that one must be small.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufRead, Write},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use ninefold_formats::last_full_grid;
use ninefold_text::bytes;
use serde::{Deserialize, Serialize};

use super::{
    confine::confine_to,
    folder::Folder,
    watch::{Ending, Watcher},
};
use crate::{clock::Elapsed, outside::reply::quoted};

/// The first line that the host reads, in JSON. It answers with the protection that is in force, in words.
#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    /// A temporary folder.
    pub(super) root: OsString,
    /// Unless the program is a file.
    pub(super) command: Option<String>,
    pub(super) max_memory: Option<u64>,
    pub(super) sandbox: bool,
}

/// One line of JSON, as is the [`Run`] that answers it.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// The program, and then its arguments.
    pub(super) words: Vec<OsString>,
    pub(super) variables: Vec<(String, OsString)>,
    /// The file that is its standard input.
    pub(super) input: OsString,
    /// In the one-line notation.
    pub(super) puzzle: String,
    /// The same in the program's layout.
    pub(super) text: String,
    pub(super) timeout: Duration,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) elapsed: Elapsed,
    pub(super) peak_bytes: Option<u64>,
    pub(super) digits: Option<Vec<u8>>,
    /// Of its output, in quotes.
    pub(super) last_line: String,
    /// Whether it ended by itself, in whatever way.
    pub(super) has_exited: bool,
    pub(super) is_out_of_time: bool,
    /// What became of the program, unless it ended normally or ran out of time.
    pub(super) fault: Option<String>,
    /// Whether the system or the shell could not start it.
    pub(super) is_missing: bool,
    /// Whether a process that it started is still running.
    pub(super) has_left_a_process: bool,
}

pub(in crate::outside) fn serve() -> io::Result<()> {
    let mut lines = io::stdin().lock().lines();
    let setup: Setup = serde_json::from_str(&lines.next().transpose()?.unwrap_or_default())?;
    let (root, watcher) = (PathBuf::from(&setup.root), Watcher::new(setup.max_memory)?);
    let mut folder = Folder::new(root.clone(), setup.command.as_deref().filter(|_| setup.sandbox))?;
    writeln!(io::stdout(), "{}", protect(&setup, &root))?;
    for line in lines {
        let request: Request = serde_json::from_str(&line?)?;
        let work = folder.renew(&request.text)?;
        let began = Instant::now();
        let run = run(&request, setup.sandbox.then_some([&root, &work]), &watcher).unwrap_or_else(
            |cause| {
                let hint = match cause.kind() {
                    io::ErrorKind::NotFound => {
                        "its interpreter is missing, or its first line ends in CRLF".into()
                    }
                    _ => cause.to_string(),
                };
                let elapsed = Elapsed::uninterrupted(began.elapsed());
                let fault = Some(format!("could not be started: {hint}"));
                Run { elapsed, fault, is_missing: true, ..Run::default() }
            },
        );
        writeln!(io::stdout(), "{}", serde_json::to_string(&run)?)?;
    }
    Ok(())
}

/// Returns words to follow "each program".
fn protect(setup: &Setup, root: &Path) -> String {
    let place = match setup.sandbox {
        true => format!("ran in a fresh folder, {}", confine_to(root)),
        false => "ran with no sandbox".into(),
    };
    match setup.max_memory.filter(|_| cfg!(target_os = "linux")) {
        Some(limit) => format!("{place}; its memory was limited to {}", bytes(limit)),
        None => format!("{place}; its memory had no limit"),
    }
}

/// `folders` are the one for temporary files and the working directory, if those are not ours.
fn run(request: &Request, folders: Option<[&PathBuf; 2]>, watcher: &Watcher) -> io::Result<Run> {
    let mut command = Command::new(&request.words[0]);
    if let Some([root, work]) = folders {
        command.current_dir(work).env("PWD", work).env("TMPDIR", root);
    }
    command.args(&request.words[1..]).envs(request.variables.iter().cloned());
    command.stdin(File::open(&request.input)?).stdout(Stdio::piped());
    // Naming the group makes for a true fork, which takes along less of our memory than a vfork.
    command.gid(rustix::process::getegid().as_raw());

    let watched = watcher.run(command, request.timeout)?;
    let run = Run {
        elapsed: watched.elapsed,
        peak_bytes: Some(watched.peak_bytes),
        has_left_a_process: watched.has_left_a_process,
        ..Run::default()
    };
    Ok(match watched.ending {
        Ending::OutOfTime => Run { is_out_of_time: true, ..run },
        Ending::Stopped(cause) => Run { fault: Some(cause), ..run },
        Ending::Exited(status) => {
            let (puzzle, text) = (request.puzzle.parse().ok(), &watched.output);
            Run {
                digits: puzzle.and_then(|puzzle| last_full_grid(text, &puzzle)),
                last_line: quoted(
                    String::from_utf8_lossy(text).trim_end().lines().last().unwrap_or_default(),
                ),
                has_exited: true,
                fault: (!status.success()).then(|| format!("ended with {status}")),
                is_missing: matches!(status.code(), Some(126 | 127)),
                ..run
            }
        }
    })
}
