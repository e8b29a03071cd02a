//! Watches a process and all that it starts, through Linux's `/proc`. Elsewhere it sees nothing,
//! and a solver is charged its wall time.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs,
    path::{Path, PathBuf},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use crate::clock::{Counters, Elapsed, Schedstat, Usage};

/// Looking for new threads takes much longer than reading the known ones.
const BETWEEN_SCANS: Duration = Duration::from_millis(10);
/// A wait for a processor shows only when it has ended, and seldom lasts longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(150);

pub(super) struct ProcessTree {
    root: u32,
    threads: HashMap<PathBuf, Schedstat>,
    pub(super) listener: Listener,
    total: Usage,
    scanned_at: Option<Instant>,
    /// The most memory that any one of the processes has held.
    pub(super) peak_bytes: Option<u64>,
}

impl ProcessTree {
    pub(super) fn new(root: u32, listener: Listener) -> Self {
        let (threads, total) = Default::default();
        Self { root, threads, listener, total, scanned_at: None, peak_bytes: None }
    }

    /// Finds the threads and processes that have been started, and notes their memory.
    pub(super) fn scan(&mut self) {
        let mut processes = vec![self.root.to_string()];
        while let Some(id) = processes.pop() {
            let process = Path::new("/proc").join(id);
            let status = fs::read_to_string(process.join("status")).unwrap_or_default();
            self.peak_bytes = self.peak_bytes.max(bytes_in(&status, "VmHWM:"));
            for thread in fs::read_dir(process.join("task")).into_iter().flatten().flatten() {
                let children = fs::read_to_string(thread.path().join("children"));
                processes.extend(children.unwrap_or_default().split_whitespace().map(String::from));
                if let Entry::Vacant(entry) = self.threads.entry(thread.path())
                    && let Some(schedstat) = Schedstat::open(entry.key())
                {
                    entry.insert(schedstat);
                }
            }
        }
        self.scanned_at = Some(Instant::now());
    }
}

/// Our own thread, which has the answer only when it gets a processor too.
pub(super) struct Listener(ThreadId, Option<Schedstat>);

impl Listener {
    pub(super) fn current() -> Self {
        Self(thread::current().id(), Schedstat::own())
    }

    /// Leaves out what it has done so far. While there was no answer to fetch, its waits delayed
    /// nothing, and must not shorten the time of a solver that sleeps.
    pub(super) fn forget(&mut self) {
        self.advance();
    }

    fn advance(&mut self) -> Usage {
        // A solver is handed from thread to thread between its turns.
        if self.0 != thread::current().id() {
            *self = Self::current();
        }
        self.1.as_mut().and_then(Schedstat::advance).unwrap_or_default()
    }
}

impl Counters for ProcessTree {
    /// A reading takes a few microseconds for each thread.
    const INTERVAL: Duration = Duration::from_micros(500);

    fn usage(&mut self, now: Instant) -> Usage {
        self.total += self.listener.advance();
        if self.scanned_at.is_none_or(|then| now - then >= BETWEEN_SCANS) {
            self.scan();
        }
        self.threads.retain(|_, thread| thread.advance().map(|more| self.total += more).is_some());
        self.total
    }
}

/// How long a watched solver may still run before it has surely used up `limit`, or `None` if it has.
pub(super) fn time_left(elapsed: Elapsed, limit: Duration) -> Option<Duration> {
    let working_ns = elapsed.time_ns.saturating_sub(elapsed.unexplained_ns);
    let [time, working] = [elapsed.time_ns, working_ns].map(Duration::from_nanos);
    let left =
        limit.saturating_sub(working).min(limit.saturating_add(LONGEST_WAIT).saturating_sub(time));
    (!left.is_zero()).then_some(left)
}

/// The value of a line such as `VmHWM:  1234 kB`.
fn bytes_in(status: &str, key: &str) -> Option<u64> {
    let value = status.lines().find_map(|line| line.strip_prefix(key))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In milliseconds, of a time-out of 100.
    fn left(wall: u64, working: u64, queued: u64) -> Option<u128> {
        let [wall, working, queued, limit] =
            [wall, working, queued, 100].map(Duration::from_millis);
        let elapsed = Elapsed::new(wall, Usage { working, queued, ..Usage::default() });
        time_left(elapsed, limit).map(|left| left.as_millis())
    }

    #[test]
    fn waiting_for_a_processor_uses_up_no_time_out() {
        assert_eq!(left(900, 60, 840), Some(40));
        assert_eq!(left(900, 100, 800), None);
    }

    #[test]
    fn a_sleeper_runs_out_of_time_once_no_wait_can_explain_its_silence() {
        assert_eq!(left(200, 0, 0), Some(50));
        assert_eq!(left(250, 0, 0), None);
    }
}
