//! The child process that starts a program for each puzzle, and times it.
//!
//! Ninefold does not start programs itself for two reasons. A process inherits the peak memory of the
//! one that forked it, so that one must be small. And the sandbox cannot be lifted once it is entered.
//!
//! The host reads a [`Setup`]. Then it answers each [`Request`] with a [`Response`]. Each is a line of
//! JSON.

use std::{
    ffi::OsString,
    io::{self, BufRead, Write},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use ninefold_formats::last_full_grid;
use ninefold_text::bytes;
use serde::{Deserialize, Serialize};

use super::{
    confine::confine_to,
    folder::Folder,
    launch::Delivery,
    watch::{Attempt, Watcher},
};
use crate::{
    clock::Elapsed,
    outside::{fault::ExitReason, pipe::json_line, reply::quoted, spec::Launch},
};

#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub(super) launch: Launch,
    /// A temporary folder, for the puzzle's file and the program's working directory.
    pub(super) root: OsString,
    pub(super) max_memory: Option<u64>,
    pub(super) sandbox: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// The puzzle in the one-line notation.
    pub(super) puzzle: String,
    /// The puzzle in the program's layout.
    pub(super) text: String,
    pub(super) delivery: Delivery,
    pub(super) timeout: Duration,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Response {
    pub(super) attempt: Attempt,
    /// The last full grid in the output of a program that ended by itself.
    pub(super) digits: Option<Vec<u8>>,
    /// The last line of its output, in quotes.
    pub(super) last_line: String,
    /// The protection that was in force, as the end of a sentence that begins "each program".
    pub(super) protection: String,
}

/// Runs the child process that starts a program for each puzzle. This is the hidden `program-host`
/// command.
pub fn host_programs() -> io::Result<()> {
    let mut lines = io::stdin().lock().lines();
    let setup: Setup = serde_json::from_str(&lines.next().transpose()?.unwrap_or_default())?;
    let (root, launch) = (PathBuf::from(&setup.root), setup.launch.resolve()?);
    let watcher = Watcher::new(setup.max_memory)?;
    let mirror_for = setup.launch.shell_command().filter(|_| setup.sandbox);
    let mut folder = Folder::new(root.clone(), mirror_for)?;
    let protection = protect(&setup, &root);
    for line in lines {
        let request: Request = serde_json::from_str(&line?)?;
        let work = folder.restore(&request.text)?;
        let mut command = launch.command(request.delivery, &folder.puzzle_file(), &request.text)?;
        if setup.sandbox {
            command.current_dir(&work).env("PWD", &work).env("TMPDIR", &root);
        }
        // Setting a group makes `spawn` use fork, which passes on less of our memory than vfork does.
        command.gid(rustix::process::getegid().as_raw());

        let began = Instant::now();
        let (attempt, output) = watcher
            .run(command, request.timeout)
            .unwrap_or_else(|cause| (not_started(&cause, began.elapsed()), Vec::new()));
        let puzzle = request.puzzle.parse().ok().filter(|_| attempt.ended_by_itself());
        let text = String::from_utf8_lossy(&output);
        let response = Response {
            attempt,
            digits: puzzle.and_then(|puzzle| last_full_grid(&output, &puzzle)),
            last_line: quoted(text.trim_end().lines().last().unwrap_or_default()),
            protection: protection.clone(),
        };
        io::stdout().write_all(&json_line(&response))?;
    }
    Ok(())
}

/// Enters the sandbox if one is wanted, and describes the protection that is then in force.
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

fn not_started(cause: &io::Error, time: Duration) -> Attempt {
    let exit = ExitReason::NotStarted(match cause.kind() {
        io::ErrorKind::NotFound => {
            "its interpreter is missing, or its first line ends in CRLF".into()
        }
        _ => cause.to_string(),
    });
    Attempt { exit, elapsed: Elapsed::uninterrupted(time), ..Attempt::default() }
}
