//! Linux's count of how long a thread has run, and how long it has waited to run.

use std::{fs::File, os::unix::fs::FileExt, path::Path, time::Duration};

use super::elapsed::Usage;

/// An open `schedstat` file, which is much quicker to read again than to open again.
pub(crate) struct Schedstat {
    file: File,
    reported: Usage,
}

impl Schedstat {
    /// `thread` is its folder under `/proc`. `None` where the system has no such file.
    pub(crate) fn open(thread: &Path) -> Option<Self> {
        Some(Self { file: File::open(thread.join("schedstat")).ok()?, reported: Usage::default() })
    }

    /// The calling thread's file, counting from now.
    pub(crate) fn own() -> Option<Self> {
        let mut own = Self::open(Path::new("/proc/thread-self"))?;
        own.advance().map(|_| own)
    }

    /// The usage since the last call, or `None` once the thread is gone. A wait is counted only
    /// once it has ended.
    pub(crate) fn advance(&mut self) -> Option<Usage> {
        let mut text = [0; 64];
        let length = self.file.read_at(&mut text, 0).ok()?;
        let mut fields = str::from_utf8(&text[..length]).ok()?.split(' ');
        let mut time = || fields.next()?.parse().ok().map(Duration::from_nanos);
        let now = Usage { working: time()?, queued: time()?, ..Usage::default() };
        Some(now.since(std::mem::replace(&mut self.reported, now)))
    }
}
