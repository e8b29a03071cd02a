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

use ninefold_core::AnyGrid;
use serde::{Deserialize, Serialize};

use super::library::{Call, Library, PADDING};
use crate::{
    clock::{Allowance, Elapsed, ThreadClock},
    lock::lock,
    outside::pipe::json_line,
};

pub(super) const READY: &str = "ready";
pub(super) const UNLOADABLE: &str = "unloadable ";
pub(super) const END: &str = "end ";
/// Replies are buffered until the end of their batch, but no longer than this. So if the plug-in hangs,
/// the first puzzle without a reply is the one at fault.
pub(super) const FLUSH_INTERVAL: Duration = Duration::from_millis(25);

/// A line of JSON, which is followed by the puzzles' text.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) puzzles: usize,
    /// The length of each puzzle's text.
    pub(super) length: usize,
    pub(super) limit: u64,
    pub(super) allowance: Duration,
    /// Whether each call is timed, and not only the batch.
    pub(super) time_each: bool,
    /// Whether each reply is sent at once, so that a crash loses none.
    pub(super) flush_each: bool,
}

impl Request {
    /// The request for `puzzles` as the host reads it.
    pub(super) fn encode(self, puzzles: &[AnyGrid]) -> Vec<u8> {
        let texts = Vec::from_iter(puzzles.iter().map(tdoku_text));
        let header =
            Self { puzzles: texts.len(), length: texts.first().map_or(0, Vec::len), ..self };
        [json_line(&header), texts.concat()].concat()
    }
}

/// A puzzle as tdoku takes it: 81 cells, or with pencil marks nine characters for each cell.
fn tdoku_text(puzzle: &AnyGrid) -> Vec<u8> {
    let marks =
        |&set: &u64| (0..9).map(move |bit| if set >> bit & 1 == 1 { b'1' + bit } else { b'.' });
    match puzzle {
        AnyGrid::Classic(grid) => grid.to_ascii().into(),
        AnyGrid::Shaped(puzzle) => puzzle.candidates().iter().flat_map(marks).collect(),
    }
}

/// Runs the child process that loads a plug-in. This is the hidden `plugin-host` command.
pub fn host_plugin(library: &Path, symbol: &str) -> io::Result<()> {
    let (mut requests, mut replies) = take_standard_streams()?;
    let library = Library::load(library, symbol)
        .inspect_err(|cause| _ = writeln!(replies, "{UNLOADABLE}{cause}"))?;
    let outbox = Arc::new(Outbox { calls: Mutex::default(), pipe: Mutex::new(replies) });
    outbox.send(&format!("{READY}\n"))?;
    let flusher = Arc::clone(&outbox);
    thread::Builder::new().spawn(move || {
        while flusher.send("").is_ok() {
            thread::sleep(FLUSH_INTERVAL);
        }
    })?;

    let mut line = String::new();
    while requests.read_line(&mut line)? > 0 {
        let request: Request = serde_json::from_str(&mem::take(&mut line))?;
        let stride = (request.length + 1).next_multiple_of(PADDING);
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
    let limit = usize::try_from(request.limit).unwrap_or(usize::MAX);
    let mut allowance = Allowance::new(request.allowance);
    let (clock, mut each) = (ThreadClock::Foreign, Elapsed::default());
    let began = clock.start();
    for puzzle in puzzles.take_while(|_| allowance.permits_another()) {
        let start = request.time_each.then(|| clock.start());
        let call = library.call(puzzle, limit);
        let time_ns =
            start.map(|start| clock.since(&start)).inspect(|&it| each += it).map(|it| it.time_ns);
        lock(&outbox.calls).push((call, time_ns));
        if request.flush_each {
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

/// The replies that have not been sent yet, each with its time.
struct Outbox {
    calls: Mutex<Vec<(Call, Option<u64>)>>,
    pipe: Mutex<File>,
}

impl Outbox {
    /// Sends the buffered replies, and then `last`.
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
