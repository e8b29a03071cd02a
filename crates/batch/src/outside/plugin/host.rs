//! The child process that loads a plug-in and times it.
//!
//! It prints [`READY`], or [`UNLOADABLE`] and the cause. Then, for each [`Request`], it prints a
//! reply for each puzzle that it had time for, and [`END`] with their [`Elapsed`] in JSON.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    mem,
    os::fd::AsFd,
    path::Path,
    slice::Chunks,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use ninefold_results::Timing;
use serde::{Deserialize, Serialize};

use super::library::{Call, Library, ROOM};
use crate::{
    clock::{Allowance, Elapsed, ThreadClock},
    lock::lock,
};

pub(super) const READY: &str = "ready";
pub(super) const UNLOADABLE: &str = "unloadable ";
pub(super) const END: &str = "end ";
/// Replies wait for the end of their batch, but no longer than this. If the plug-in hangs, the
/// first puzzle without a reply is thus the one at fault.
pub(super) const LONGEST_DELAY: Duration = Duration::from_millis(25);

/// One line of JSON, which the puzzles follow.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) puzzles: usize,
    /// The bytes of each.
    pub(super) length: usize,
    pub(super) limit: usize,
    pub(super) allowance: Duration,
    pub(super) time_each: bool,
    /// Whether each reply is sent at once, so that a crash loses none.
    pub(super) careful: bool,
}

impl Request {
    pub(super) fn new(limit: u64, allowance: Duration, timing: Timing) -> Self {
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        Self {
            puzzles: 0,
            length: 0,
            limit,
            allowance,
            time_each: timing == Timing::Measured,
            careful: false,
        }
    }

    /// The bytes that ask it of these puzzles.
    pub(super) fn about(self, puzzles: &[Vec<u8>]) -> Vec<u8> {
        // Numbers into memory: this cannot fail.
        let line = serde_json::to_vec(&Self {
            puzzles: puzzles.len(),
            length: puzzles.first().map_or(0, Vec::len),
            ..self
        })
        .unwrap_or_default();
        [&line[..], b"\n", &puzzles.concat()].concat()
    }
}

pub(in crate::outside) fn serve(library: &Path, symbol: &str) -> io::Result<()> {
    let (mut requests, mut replies) = take_standard_streams()?;
    let library = Library::load(library, symbol)
        .inspect_err(|cause| _ = writeln!(replies, "{UNLOADABLE}{cause}"))?;
    let outbox = Arc::new(Outbox { calls: Mutex::default(), pipe: Mutex::new(replies) });
    outbox.send(&format!("{READY}\n"))?;
    let courier = Arc::clone(&outbox);
    thread::Builder::new().spawn(move || {
        while courier.send("").is_ok() {
            thread::sleep(LONGEST_DELAY);
        }
    })?;

    let mut line = String::new();
    while requests.read_line(&mut line)? > 0 {
        let request: Request = serde_json::from_str(&mem::take(&mut line))?;
        let stride = (request.length + 1).next_multiple_of(ROOM);
        let mut texts = vec![0; request.puzzles * stride];
        texts
            .chunks_mut(stride)
            .try_for_each(|text| requests.read_exact(&mut text[..request.length]))?;
        let elapsed = solve(&library, texts.chunks(stride), &request, &outbox)?;
        outbox.send(&format!("{END}{}\n", serde_json::to_string(&elapsed)?))?;
    }
    Ok(())
}

fn solve(
    library: &Library,
    puzzles: Chunks<'_, u8>,
    request: &Request,
    outbox: &Outbox,
) -> io::Result<Elapsed> {
    lock(&outbox.calls).reserve(puzzles.len());
    let mut allowance = Allowance::new(request.allowance);
    let (clock, mut each) = (ThreadClock::Foreign, Elapsed::default());
    let began = clock.start();
    for puzzle in puzzles.take_while(|_| allowance.permits_another()) {
        let start = request.time_each.then(|| clock.start());
        let call = library.call(puzzle, request.limit);
        let time_ns =
            start.map(|start| clock.since(&start)).inspect(|&it| each += it).map(|it| it.time_ns);
        lock(&outbox.calls).push((call, time_ns));
        if request.careful {
            outbox.send("")?;
        }
    }
    Ok(if request.time_each { each } else { clock.since(&began) })
}

/// Moves the pipes out of the plug-in's reach. What it prints on standard output is dropped.
fn take_standard_streams() -> io::Result<(BufReader<File>, File)> {
    let requests = io::stdin().as_fd().try_clone_to_owned()?;
    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing)?;
    rustix::stdio::dup2_stdout(&nothing)?;
    Ok((BufReader::new(requests.into()), replies.into()))
}

struct Outbox {
    calls: Mutex<Vec<(Call, Option<u64>)>>,
    pipe: Mutex<File>,
}

impl Outbox {
    /// Sends the replies that wait, and then `last`.
    fn send(&self, last: &str) -> io::Result<()> {
        let mut pipe = lock(&self.pipe);
        let calls: Vec<_> = lock(&self.calls).drain(..).collect();
        let mut lines = Vec::new();
        for (call, time_ns) in calls {
            writeln!(lines, "{}", call.reply(time_ns))?;
        }
        lines.extend_from_slice(last.as_bytes());
        pipe.write_all(&lines)
    }
}
