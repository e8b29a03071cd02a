//! The `--external` protocol: a command that stays running, reads one puzzle from each line, and
//! answers it with one [`Reply`] line.

use std::{mem, time::Duration};

use ninefold_core::AnyGrid;
use ninefold_results::{Timing, nanoseconds};
use ninefold_text::duration;

use super::{
    child::{Child, ChildSpec},
    fault::Fault,
    reply::{Reply, STDERR_HINT, quoted},
    reported_times::ReportedTimes,
    supervisor::Supervisor,
};
use crate::{
    Error, Remedy,
    clock::{Allowance, Elapsed},
    solving::{Answer, Engine, EngineConfig, Failure, SolverReport},
};

/// How long the solver is watched for an extra line after the last answer of a batch.
const EXTRA_LINE_WAIT: Duration = Duration::from_millis(1);
/// How long a silent solver gets, once its input is closed, to print an answer that it had buffered.
const BUFFERED_ANSWER_WAIT: Duration = Duration::from_millis(500);
const FLUSH_HINT: &str =
    "read one line at a time, and end and flush each answer, as with print(answer, flush=True)";

pub(super) struct External {
    supervisor: Supervisor,
    /// The puzzle that was sent last.
    previous: Option<AnyGrid>,
    times: ReportedTimes,
    /// How the solver failed the warm-up puzzle. Later processes then get no warm-up.
    warm_up_fault: Option<String>,
    /// A fault that was found after its puzzle's answer had been returned.
    late_fault: Option<String>,
    /// The standard error of the first process that failed and had written any.
    error_output: String,
}

impl External {
    /// Starts the first process, and tests it on `warm_up`.
    pub(super) fn start(
        command: &str,
        config: &EngineConfig,
        warm_up: &AnyGrid,
    ) -> Result<Self, Error> {
        let mut supervisor = Supervisor::new(ChildSpec {
            arguments: ["/bin/sh", "-c", command].map(Into::into).into(),
            is_solver: true,
            shell_command: command.into(),
            config: config.clone(),
        });
        let child = supervisor.child().map_err(|fault| Error::refused(fault.to_string()))?;
        let warm_up_fault = probe(child, config, warm_up)?;
        if warm_up_fault.is_none() {
            supervisor.handshake = (line_of(warm_up), 1);
        } else {
            supervisor.stop();
            supervisor.end_turn();
        }
        Ok(Self { warm_up_fault, ..Self::new(supervisor) })
    }

    /// An engine for another thread.
    pub(super) fn another(&self) -> Result<Self, Error> {
        let other = Self::new(self.supervisor.start_another()?);
        Ok(Self { warm_up_fault: self.warm_up_fault.clone(), ..other })
    }

    fn new(supervisor: Supervisor) -> Self {
        let (previous, times, warm_up_fault, late_fault, error_output) = Default::default();
        Self { supervisor, previous, times, warm_up_fault, late_fault, error_output }
    }

    /// Sends a puzzle, and returns the line that comes within the time-out, with the round-trip time.
    fn round_trip(&mut self, puzzle: &AnyGrid) -> (Result<String, Fault>, u64) {
        let timeout = self.supervisor.config().timeout();
        let (line, elapsed) = match self.supervisor.child() {
            Ok(child) => {
                child.send(&line_of(puzzle));
                child.timed_line(timeout)
            }
            Err(fault) => return (Err(fault), 0),
        };
        let is_late = line.is_ok() && elapsed.time_ns > nanoseconds(timeout);
        let elapsed = elapsed.capped_at(timeout);
        self.supervisor.elapsed += elapsed;
        (if is_late { Err(Fault::TimedOut) } else { line }, elapsed.time_ns)
    }

    /// Returns the answer, and whether its line may really be an extra one that belongs to the
    /// previous puzzle. Returns `None` if cancelled. A process that gives no valid answer is stopped.
    fn ask(&mut self, puzzle: &AnyGrid, timing: Timing) -> Option<(Answer, bool)> {
        let is_running = self.supervisor.running_child().is_some();
        let previous = self.previous.replace(puzzle.clone()).filter(|_| is_running);
        let (line, round_trip_ns) = self.round_trip(puzzle);
        let (answer, may_be_extra) = match line.map(|line| Reply::parse(&line, puzzle)) {
            Ok(Ok(reply)) => {
                let solves =
                    |puzzle: &AnyGrid| reply.solution.as_ref().map(|it| puzzle.verify(it).is_ok());
                let is_invalid = solves(puzzle) == Some(false);
                if is_invalid {
                    self.supervisor.stop();
                }
                let solves_previous =
                    is_invalid && previous.as_ref().and_then(solves) == Some(true);
                // The time that a solver reports is used in a row, but never in a throughput.
                let time_ns = match timing {
                    Timing::Measured => self.times.time(reply.time_ns, round_trip_ns),
                    _ => round_trip_ns,
                };
                (
                    reply.into_answer(&self.supervisor.config().task, time_ns, timing),
                    solves_previous,
                )
            }
            Ok(Err(cause)) => {
                (Answer::failed(Failure::Wrong(cause), round_trip_ns, timing), previous.is_some())
            }
            Err(fault) => (fault.into_answer(round_trip_ns, timing)?, false),
        };
        if let Some(failure @ (Failure::OutOfTime | Failure::Wrong(_))) = &answer.failure {
            let error_output = self.supervisor.stop();
            if *failure != Failure::OutOfTime && self.error_output.is_empty() {
                self.error_output = error_output;
            }
        }
        Some((answer, may_be_extra))
    }

    /// If the process has printed more than it was asked for, stops it and fails its `last` answer.
    fn check_for_extra_output(&mut self, last: Option<&mut Answer>, wait: Duration) {
        if let Some(extra) = self.supervisor.running_child().and_then(|it| it.extra_output(wait)) {
            self.supervisor.stop();
            self.fail_for_printing(last, &format!("an extra line: {}", quoted(&extra)));
        }
    }

    /// If there is no `answer` to fail, because it was in an earlier batch, the fault becomes a warning.
    fn fail_for_printing(&mut self, answer: Option<&mut Answer>, printed: &str) {
        let cause = format!("the solver printed {printed}; {STDERR_HINT}");
        match answer {
            Some(answer) => _ = answer.failure.get_or_insert(Failure::Wrong(cause)),
            None => self.late_fault = Some(format!("between two timed puzzles, {cause}")),
        }
    }
}

impl Engine for External {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let mut allowance = Allowance::new(allowance);
        let mut answers = Vec::new();
        for puzzle in puzzles.iter().take_while(|_| allowance.permits_another()) {
            self.check_for_extra_output(answers.last_mut(), Duration::ZERO);
            let Some((mut answer, may_be_extra)) = self.ask(puzzle, timing) else { return answers };
            if may_be_extra {
                // If a new process solves this puzzle, the bad line belonged to the previous one.
                let Some((again, _)) = self.ask(puzzle, timing) else { return answers };
                if again.failure.is_none() && self.supervisor.running_child().is_some() {
                    self.fail_for_printing(answers.last_mut(), "a stray line after an answer");
                    answer = again;
                }
            }
            answers.push(answer);
        }
        if !answers.is_empty() {
            self.check_for_extra_output(answers.last_mut(), EXTRA_LINE_WAIT);
            self.supervisor.end_turn();
        }
        answers
    }

    fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.supervisor.elapsed)
    }

    fn report(&self) -> SolverReport {
        let said = (!self.error_output.is_empty()).then(|| {
            format!("when it failed, its standard error ended with:\n{}", self.error_output)
        });
        let doubt = self.times.warning().map(Into::into);
        let warnings = [self.warm_up_fault.clone(), self.late_fault.clone(), said, doubt];
        SolverReport {
            warnings: warnings.into_iter().flatten().collect(),
            remedy: self.warm_up_fault.as_ref().map(|_| Remedy::ProcessForEach),
            ..self.supervisor.report(self.times.description())
        }
    }
}

fn line_of(puzzle: &AnyGrid) -> Vec<u8> {
    format!("{puzzle}\n").into()
}

/// Tries the first process on an easy puzzle. A command that cannot follow the protocol at all is an
/// error. Any other failure is returned as a warning, since the solver may do better on other puzzles.
fn probe(
    child: &mut Child,
    config: &EngineConfig,
    puzzle: &AnyGrid,
) -> Result<Option<String>, Error> {
    child.send(&line_of(puzzle));
    let reply = match child.line(config.startup).map(|line| Reply::parse(&line, puzzle)) {
        Ok(Ok(reply)) => reply,
        Err(Fault::Cancelled) => return Ok(None),
        Err(Fault::TimedOut) => return explain_silence(child, config).map(Some),
        Err(Fault::Broken(cause)) if child.ended_before_reading() => {
            return Err(Error::refused(format!("before it read a puzzle, {cause}")));
        }
        Ok(Err(cause)) | Err(Fault::Broken(cause)) => {
            return Ok(Some(format!("on a warm-up puzzle, {cause}")));
        }
    };
    let is_solved = reply.solution.as_ref().is_some_and(|it| puzzle.verify(it).is_ok());
    if is_solved && reply.lacks_count(config.task.limit) {
        let cause = "it prints no count=N after its solution, so it does not show whether that is \
                     the only one";
        return Err(Remedy::FirstSolution.of(Error::refused(cause)));
    }
    child.send(&line_of(puzzle));
    if child.line(config.startup).is_err() && child.ended_successfully() {
        return Err(Remedy::ProcessForEach.of(Error::refused("it ended after one puzzle")));
    }
    Ok(None)
}

/// The usual cause of silence is an answer that was not flushed, which closing the input reveals.
fn explain_silence(child: &mut Child, config: &EngineConfig) -> Result<String, Error> {
    let was_read = !child.has_unread_input();
    child.close_input();
    let answer =
        child.line(BUFFERED_ANSWER_WAIT).ok().or_else(|| child.extra_output(Duration::ZERO));
    if was_read && answer.is_some() {
        let cause = format!("its answer came only when its input was closed: {FLUSH_HINT}");
        return Err(Remedy::ProcessForEach.of(Error::refused(cause)));
    }
    let startup = duration(nanoseconds(config.startup) as f64);
    let hint =
        format!("no answer to an easy puzzle in its start-up time of {startup}: {FLUSH_HINT}");
    // Without a time-out, its first puzzle would never end.
    match config.task.timeout_ns {
        Some(_) => Ok(hint),
        None => Err(Remedy::LongerStartup.of(Error::refused(hint))),
    }
}
