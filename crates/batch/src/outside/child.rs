//! A child process that is sent bytes and answers in lines.
//!
//! No call here blocks beyond its time limit, the output that is held in memory is bounded, and the
//! process is stopped if it takes too much memory.

use std::{
    ffi::OsString,
    io::{self, PipeReader, PipeWriter},
    os::unix::process::CommandExt,
    process::{self, Command},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use memchr::memchr;
use ninefold_results::Message;
use ninefold_text::without_folders;
use rustix::{
    event::{PollFd, PollFlags},
    io::{ioctl_fionbio, ioctl_fionread, write},
};

use super::{
    fault::{ExitReason, Fault},
    group::Group,
    pipe::{OutputPipe, unless_blocked, wait_for_any},
    process_tree::{ProcessTree, ReaderThread, Root, time_left},
};
use crate::{
    clock::{Elapsed, Start, Stopwatch},
    solving::EngineConfig,
};

/// The solution of a 64×64 grid takes 12 KB.
const MAX_LINE_BYTES: usize = 16 << 10;
const KEPT_STDERR_BYTES: usize = 2048;
/// How often a silent child is checked for having exited, and the job for being cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a child that has closed its output gets to exit.
const EXIT_GRACE: Duration = Duration::from_millis(200);

/// How a child is started.
#[derive(Clone)]
pub(super) struct ChildSpec {
    /// The program, and then its arguments.
    pub(super) arguments: Vec<OsString>,
    /// Whether the child runs the solver's code, so that its waits for a processor and its memory are
    /// measured. A program's host does not: it measures the program itself.
    pub(super) is_solver: bool,
    /// The user's shell command, if there is one. It may hold secrets.
    pub(super) shell_command: String,
    pub(super) config: EngineConfig,
}

/// Dropping it kills the process and everything that the process has started.
pub(super) struct Child {
    process: process::Child,
    _group: Group,
    spec: ChildSpec,
    stdin: Option<PipeWriter>,
    /// A copy of the child's end of `stdin`, which shows whether it has read its input.
    unread: PipeReader,
    unsent: Vec<u8>,
    stdout: OutputPipe,
    stderr: OutputPipe,
    stopwatch: Stopwatch<ProcessTree>,
}

impl Child {
    pub(super) fn spawn(spec: &ChildSpec) -> io::Result<Self> {
        let group = Group::new()?;
        let (unread, stdin) = io::pipe()?;
        ioctl_fionbio(&stdin, true)?;
        let ((stdout, its_stdout), (stderr, its_stderr)) = (OutputPipe::new()?, OutputPipe::new()?);
        let mut command = Command::new(&spec.arguments[0]);
        command.args(&spec.arguments[1..]);
        if spec.is_solver {
            command.env("NINEFOLD_LIMIT", spec.config.task.limit.to_string());
        }
        command.stdin(unread.try_clone()?).stdout(its_stdout).stderr(its_stderr);
        let process = command.process_group(group.id().as_raw_pid()).spawn()?;
        let root = if spec.is_solver { Root::Process(process.id()) } else { Root::Nowhere };
        let tree = ProcessTree::new(root, ReaderThread::current(), spec.config.limits.max_memory);
        Ok(Self {
            process,
            _group: group,
            spec: spec.clone(),
            stdin: Some(stdin),
            unread,
            unsent: Vec::new(),
            stdout,
            stderr,
            stopwatch: Stopwatch::new(tree),
        })
    }

    /// Queues `bytes`. They are written while [`line`](Self::line) waits.
    pub(super) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    pub(super) fn close_input(&mut self) {
        self.stdin = None;
    }

    pub(super) fn has_unread_input(&self) -> bool {
        ioctl_fionread(&self.unread).is_ok_and(|bytes| bytes > 0)
    }

    /// Whether it ended without reading its input, as a command that cannot run does.
    pub(super) fn ended_before_reading(&self) -> bool {
        self.stdout.is_closed() && self.has_unread_input()
    }

    pub(super) fn ended_successfully(&mut self) -> bool {
        self.process.try_wait().is_ok_and(|status| status.is_some_and(|it| it.success()))
    }

    /// The most memory that any one of its processes has held so far.
    pub(super) fn peak_bytes(&mut self) -> Option<u64> {
        self.stopwatch.counters.scan();
        self.stopwatch.counters.peak_bytes
    }

    /// The next line of its output, if that comes within `limit` of the child's own time.
    pub(super) fn line(&mut self, limit: Duration) -> Result<String, Fault> {
        self.timed_line(limit).0
    }

    /// Like [`line`](Self::line), with the time that it took. That may be a little over the limit.
    pub(super) fn timed_line(&mut self, limit: Duration) -> (Result<String, Fault>, Elapsed) {
        let start = self.stopwatch.start();
        self.stopwatch.counters.begin_interval();
        (self.wait_for_line(&start, limit), self.stopwatch.since(&start))
    }

    fn wait_for_line(&mut self, start: &Start, limit: Duration) -> Result<String, Fault> {
        let mut left = Some(limit);
        loop {
            if let Some(reason) = self.stopwatch.counters.over_memory_limit() {
                return Err(self.fault(&reason));
            } else if let Some(line) = self.take_line()? {
                return Ok(line);
            } else if self.spec.config.cancel.load(Ordering::Relaxed) {
                return Err(Fault::Cancelled);
            } else if self.stdout.is_closed() {
                let reason = self.wait_for_exit();
                return Err(self.fault(&reason));
            }
            let was_ready = self.exchange(left.ok_or(Fault::TimedOut)?.min(POLL_INTERVAL))?;
            if was_ready && self.stdout.pending().contains(&b'\n') {
                continue;
            }
            self.stopwatch.counters.reader.reset();
            left = time_left(self.stopwatch.since(start), limit);
            // A process that it started may keep the output open after the child itself has ended.
            if !was_ready && self.process.try_wait()?.is_some() {
                self.exchange(Duration::ZERO)?;
                self.stdout.close();
            } else if left.is_none() {
                self.exchange(Duration::ZERO)?;
            }
        }
    }

    fn take_line(&mut self) -> Result<Option<String>, Fault> {
        let pending = self.stdout.pending();
        let end = memchr(b'\n', pending);
        if end.unwrap_or(pending.len()) > MAX_LINE_BYTES {
            return Err(self.fault(&ExitReason::LineTooLong(MAX_LINE_BYTES)));
        }
        let line = end.map(|end| String::from_utf8_lossy(&pending[..end]).into());
        self.stdout.consume(end.map_or(0, |end| end + 1));
        Ok(line)
    }

    fn wait_for_exit(&mut self) -> ExitReason {
        let began = Instant::now();
        while began.elapsed() < EXIT_GRACE {
            if let Ok(Some(status)) = self.process.try_wait() {
                return status.into();
            }
            let _ = self.exchange(Duration::from_millis(1));
        }
        ExitReason::ClosedOutput
    }

    /// The fault of a solver that ended for `reason`, with the last line of its standard error. A
    /// program shares the standard error of its host, so this serves programs too.
    pub(super) fn fault(&mut self, reason: &ExitReason) -> Fault {
        if *reason == ExitReason::TimedOut {
            return Fault::TimedOut;
        }
        let _ = self.exchange(Duration::ZERO);
        let subject = if self.spec.is_solver { "solver" } else { "program" };
        let stderr = self.error_output().lines().last().unwrap_or_default().trim().into();
        Fault::Broken(Message { cause: format!("the {subject} {reason}"), stderr }.to_string())
    }

    /// Any output beyond the lines that have been taken. Waits up to `limit` for some to come.
    pub(super) fn extra_output(&mut self, limit: Duration) -> Option<String> {
        if self.stdout.pending().is_empty() {
            self.exchange(limit).ok()?;
        }
        let extra = self.stdout.pending();
        (!extra.is_empty()).then(|| String::from_utf8_lossy(extra).into())
    }

    /// The end of its standard error, without secrets and folder names.
    pub(super) fn error_output(&self) -> String {
        let text = String::from_utf8_lossy(self.stderr.pending()).trim().to_owned();
        let secrets = variable_values(&self.spec.shell_command);
        without_folders(&secrets.fold(text, |text, secret| text.replace(secret, "…")))
    }

    pub(super) fn clear_error_output(&mut self) {
        self.stderr.keep_last(0);
    }

    /// Writes what it can, waits up to `limit` for a pipe to be ready, and reads. Returns whether one
    /// was ready.
    fn exchange(&mut self, limit: Duration) -> io::Result<bool> {
        if let Some(stdin) = self.stdin.as_ref().filter(|_| !self.unsent.is_empty()) {
            let written = unless_blocked(write(stdin, &self.unsent))?;
            self.unsent.drain(..written.unwrap_or(0));
        }
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let stdin = stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT));
        if !wait_for_any([self.stdout.poll_fd(), self.stderr.poll_fd(), stdin], limit)? {
            return Ok(false);
        }
        self.stdout.read()?;
        self.stderr.read()?;
        self.stderr.keep_last(KEPT_STDERR_BYTES);
        Ok(true)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The values of the variables that a shell command sets. One may be a token, and the solver's error
/// messages may repeat it.
fn variable_values(command: &str) -> impl Iterator<Item = &str> {
    const MIN_SECRET_BYTES: usize = 6;
    let assignments = command.split_whitespace().filter_map(|word| word.split_once('='));
    assignments
        .filter(|(name, _)| name.chars().all(|it| it.is_alphanumeric() || it == '_'))
        .map(|(_, value)| value.trim_matches(['"', '\'', ';']))
        .filter(|value| value.len() >= MIN_SECRET_BYTES)
}
