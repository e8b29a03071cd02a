//! A child process that is talked to in lines. It cannot block us, flood us or outlive us.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    os::unix::process::CommandExt,
    process::{self, Command},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use ninefold_results::LAST_WORDS;
use ninefold_text::without_folders;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{ioctl_fionbio, ioctl_fionread},
};

use super::{
    group::Group,
    process_tree::{Listener, ProcessTree, Root, time_left},
};
use crate::{
    OutsideLimits,
    clock::{Elapsed, Start, Stopwatch},
};

/// A 64×64 takes 12 KB.
const LONGEST_LINE: usize = 16 << 10;
const KEPT_OF_STDERR: usize = 2048;
/// The longest wait between two looks at the cancel flag, and at whether the child lives.
const PATIENCE: Duration = Duration::from_millis(50);

/// Why a child gave no line.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("interrupted")]
    Cancelled,
    #[error("the solver did not answer in time")]
    Silent,
    /// It ended, or broke the protocol. The text says how.
    #[error("{0}")]
    Broken(String),
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        Self::Broken(format!("cannot run the solver: {cause}"))
    }
}

/// Dropping it kills the process and all that it has started.
pub(super) struct Child {
    process: process::Child,
    _group: Group,
    stdin: Option<PipeWriter>,
    /// Our own copy of the child's end, which shows whether it has read its input.
    unread: PipeReader,
    stdout: Stream,
    stderr: Stream,
    unsent: Vec<u8>,
    cancel: Arc<AtomicBool>,
    stopwatch: Stopwatch<ProcessTree>,
    max_memory: Option<u64>,
    /// What is left out of its standard error.
    secrets: Vec<String>,
}

impl Child {
    /// Without `limits` it is no solver, and its waits and its memory are not watched.
    pub(super) fn spawn(
        mut command: Command,
        cancel: Arc<AtomicBool>,
        limits: Option<OutsideLimits>,
    ) -> io::Result<Self> {
        let group = Group::new()?;
        let (unread, stdin) = io::pipe()?;
        ioctl_fionbio(&stdin, true)?;
        let ((stdout, its_stdout), (stderr, its_stderr)) = (Stream::new()?, Stream::new()?);
        command.stdin(unread.try_clone()?).stdout(its_stdout).stderr(its_stderr);
        let process = command.process_group(group.id().as_raw_pid()).spawn()?;
        let (stdin, unsent) = (Some(stdin), Vec::new());
        let root = limits.map_or(Root::Nowhere, |_| Root::Process(process.id()));
        let stopwatch = Stopwatch::new(ProcessTree::new(root, Listener::current()));
        Ok(Self {
            process,
            _group: group,
            stdin,
            unread,
            stdout,
            stderr,
            unsent,
            cancel,
            stopwatch,
            max_memory: limits.and_then(|it| it.max_memory),
            secrets: Vec::new(),
        })
    }

    /// A variable that a command sets may be a token, and an error message may repeat it.
    pub(super) fn hide_variables_of(&mut self, command: &str) {
        const SHORTEST: usize = 6;
        let values = command.split_whitespace().filter_map(|word| word.split_once('='));
        let is_variable = |name: &str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let values = values
            .filter(|(name, _)| is_variable(name))
            .map(|(_, value)| value.trim_matches(['"', '\'', ';']));
        self.secrets = values.filter(|it| it.len() >= SHORTEST).map(String::from).collect();
    }

    /// Queues `bytes`. They go out while [`line`](Self::line) waits.
    pub(super) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    pub(super) fn close_input(&mut self) {
        self.stdin = None;
    }

    pub(super) fn has_unread_input(&self) -> bool {
        ioctl_fionread(&self.unread).is_ok_and(|bytes| bytes > 0)
    }

    /// Whether it has ended without reading its input, as a command that cannot run does.
    pub(super) fn has_ended_unfed(&self) -> bool {
        self.stdout.has_ended() && self.has_unread_input()
    }

    pub(super) fn has_ended_well(&mut self) -> bool {
        self.process.try_wait().is_ok_and(|status| status.is_some_and(|it| it.success()))
    }

    /// The most memory that any of its processes has held so far.
    pub(super) fn peak_bytes(&mut self) -> Option<u64> {
        self.stopwatch.counters.scan();
        self.stopwatch.counters.peak_bytes
    }

    /// The next line, if it comes within `limit` of the child's own time.
    pub(super) fn line(&mut self, limit: Duration) -> Result<String, Fault> {
        self.timed_line(limit).0
    }

    /// The same, with the time that it took. A line may come a little after the limit.
    pub(super) fn timed_line(&mut self, limit: Duration) -> (Result<String, Fault>, Elapsed) {
        let start = self.stopwatch.start();
        self.stopwatch.counters.begin_stretch();
        (self.wait_for_line(&start, limit), self.stopwatch.since(&start))
    }

    fn wait_for_line(&mut self, start: &Start, limit: Duration) -> Result<String, Fault> {
        let mut left = Some(limit);
        loop {
            if let Some(excess) = self.stopwatch.counters.excess_of_memory(self.max_memory) {
                return Err(Fault::Broken(format!("the solver {excess}")));
            } else if let Some(line) = self.stdout.take_line()? {
                return Ok(line);
            } else if self.cancel.load(Ordering::Relaxed) {
                return Err(Fault::Cancelled);
            } else if self.stdout.has_ended() {
                return Err(self.exit_reason());
            }
            let has_news = self.exchange(left.ok_or(Fault::Silent)?.min(PATIENCE))?;
            if has_news && self.stdout.has_line() {
                continue;
            }
            self.stopwatch.counters.listener.forget();
            left = time_left(self.stopwatch.since(start), limit);
            // What it has started may hold its output open after its own end.
            if !has_news && self.process.try_wait()?.is_some() {
                self.exchange(Duration::ZERO)?;
                self.stdout.pipe = None;
            } else if left.is_none() {
                self.exchange(Duration::ZERO)?;
            }
        }
    }

    /// What it has printed beyond the lines taken, waiting for that no longer than `limit`.
    pub(super) fn stray_output(&mut self, limit: Duration) -> Option<String> {
        if self.stdout.pending().is_empty() {
            self.exchange(limit).ok()?;
        }
        let stray = self.stdout.pending();
        (!stray.is_empty()).then(|| String::from_utf8_lossy(stray).into())
    }

    /// The end of its standard error, fit to be published.
    pub(super) fn error_output(&self) -> String {
        let text = String::from_utf8_lossy(self.stderr.pending()).trim().to_owned();
        without_folders(&self.secrets.iter().fold(text, |text, secret| text.replace(secret, "…")))
    }

    /// The last line that it has written to standard error, to end a sentence.
    pub(super) fn last_words(&mut self) -> String {
        let _ = self.exchange(Duration::ZERO);
        let words =
            self.error_output().lines().last().map(|it| format!("{LAST_WORDS}{}", it.trim()));
        words.unwrap_or_default()
    }

    pub(super) fn forget_error_output(&mut self) {
        (self.stderr.bytes, self.stderr.taken) = (Vec::new(), 0);
    }

    fn exit_reason(&mut self) -> Fault {
        let began = Instant::now();
        let mut status = None;
        while status.is_none() && began.elapsed() < 4 * PATIENCE {
            status = self.process.try_wait().ok().flatten();
            let _ = self.exchange(Duration::from_millis(status.is_none().into()));
        }
        let end =
            status.map_or("closed its output".into(), |status| format!("ended with {status}"));
        Fault::Broken(format!("the solver {end}{}", self.last_words()))
    }

    /// Writes what it can, waits for any pipe to be ready, and reads. Says whether any was.
    fn exchange(&mut self, limit: Duration) -> io::Result<bool> {
        if let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            let written = unless_blocked(stdin.write(&self.unsent))?;
            self.unsent.drain(..written.unwrap_or(0));
        }
        let stdin = self.stdin.iter().filter(|_| !self.unsent.is_empty());
        let outputs = self.stdout.pipe.iter().chain(&self.stderr.pipe);
        let mut pipes: Vec<_> = (outputs.map(|pipe| PollFd::new(pipe, PollFlags::IN)))
            .chain(stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
            .collect();
        let limit = Timespec::try_from(limit).map_err(io::Error::other)?;
        if unless_blocked(poll(&mut pipes, Some(&limit)).map_err(Into::into))? == Some(0) {
            return Ok(false);
        }
        self.stdout.read()?;
        self.stderr.read()?;
        self.stderr.taken = self.stderr.bytes.len().saturating_sub(KEPT_OF_STDERR);
        Ok(true)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<Option<usize>> {
    use io::ErrorKind::{Interrupted, WouldBlock};
    match result {
        Err(cause) if matches!(cause.kind(), WouldBlock | Interrupted) => Ok(None),
        other => other.map(Some),
    }
}

/// One of a child's outputs.
struct Stream {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    taken: usize,
    block: Vec<u8>,
}

impl Stream {
    fn new() -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        let block = vec![0; 1 << 16];
        Ok((Self { pipe: Some(reader), bytes: Vec::new(), taken: 0, block }, writer))
    }

    fn has_ended(&self) -> bool {
        self.pipe.is_none()
    }

    fn has_line(&self) -> bool {
        self.pending().contains(&b'\n')
    }

    fn pending(&self) -> &[u8] {
        &self.bytes[self.taken..]
    }

    fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        self.bytes.drain(..std::mem::take(&mut self.taken));
        match unless_blocked(pipe.read(&mut self.block))? {
            Some(0) => self.pipe = None,
            Some(count) => self.bytes.extend_from_slice(&self.block[..count]),
            None => {}
        }
        Ok(())
    }

    fn take_line(&mut self) -> Result<Option<String>, Fault> {
        let end = memchr::memchr(b'\n', self.pending());
        if end.unwrap_or(self.pending().len()) > LONGEST_LINE {
            let cause = format!("the solver printed a line of over {LONGEST_LINE} bytes");
            return Err(Fault::Broken(cause));
        }
        let line = end.map(|end| String::from_utf8_lossy(&self.pending()[..end]).into());
        self.taken += end.map_or(0, |end| end + 1);
        Ok(line)
    }
}
