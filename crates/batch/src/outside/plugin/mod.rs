//! The `--plugin` protocol: puzzles go in batches to a [host] process, which calls the library and
//! times it.

mod host;
mod library;

use std::{
    mem,
    path::Path,
    slice,
    time::{Duration, Instant},
};

use ninefold_core::AnyGrid;
use ninefold_results::{TaskRecord, Timing};

use self::host::{END, FLUSH_INTERVAL, READY, Request, UNLOADABLE};
use super::{child::ChildSpec, fault::Fault, reply::Reply, supervisor::Supervisor};
use crate::{
    Error, Remedy,
    clock::Elapsed,
    solving::{Answer, Engine, EngineConfig, Failure, SolverReport},
};

pub use self::host::host_plugin;

pub(super) struct Plugin {
    supervisor: Supervisor,
    /// Whether it counted a solution of the warm-up puzzle, but did not write one.
    counts_only: bool,
}

impl Plugin {
    /// Starts the first host, and tests the library on `warm_up`.
    pub(super) fn start(
        host: &Path,
        library: &Path,
        symbol: &str,
        config: &EngineConfig,
        warm_up: &AnyGrid,
    ) -> Result<Self, Error> {
        let mut supervisor = Supervisor::new(ChildSpec {
            arguments: vec![
                host.into(),
                "plugin-host".into(),
                "--".into(),
                library.into(),
                symbol.into(),
            ],
            is_solver: true,
            shell_command: String::new(),
            config: config.clone(),
        });
        match supervisor.child().and_then(|child| child.line(config.startup)).as_deref() {
            Ok(READY) | Err(Fault::Cancelled) => {}
            Ok(line) => {
                let cause = line.strip_prefix(UNLOADABLE).unwrap_or("its host is not ninefold");
                return Err(Error::refused(format!("cannot load it: {cause}")));
            }
            Err(Fault::TimedOut) => {
                let refusal = Error::refused("the library did not load in time");
                return Err(Remedy::LongerStartup.of(refusal));
            }
            Err(fault) => return Err(Error::refused(fault.to_string())),
        }
        let mut plugin = Self { supervisor, counts_only: false };
        if plugin.warm_up(warm_up).is_none() {
            // The library may do better on other puzzles, so later hosts only wait for `READY`.
            plugin.supervisor.stop();
            plugin.supervisor.handshake = (Vec::new(), 1);
            plugin.supervisor.end_turn();
        }
        Ok(plugin)
    }

    /// An engine for another thread.
    pub(super) fn another(&self) -> Result<Self, Error> {
        Ok(Self { supervisor: self.supervisor.start_another()?, counts_only: self.counts_only })
    }

    /// Makes the first calls, which may build tables and load pages, and has every later host repeat
    /// them. Returns `None` if the host does not survive them.
    fn warm_up(&mut self, puzzle: &AnyGrid) -> Option<()> {
        let (limit, startup) =
            (self.supervisor.config().task.limit, self.supervisor.config().startup);
        // tdoku's interface promises a solution only at a limit of 1.
        let requests = [limit, 1].map(|limit| {
            Request { limit, time_each: true, ..Request::default() }.encode(slice::from_ref(puzzle))
        });
        let child = self.supervisor.running_child()?;
        child.send(&requests.concat());
        // Each request is answered by a reply and an `END` line.
        let lines = (0..4).map(|_| child.line(startup).ok()).collect::<Option<Vec<_>>>()?;
        let reply = Reply::parse(&lines[2], puzzle).ok()?;
        let has_solution = reply.solution.is_some_and(|it| it.blank_count() == 0);
        self.counts_only = reply.count > Some(0) && !has_solution;
        // A new host prints `READY` before those lines.
        self.supervisor.handshake = (requests.concat(), 1 + lines.len());
        Some(())
    }

    /// Sends one batch, and returns its answers. If the host fails, it is stopped, and the fault is
    /// returned with the nanoseconds since its last reply.
    fn run_batch(
        &mut self,
        puzzles: &[AnyGrid],
        request: Request,
        timing: Timing,
    ) -> (Vec<Answer>, Option<(Fault, u64)>) {
        let (timeout, mut answers) = (self.supervisor.config().timeout(), Vec::new());
        let task = TaskRecord { limit: request.limit, ..self.supervisor.config().task.clone() };
        let child = match self.supervisor.child() {
            Ok(child) => child,
            Err(fault) => return (answers, Some((fault, 0))),
        };
        child.send(&request.encode(puzzles));
        // The host reports the total time. If it fails, our own timing of its replies is used instead.
        let (mut earlier_waits, mut last_wait) = (Elapsed::default(), Elapsed::default());
        let mut read_replies = || loop {
            earlier_waits += last_wait;
            let line;
            (line, last_wait) = child.timed_line(timeout.saturating_add(2 * FLUSH_INTERVAL));
            let line = line?;
            if let Some(total) = line.strip_prefix(END).and_then(|it| serde_json::from_str(it).ok())
            {
                return Ok(total);
            } else if answers.len() == puzzles.len() {
                return Err(Fault::Broken("the plug-in wrote into its host's pipe".into()));
            }
            let reply = Reply::parse(&line, &puzzles[answers.len()]).map_err(Fault::Broken)?;
            let time_ns = reply.time_ns.unwrap_or(0);
            // The host cannot see the waits of the plug-in's own threads, so a time-out needs both clocks.
            let our_time = Duration::from_nanos(last_wait.time_ns) + FLUSH_INTERVAL;
            answers.push(match Duration::from_nanos(time_ns).min(our_time) > timeout {
                true => Answer::failed(Failure::OutOfTime, time_ns, timing),
                false => reply.into_answer(&task, time_ns, timing),
            });
        };
        let (total, fault) = match read_replies() {
            Ok(total) => (total, None),
            Err(fault) => {
                let last_wait = last_wait.capped_at(timeout);
                self.supervisor.stop();
                self.supervisor.elapsed += last_wait;
                (earlier_waits, Some((fault, last_wait.time_ns)))
            }
        };
        self.supervisor.elapsed += total;
        // If the calls were not timed one by one, the first answer carries the total.
        if let Some(first) = answers.first_mut().filter(|_| !request.time_each) {
            first.time_ns = total.time_ns;
        }
        (answers, fault)
    }

    /// Answers the puzzles up to and including the first on which the host fails.
    fn answer_until_fault(
        &mut self,
        puzzles: &[AnyGrid],
        request: Request,
        timing: Timing,
    ) -> Vec<Answer> {
        let (mut answers, mut fault) = self.run_batch(puzzles, request, timing);
        if let Some((Fault::Broken(cause), _)) = &fault
            && let rest @ [_, _, ..] = &puzzles[answers.len()..]
        {
            // A crash loses the buffered replies, so the rest is run unbuffered to find its puzzle.
            let cause = format!("{cause}, on this puzzle or a later one, but not a second time");
            let unbuffered = Request { time_each: true, flush_each: true, ..request };
            let mut more;
            (more, fault) = self.run_batch(rest, unbuffered, timing);
            if let (None, Some(first)) = (&fault, more.first_mut()) {
                first.failure = Some(Failure::Wrong(cause));
            }
            answers.append(&mut more);
        }
        answers.extend(fault.and_then(|(fault, time_ns)| fault.into_answer(time_ns, timing)));
        answers.truncate(puzzles.len());
        answers
    }
}

impl Engine for Plugin {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let (limit, time_each) = (self.supervisor.config().task.limit, timing == Timing::Measured);
        let began = Instant::now();
        let mut answers = Vec::new();
        while answers.len() < puzzles.len() && (answers.is_empty() || began.elapsed() < allowance) {
            let allowance = allowance.saturating_sub(began.elapsed());
            let request = Request { limit, allowance, time_each, ..Request::default() };
            let more = self.answer_until_fault(&puzzles[answers.len()..], request, timing);
            if more.is_empty() {
                return answers;
            }
            answers.extend(more);
        }
        self.supervisor.end_turn();
        answers
    }

    /// tdoku's interface promises a solution only at a limit of 1, so a search that counted solutions
    /// but wrote no valid one is repeated with that limit.
    fn complete(&mut self, puzzles: &[AnyGrid], answers: &mut Vec<Answer>) {
        if self.counts_only {
            return answers
                .iter_mut()
                .for_each(|it| (it.solution, it.is_count_only) = (None, true));
        }
        let limit = self.supervisor.config().task.limit;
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
        let request = Request { limit: 1, allowance: Duration::MAX, ..Request::default() };
        let fetched = self.answer_until_fault(&puzzles, request, Timing::Amortised);
        // After a fault or a cancellation, the answers that still lack a solution count as not given.
        answers.truncate(lacking.get(fetched.len()).copied().unwrap_or(usize::MAX));
        for (index, Answer { solution, failure, .. }) in lacking.into_iter().zip(fetched) {
            (answers[index].solution, answers[index].failure) = (solution, failure);
        }
    }

    fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.supervisor.elapsed)
    }

    fn report(&self) -> SolverReport {
        let mut report = self.supervisor.report("Ninefold, around each call in a child process");
        report.outside.counts_only = self.counts_only;
        report
    }
}
