//! Our end of the conversation with a plug-in's [host].

pub(super) mod host;
mod library;

use std::{
    ffi::OsString,
    mem,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use ninefold_core::AnyGrid;
use ninefold_results::{Outside, TaskRecord, Timing};

use self::host::{END, LONGEST_DELAY, READY, Request, UNLOADABLE};
use super::{
    child::{Child, Fault},
    reply::{Reply, failed},
};
use crate::{
    Error, Remedy,
    clock::Elapsed,
    solving::{Answer, Engine, EngineConfig, Failure, SolverReport},
};

pub(super) struct Plugin {
    host: PathBuf,
    arguments: [OsString; 4],
    config: EngineConfig,
    child: Option<Child>,
    practice: AnyGrid,
    survives_practice: bool,
    /// Whether it wrote no solution for the practice puzzle, although it found one.
    counts_only: bool,
    elapsed: Elapsed,
    peak_bytes: Option<u64>,
}

impl Plugin {
    pub(super) fn start(
        host: &Path,
        library: &Path,
        symbol: &str,
        config: &EngineConfig,
        practice: &AnyGrid,
    ) -> Result<Self, Error> {
        let arguments = ["plugin-host".into(), "--".into(), library.into(), symbol.into()];
        let (host, config) = (host.into(), config.clone());
        let mut plugin = Self {
            host,
            arguments,
            config,
            child: None,
            practice: practice.clone(),
            survives_practice: true,
            counts_only: false,
            elapsed: Elapsed::default(),
            peak_bytes: None,
        };
        match plugin.child() {
            Ok(_) | Err(Fault::Cancelled) => Ok(plugin),
            Err(Fault::Silent) => {
                Err(Remedy::LongerStartup.of(Error::refused("the library did not load in time")))
            }
            Err(fault) => Err(Error::refused(fault.to_string())),
        }
    }

    /// The host, started anew if the last one was killed.
    fn child(&mut self) -> Result<&mut Child, Fault> {
        let mut child = self.child.take();
        if child.is_none() && self.survives_practice {
            child = self.practise(self.spawn()?);
            self.survives_practice = child.is_some();
        }
        let child = child.map_or_else(|| self.spawn(), Ok)?;
        Ok(self.child.insert(child))
    }

    /// A first call builds tables and faults pages in. `None` if the host does not survive it.
    fn practise(&mut self, mut child: Child) -> Option<Child> {
        // The interface promises a solution only at a limit of 1.
        for limit in [self.config.task.limit, 1] {
            let request = Request::new(limit, Duration::ZERO, Timing::Measured);
            child.send(&request.about(&[text(&self.practice)]));
            let reply =
                Reply::parse(&child.line(self.config.startup).ok()?, &self.practice).ok()?;
            child.line(self.config.startup).ok()?;
            let has_solution = reply.solution.is_some_and(|it| it.blank_count() == 0);
            self.counts_only = limit == 1 && reply.count > Some(0) && !has_solution;
        }
        Some(child)
    }

    fn spawn(&self) -> Result<Child, Fault> {
        let mut command = Command::new(&self.host);
        command.args(&self.arguments);
        let mut child =
            Child::spawn(command, self.config.cancel.clone(), Some(self.config.limits))?;
        match child.line(self.config.startup)?.as_str() {
            READY => Ok(child),
            line => Err(Fault::Broken(match line.strip_prefix(UNLOADABLE) {
                Some(cause) => format!("cannot load it: {cause}"),
                None => "the plug-in's host is not ninefold".into(),
            })),
        }
    }

    /// The answers to one batch. A host that fails is killed; its fault comes with the
    /// nanoseconds for which it had said nothing.
    fn run(
        &mut self,
        puzzles: &[AnyGrid],
        request: Request,
        timing: Timing,
    ) -> (Vec<Answer>, Option<(Fault, u64)>) {
        let (timeout, mut answers) = (self.config.timeout(), Vec::new());
        let task = TaskRecord { limit: request.limit as u64, ..self.config.task.clone() };
        let child = match self.child() {
            Ok(child) => child,
            Err(fault) => return (answers, Some((fault, 0))),
        };
        child.send(&request.about(&Vec::from_iter(puzzles.iter().map(text))));
        // Only a host that fails leaves the timing to us: of its replies, and of its last silence.
        let (mut replying, mut silence) = (Elapsed::default(), Elapsed::default());
        let mut listen = || loop {
            replying += silence;
            let line;
            (line, silence) = child.timed_line(timeout.saturating_add(2 * LONGEST_DELAY));
            let line = line?;
            if let Some(total) = line.strip_prefix(END).and_then(|it| serde_json::from_str(it).ok())
            {
                return Ok(total);
            } else if answers.len() == puzzles.len() {
                return Err(Fault::Broken("the plug-in wrote into its host's pipe".into()));
            }
            let reply = Reply::parse(&line, &puzzles[answers.len()]).map_err(Fault::Broken)?;
            let time_ns = reply.time_ns.unwrap_or(0);
            // The host cannot see the waits of the plug-in's own threads, so our clock must agree.
            let our_time = Duration::from_nanos(silence.time_ns) + LONGEST_DELAY;
            answers.push(match Duration::from_nanos(time_ns).min(our_time) > timeout {
                true => Answer::failed(Failure::OutOfTime, time_ns, timing),
                false => reply.into_answer(&task, time_ns, timing),
            });
        };
        let (total, fault) = match listen() {
            Ok(total) => (total, None),
            Err(fault) => (replying, Some((fault, silence.capped_at(timeout)))),
        };
        let peak_bytes = child.peak_bytes();
        self.peak_bytes = self.peak_bytes.max(peak_bytes);
        self.elapsed += total;
        self.elapsed += fault.as_ref().map_or_else(Elapsed::default, |&(_, silence)| silence);
        self.child.take_if(|_| fault.is_some());
        // Answers that were not timed one by one have their total on the first.
        if let Some(first) = answers.first_mut().filter(|_| !request.time_each) {
            first.time_ns = total.time_ns;
        }
        (answers, fault.map(|(fault, silence)| (fault, silence.time_ns)))
    }

    /// Answers some of the puzzles: up to the first fault, and that puzzle too.
    fn answer_until_fault(
        &mut self,
        puzzles: &[AnyGrid],
        request: Request,
        timing: Timing,
    ) -> Vec<Answer> {
        let (mut answers, mut fault) = self.run(puzzles, request, timing);
        if let Some((Fault::Broken(cause), _)) = &fault
            && let rest @ [_, _, ..] = &puzzles[answers.len()..]
        {
            // A crash takes the replies that were waiting with it.
            let cause = format!("{cause}, on this puzzle or a later one, but not a second time");
            let mut more;
            (more, fault) =
                self.run(rest, Request { time_each: true, careful: true, ..request }, timing);
            if let (None, Some(first)) = (&fault, more.first_mut()) {
                first.failure = Some(Failure::Wrong(cause));
            }
            answers.append(&mut more);
        }
        answers.extend(fault.and_then(|(fault, time_ns)| failed(fault, time_ns, timing)));
        answers.truncate(puzzles.len());
        answers
    }
}

/// As tdoku takes a puzzle: 81 cells, or for pencil marks a place for each digit of each.
fn text(puzzle: &AnyGrid) -> Vec<u8> {
    let places =
        |&set: &u64| (0..9).map(move |bit| if set >> bit & 1 == 1 { b'1' + bit } else { b'.' });
    match puzzle {
        AnyGrid::Classic(grid) => grid.to_ascii().into(),
        AnyGrid::Shaped(puzzle) => puzzle.candidates().iter().flat_map(places).collect(),
    }
}

impl Engine for Plugin {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let began = Instant::now();
        let mut answers = Vec::new();
        while answers.len() < puzzles.len() && (answers.is_empty() || began.elapsed() < allowance) {
            let left = allowance.saturating_sub(began.elapsed());
            let request = Request::new(self.config.task.limit, left, timing);
            let more = self.answer_until_fault(&puzzles[answers.len()..], request, timing);
            if more.is_empty() {
                return answers;
            }
            answers.extend(more);
        }
        // Restarting now keeps the start-up out of other solvers' turns.
        let _ = self.child();
        answers
    }

    /// tdoku's interface promises a solution only at a limit of 1. A search that ended without a
    /// valid one is thus repeated with that limit.
    fn complete(&mut self, puzzles: &[AnyGrid], answers: &mut Vec<Answer>) {
        if self.counts_only {
            return answers
                .iter_mut()
                .for_each(|it| (it.solution, it.is_count_only) = (None, true));
        }
        let limit = self.config.task.limit;
        let is_lacking = |&index: &usize| {
            let answer = &answers[index];
            let is_valid =
                answer.solution.as_ref().is_some_and(|it| puzzles[index].verify(it).is_ok());
            answer.failure.is_none() && limit > 1 && answer.solutions > 0 && !is_valid
        };
        let lacking: Vec<_> = (0..answers.len()).filter(is_lacking).collect();
        let puzzles: Vec<_> = lacking.iter().map(|&index| puzzles[index].clone()).collect();
        if puzzles.is_empty() {
            return;
        }
        let request = Request::new(1, Duration::MAX, Timing::Amortised);
        let fetched = self.answer_until_fault(&puzzles, request, Timing::Amortised);
        // After a fault or a cancellation, answers that cannot be checked count as not given.
        answers.truncate(lacking.get(fetched.len()).copied().unwrap_or(usize::MAX));
        for (index, Answer { solution, failure, .. }) in lacking.into_iter().zip(fetched) {
            (answers[index].solution, answers[index].failure) = (solution, failure);
        }
    }

    fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.elapsed)
    }

    fn report(&self) -> SolverReport {
        let mut record = Outside::default();
        record.counts_only |= self.counts_only;
        record.peak_bytes = record.peak_bytes.max(self.peak_bytes);
        SolverReport {
            timed_by: "Ninefold, around each call in a child process",
            outside: record,
            ..SolverReport::default()
        }
    }
}
