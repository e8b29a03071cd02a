//! Runs one program to its end, and takes its output, its time and its memory.

use std::{
    io::{self, Read},
    os::unix::net::UnixStream,
    process::{Child, ChildStdout, Command, ExitStatus},
    time::{Duration, Instant},
};

use ninefold_results::nanoseconds;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, ioctl_fionbio},
    process::{Pid, WaitId, WaitIdOptions, WaitOptions, wait, waitid},
};
use signal_hook::{consts::SIGCHLD, low_level::pipe};
use wait4::Wait4;

use crate::{
    clock::{Counters, Elapsed, Usage},
    outside::process_tree::{Listener, ProcessTree, Root, time_left},
};

/// More bytes of output than this are a flood.
const MOST_OUTPUT: usize = 16 << 20;
/// The answer is looked for in at least so much of its end.
const KEPT_OUTPUT: usize = 64 << 10;
/// No pipe holds more.
const MOST_AT_ONCE: usize = 1 << 20;

/// A process takes its counters along when it ends. So the program is looked at each time that its
/// age has grown by this part, within these bounds.
const LOOKS_IN_A_LIFE: u32 = 32;
const BETWEEN_LOOKS: [Duration; 2] = [Duration::from_millis(1), Duration::from_millis(10)];

pub(super) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    /// It was stopped for what these words say.
    Stopped(String),
}

pub(super) struct Watched {
    pub(super) ending: Ending,
    pub(super) elapsed: Elapsed,
    pub(super) peak_bytes: u64,
    /// The end of its standard output.
    pub(super) output: Vec<u8>,
    pub(super) has_left_a_process: bool,
}

pub(super) struct Watcher {
    /// Becomes readable when a child of this process has ended.
    exits: UnixStream,
    max_memory: Option<u64>,
}

impl Watcher {
    pub(super) fn new(max_memory: Option<u64>) -> io::Result<Self> {
        let (exits, sender) = UnixStream::pair()?;
        exits.set_nonblocking(true)?;
        pipe::register(SIGCHLD, sender)?;
        // A process whose parent has ended becomes our child, and so stays in sight.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Self { exits, max_memory })
    }

    /// The time ends when the program exits, whatever it has left running.
    pub(super) fn run(&self, mut command: Command, timeout: Duration) -> io::Result<Watched> {
        let listener = Listener::current();
        let began = Instant::now();
        let mut program = command.spawn()?;
        let mut tree = ProcessTree::new(Root::OwnChildren, listener);
        let mut output = Output::of(&mut program)?;
        let mut next_look = BETWEEN_LOOKS[0];
        let (wall, cut_short) = loop {
            self.wait(&output, next_look.saturating_sub(began.elapsed()))?;
            let (has_exited, wall) = (has_exited(&program)?, began.elapsed());
            output.read()?;
            if output.total > MOST_OUTPUT {
                break (
                    wall,
                    Some(Ending::Stopped(format!("printed over {} MB", MOST_OUTPUT >> 20))),
                );
            } else if has_exited {
                break (wall, None);
            }
            tree.listener.forget();
            if wall >= next_look {
                if time_left(Elapsed::new(wall, look_at(&mut tree)), timeout).is_none() {
                    break (wall, Some(Ending::OutOfTime));
                } else if let Some(excess) = tree.excess_of_memory(self.max_memory) {
                    break (wall, Some(Ending::Stopped(excess)));
                }
                next_look =
                    wall + (wall / LOOKS_IN_A_LIFE).clamp(BETWEEN_LOOKS[0], BETWEEN_LOOKS[1]);
            }
        };

        // Until it is waited for, a program that has exited still has its counters.
        let usage = look_at(&mut tree);
        let _ = program.kill();
        let end = program.wait4()?;
        let unwatched = (end.rusage.utime + end.rusage.stime).saturating_sub(tree.seen_work());
        let elapsed = Elapsed::new(wall, Usage { unwatched, ..usage });
        // Where much of its work went unseen, so did its waits, and only the work proves it late.
        let is_known = unwatched < usage.working / 10 || usage.working + unwatched > timeout;
        let is_late = is_known && elapsed.time_ns > nanoseconds(timeout);
        let is_stopped = is_late || cut_short.is_some();
        Ok(Watched {
            ending: cut_short.unwrap_or(if is_late {
                Ending::OutOfTime
            } else {
                Ending::Exited(end.status)
            }),
            elapsed: if is_stopped { elapsed.capped_at(timeout) } else { elapsed },
            peak_bytes: end.rusage.maxrss.max(tree.peak_bytes.unwrap_or(0)),
            has_left_a_process: has_living_children() || output.pipe.is_some(),
            output: output.end,
        })
    }

    /// Waits for output or for an exit, but no longer than `limit`.
    fn wait(&self, output: &Output, limit: Duration) -> io::Result<()> {
        let mut pipes = vec![PollFd::new(&self.exits, PollFlags::IN)];
        pipes.extend(output.pipe.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        match poll(&mut pipes, Some(&Timespec::try_from(limit).map_err(io::Error::other)?)) {
            Ok(_) | Err(Errno::INTR) => _ = (&self.exits).read(&mut [0; 64]),
            Err(cause) => return Err(cause.into()),
        }
        Ok(())
    }
}

fn look_at(tree: &mut ProcessTree) -> Usage {
    tree.scan();
    tree.usage(Instant::now())
}

fn has_exited(program: &Child) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(Pid::from_child(program)), options)?.is_some())
}

/// It reaps those that have ended.
fn has_living_children() -> bool {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            result => return result.is_ok(),
        }
    }
}

struct Output {
    /// `None` once every writer has closed it.
    pipe: Option<ChildStdout>,
    end: Vec<u8>,
    total: usize,
}

impl Output {
    fn of(program: &mut Child) -> io::Result<Self> {
        let pipe = program.stdout.take();
        pipe.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
        Ok(Self { pipe, end: Vec::new(), total: 0 })
    }

    /// Takes what has been written so far.
    fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let before = self.end.len();
        let result = pipe.take(MOST_AT_ONCE as u64).read_to_end(&mut self.end);
        self.total += self.end.len() - before;
        self.end.drain(..self.end.len().saturating_sub(2 * KEPT_OUTPUT));
        match result {
            Ok(count) if count < MOST_AT_ONCE => self.pipe = None,
            Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => return Err(cause),
            _ => {}
        }
        Ok(())
    }
}
