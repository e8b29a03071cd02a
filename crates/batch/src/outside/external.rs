//! A program that reads a puzzle from each line and answers it in one line.

use std::{mem, process::Command, time::Duration};

use ninefold_core::AnyGrid;
use ninefold_results::{Outside, Timing, nanoseconds};
use ninefold_text::duration;

use super::{
    child::{Child, Fault},
    own_clock::OwnClock,
    reply::{OTHER_OUTPUT, Reply, failed, quoted},
};
use crate::{
    Error, Remedy,
    clock::{Allowance, Elapsed},
    solving::{Answer, Engine, EngineConfig, Engines, Failure, SolverReport},
};

/// How long after its last answer of a time slice a child is watched for an extra line.
const LINGER: Duration = Duration::from_millis(1);
/// How long a silent child gets to show, once its input is closed, that it held its answer back.
const LAST_CHANCE: Duration = Duration::from_millis(500);
const FLUSH_HINT: &str =
    "read one line at a time, and end and flush each answer, as with print(answer, flush=True)";

/// An engine for each thread, unless the command cannot run or cannot do the task.
pub(super) fn start(
    command: &str,
    threads: usize,
    config: &EngineConfig,
    practice: &AnyGrid,
) -> Result<Engines, Error> {
    let mut first = External::new(command, config, practice, None);
    first.probe()?;
    let warning = first.warning.clone();
    let mut engines = vec![first];
    engines.resize_with(threads, || External::new(command, config, practice, warning.clone()));
    for engine in &mut engines {
        if let Err(Fault::Broken(cause)) = engine.child() {
            return Err(Error::refused(format!("cannot start a copy for each thread: {cause}")));
        }
    }
    Ok(engines.into_iter().map(|engine| Box::new(engine) as _).collect())
}

struct External {
    command: String,
    practice: AnyGrid,
    config: EngineConfig,
    child: Option<Child>,
    /// The puzzle that was asked last.
    last: Option<AnyGrid>,
    /// A fault that came to light after its puzzle's row was written.
    late_fault: Option<String>,
    /// Why the first child failed the practice puzzle. Later ones are then not asked it.
    warning: Option<String>,
    /// The standard error of the first child that failed and had written any.
    error_output: String,
    clock: OwnClock,
    elapsed: Elapsed,
    peak_bytes: Option<u64>,
}

impl External {
    fn new(
        command: &str,
        config: &EngineConfig,
        practice: &AnyGrid,
        warning: Option<String>,
    ) -> Self {
        Self {
            command: command.into(),
            practice: practice.clone(),
            config: config.clone(),
            child: None,
            last: None,
            late_fault: None,
            warning,
            error_output: String::new(),
            clock: OwnClock::default(),
            elapsed: Elapsed::default(),
            peak_bytes: None,
        }
    }

    /// A new child, with the practice puzzle on its way unless an earlier child has failed that.
    fn spawn(&self) -> Result<Child, Fault> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &self.command]).env("NINEFOLD_LIMIT", self.config.task.limit.to_string());
        let mut child = Child::spawn(shell, self.config.cancel.clone(), Some(self.config.limits))?;
        child.hide_variables_of(&self.command);
        if self.warning.is_none() {
            child.send(format!("{}\n", self.practice).as_bytes());
        }
        Ok(child)
    }

    /// Starts the first child. Faults that no puzzle can be blamed for are errors.
    fn probe(&mut self) -> Result<(), Error> {
        let mut child = self.spawn().map_err(|fault| Error::refused(fault.to_string()))?;
        self.warning = match child
            .line(self.config.startup)
            .map(|line| Reply::parse(&line, &self.practice))
        {
            Ok(Ok(reply))
                if reply.lacks_count(self.config.task.limit)
                    && reply
                        .solution
                        .as_ref()
                        .is_some_and(|it| self.practice.verify(it).is_ok()) =>
            {
                let cause = "it prints no count=N after its solution, so it does not show whether \
                             that is the only one";
                return Err(Remedy::FirstSolution.of(Error::refused(cause)));
            }
            Ok(Ok(_)) if self.answers_only_once(&mut child) => {
                return Err(Remedy::ProcessForEach.of(Error::refused("it ended after one puzzle")));
            }
            Ok(Ok(_)) | Err(Fault::Cancelled) => {
                self.child = Some(child);
                None
            }
            Err(Fault::Broken(cause)) if child.has_ended_unfed() => {
                return Err(Error::refused(format!("before it read a puzzle, {cause}")));
            }
            Ok(Err(cause)) | Err(Fault::Broken(cause)) => {
                Some(format!("on a practice puzzle, {cause}"))
            }
            Err(Fault::Silent) => Some(self.explain_silence(child)?),
        };
        Ok(())
    }

    fn answers_only_once(&self, child: &mut Child) -> bool {
        child.send(format!("{}\n", self.practice).as_bytes());
        child.line(self.config.startup).is_err() && child.has_ended_well()
    }

    fn explain_silence(&self, mut child: Child) -> Result<String, Error> {
        let was_read = !child.has_unread_input();
        child.close_input();
        let held_back = child.line(LAST_CHANCE).ok().or_else(|| child.stray_output(Duration::ZERO));
        if was_read && held_back.is_some() {
            return Err(Remedy::ProcessForEach.of(Error::refused(format!(
                "its answer came only when its input was closed: {FLUSH_HINT}"
            ))));
        }
        let startup = duration(nanoseconds(self.config.startup) as f64);
        let hint =
            format!("no answer to an easy puzzle in its start-up time of {startup}: {FLUSH_HINT}");
        // Without a time-out, its first puzzle would never end.
        if self.config.task.timeout_ns.is_some() {
            Ok(hint)
        } else {
            Err(Remedy::LongerStartup.of(Error::refused(hint)))
        }
    }

    /// The child, started anew if the last one was killed.
    fn child(&mut self) -> Result<&mut Child, Fault> {
        let child = match self.child.take() {
            Some(child) => child,
            None if self.warning.is_some() => self.spawn()?,
            None => self.spawn().and_then(|mut it| it.line(self.config.startup).map(|_| it))?,
        };
        Ok(self.child.insert(child))
    }

    /// The answer, and whether its line may instead have been an extra one for the last puzzle.
    /// `None` if cancelled. A child that gives no valid answer is killed.
    fn ask(&mut self, puzzle: &AnyGrid, timing: Timing) -> Option<(Answer, bool)> {
        let last = self.last.replace(puzzle.clone()).filter(|_| self.child.is_some());
        let timeout = self.config.timeout();
        let (line, elapsed) = match self.child() {
            Ok(child) => {
                child.send(format!("{puzzle}\n").as_bytes());
                child.timed_line(timeout)
            }
            Err(fault) => (Err(fault), Elapsed::default()),
        };
        // An answer that came after the time-out is none.
        let is_late = elapsed.time_ns > nanoseconds(timeout);
        let line = line.and_then(|line| if is_late { Err(Fault::Silent) } else { Ok(line) });
        let elapsed = elapsed.capped_at(timeout);
        let round_trip = elapsed.time_ns;
        self.elapsed += elapsed;
        let (answer, may_be_stray) = match line.map(|line| Reply::parse(&line, puzzle)) {
            Ok(Ok(reply)) => {
                let fits =
                    |puzzle: &AnyGrid| reply.solution.as_ref().map(|it| puzzle.verify(it).is_ok());
                let is_flawed = fits(puzzle) == Some(false);
                self.child.take_if(|_| is_flawed);
                let is_for_the_last = is_flawed && last.as_ref().and_then(fits) == Some(true);
                // A solver's own time counts in a row, but never in a throughput.
                let time_ns = match timing {
                    Timing::Measured => self.clock.time(reply.time_ns, round_trip),
                    _ => round_trip,
                };
                (reply.into_answer(&self.config.task, time_ns, timing), is_for_the_last)
            }
            Ok(Err(cause)) => (failed(Fault::Broken(cause), round_trip, timing)?, last.is_some()),
            Err(fault) => (failed(fault, round_trip, timing)?, false),
        };
        let is_lost = matches!(answer.failure, Some(Failure::OutOfTime | Failure::Wrong(_)));
        if let Some(mut child) = self.child.take_if(|_| is_lost) {
            self.peak_bytes = self.peak_bytes.max(child.peak_bytes());
            if answer.failure != Some(Failure::OutOfTime) && self.error_output.is_empty() {
                self.error_output = child.error_output();
            }
        }
        Some((answer, may_be_stray))
    }

    /// Kills a child that has printed more than was asked, and blames its last answer.
    fn check_for_stray_output(&mut self, last: Option<&mut Answer>, wait: Duration) {
        if let Some(stray) = self.child.as_mut().and_then(|child| child.stray_output(wait)) {
            self.child = None;
            self.blame(last, &format!("an extra line: {}", quoted(&stray)));
        }
    }

    fn blame(&mut self, answer: Option<&mut Answer>, printed: &str) {
        let cause = format!("the solver printed {printed}; {OTHER_OUTPUT}");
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
            self.check_for_stray_output(answers.last_mut(), Duration::ZERO);
            let Some((mut answer, may_be_stray)) = self.ask(puzzle, timing) else { return answers };
            if may_be_stray {
                // A new child has seen no other puzzle. If it does well, the last was at fault.
                let Some((again, _)) = self.ask(puzzle, timing) else { return answers };
                if again.failure.is_none() && self.child.is_some() {
                    self.blame(answers.last_mut(), "a stray line after an answer");
                    answer = again;
                }
            }
            answers.push(answer);
        }
        if !answers.is_empty() {
            self.check_for_stray_output(answers.last_mut(), LINGER);
            // Restarting now keeps the start-up out of other solvers' turns.
            let peak_bytes = self.child().ok().and_then(Child::peak_bytes);
            self.peak_bytes = self.peak_bytes.max(peak_bytes);
        }
        answers
    }

    fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.elapsed)
    }

    fn report(&self) -> SolverReport {
        let mut record = Outside::default();
        record.peak_bytes = record.peak_bytes.max(self.peak_bytes);
        let said = (!self.error_output.is_empty()).then(|| {
            format!("when it failed, its standard error ended with:\n{}", self.error_output)
        });
        let doubt = self.clock.doubt().map(Into::into);
        let warnings = [self.warning.clone(), self.late_fault.clone(), said, doubt];
        let warnings = warnings.into_iter().flatten().collect();
        SolverReport {
            timed_by: self.clock.description(),
            remedy: self.warning.as_ref().map(|_| Remedy::ProcessForEach),
            warnings,
            outside: record,
            ..SolverReport::default()
        }
    }
}
