//! A program that is started once for each puzzle, by a [host].

mod confine;
mod folder;
pub(super) mod host;
mod launch;
mod probe;
mod watch;

use std::{
    fs::Permissions,
    io, mem,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use ninefold_core::AnyGrid;
use ninefold_results::{Outside, Process, Timing};
use serde::Serialize;
use tempfile::TempDir;

use self::{
    folder::puzzle_file,
    host::{Run, Setup},
    launch::Delivery,
};
use super::{
    Launch, Layout,
    child::{Child, Fault},
    reply::failed,
};
use crate::{
    Error, Remedy,
    clock::{Allowance, Elapsed},
    solving::{Answer, Engine, EngineConfig, Engines, Failure, SolverReport},
};

/// The start-up is timed so often at first. Then it is timed between rows, and more rarely each
/// time that there are so many more timings.
const FIRST_STARTUPS: usize = 3;
const ENOUGH_STARTUPS: usize = 10;

/// An engine for each thread. Only a command that cannot be started is an error.
pub(super) fn start(
    (launch, layout, host): (&Launch, Option<Layout>, &Path),
    threads: usize,
    config: &EngineConfig,
    practice: &AnyGrid,
) -> Result<Engines, Error> {
    let new = || {
        let program = Program::new(launch, host, config);
        program.map_err(|cause| Error::refused(format!("cannot make a temporary folder: {cause}")))
    };
    let mut first = new()?;
    first.probe(layout, practice)?;
    (0..FIRST_STARTUPS).for_each(|_| first.time_startup());
    let mut engines = Engines::new();
    for _ in 1..threads {
        engines.push(Box::new(Program {
            manner: first.manner,
            startups: first.startups.clone(),
            ..new()?
        }));
    }
    engines.insert(0, Box::new(first));
    Ok(engines)
}

struct Program {
    launch: Launch,
    manner: (Delivery, Layout),
    config: EngineConfig,
    host: PathBuf,
    child: Option<Child>,
    /// It holds the puzzle's file and the program's working directory, and only the user may look in.
    folder: TempDir,
    /// As the host words it.
    protection: String,
    /// A grid on which to time the start-up, as long as that works.
    solved: Option<AnyGrid>,
    /// In ascending order.
    startups: Vec<u64>,
    rows_since_startup: usize,
    elapsed: Elapsed,
    peak_bytes: Option<u64>,
    warning: Option<String>,
    /// Whether it printed no grid for the practice puzzle.
    is_unreadable: bool,
    /// Whether it has crashed for the lack of a permission, which may be the work of the sandbox.
    was_denied: bool,
}

impl Program {
    fn new(launch: &Launch, host: &Path, config: &EngineConfig) -> io::Result<Self> {
        Ok(Self {
            launch: launch.clone(),
            manner: (Delivery::Stdin, Layout::LineDots),
            config: config.clone(),
            host: host.into(),
            child: None,
            folder: tempfile::Builder::new()
                .permissions(Permissions::from_mode(0o700))
                .tempdir()?,
            protection: String::new(),
            solved: None,
            startups: Vec::new(),
            rows_since_startup: 0,
            elapsed: Elapsed::default(),
            peak_bytes: None,
            warning: None,
            is_unreadable: false,
            was_denied: false,
        })
    }

    /// The host, started anew if the last one was killed.
    fn child(&mut self) -> Result<&mut Child, Fault> {
        let child = self.child.take().map_or_else(|| self.spawn(), Ok)?;
        Ok(self.child.insert(child))
    }

    fn spawn(&mut self) -> Result<Child, Fault> {
        let mut command = Command::new(&self.host);
        command.arg("program-host");
        // The host holds the program to its limits, and its own start is in none of them.
        let mut child = Child::spawn(command, self.config.cancel.clone(), None)?;
        let setup = Setup {
            root: self.folder.path().into(),
            command: match &self.launch {
                Launch::Command(command) => Some(command.clone()),
                Launch::File(_) => None,
            },
            max_memory: self.config.limits.max_memory,
            sandbox: self.config.limits.sandbox,
        };
        setup.command.iter().for_each(|command| child.hide_variables_of(command));
        child.send(&line_of(&setup)?);
        self.protection = child.line(Duration::MAX)?;
        Ok(child)
    }

    /// What the host reports of one run, and the program's last words. Unless the run ends cleanly
    /// it takes the host with it, and so all that the program has started.
    fn run(&mut self, puzzle: &AnyGrid, limit: Duration) -> Result<(Run, String), Fault> {
        let ((delivery, layout), file) = (self.manner, puzzle_file(self.folder.path()));
        let request = self.launch.request(delivery, &file, layout.write(puzzle), puzzle, limit)?;

        let child = self.child()?;
        child.forget_error_output();
        child.send(&line_of(&request)?);
        let run = child.line(Duration::MAX).and_then(|line| {
            let run: Run = serde_json::from_str(&line).map_err(io::Error::from)?;
            Ok((run, child.last_words()))
        });
        let has_crashed = run.as_ref().is_ok_and(|(run, _)| run.fault.is_some());
        let is_denied = has_crashed && child.error_output().contains("ermission denied");
        self.was_denied |= is_denied;
        let is_clean = |run: &Run| run.has_exited && run.fault.is_none() && !run.has_left_a_process;
        self.child.take_if(|_| !run.as_ref().is_ok_and(|(run, _)| is_clean(run)));
        self.peak_bytes = self.peak_bytes.max(run.as_ref().ok().and_then(|it| it.0.peak_bytes));
        run
    }

    /// The answer, and the run that gave it. `None` if cancelled.
    fn ask(&mut self, puzzle: &AnyGrid, limit: Duration, timing: Timing) -> Option<(Answer, Run)> {
        let (run, last_words) = match self.run(puzzle, limit) {
            Ok(run) => run,
            Err(fault) => return Some((failed(fault, 0, timing)?, Run::default())),
        };
        self.elapsed += run.elapsed;
        let solution = run.digits.as_ref().and_then(|digits| puzzle.with_digits(digits).ok());
        // Many a program ends badly after a good answer, when it asks for another puzzle.
        let is_valid = solution.as_ref().is_some_and(|it| puzzle.verify(it).is_ok());
        let fault = run.fault.as_ref().filter(|_| !is_valid);
        let failure = fault.map(|fault| Failure::Wrong(format!("the program {fault}{last_words}")));
        let failure = failure.or(run.is_out_of_time.then_some(Failure::OutOfTime));
        let solution = solution.filter(|_| failure.is_none());
        let answer = Answer {
            solutions: solution.is_some().into(),
            solution,
            is_count_only: false,
            guesses: None,
            failure,
            time_ns: run.elapsed.time_ns,
            timing,
        };
        Some((answer, run))
    }

    fn time_startup(&mut self) {
        self.rows_since_startup = 0;
        let Some(solved) = self.solved.take() else { return };
        // How it ends does not matter, since many a program stumbles over a grid with no blank.
        if let Ok((Run { elapsed: Elapsed { time_ns, .. }, has_exited: true, .. }, _)) =
            self.run(&solved, self.config.startup)
        {
            self.startups.insert(self.startups.partition_point(|&it| it < time_ns), time_ns);
            self.solved = Some(solved);
        }
    }

    fn startup_quartile(&self, quarters: usize) -> Option<u64> {
        self.startups.get(self.startups.len() * quarters / 4).copied()
    }
}

fn line_of(message: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok((serde_json::to_string(message)? + "\n").into())
}

impl Engine for Program {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let startup = Duration::from_nanos(self.startup_quartile(2).unwrap_or(0));
        let limit = self.config.timeout().saturating_add(startup);
        let mut allowance = Allowance::new(allowance);
        let puzzles = puzzles.iter().take_while(|_| allowance.permits_another());
        let answers = Vec::from_iter(puzzles.map_while(|it| Some(self.ask(it, limit, timing)?.0)));
        self.rows_since_startup += if timing == Timing::Measured { answers.len() } else { 0 };
        answers
    }

    /// Start-ups that are timed among the rows meet the same machine.
    fn complete(&mut self, _: &[AnyGrid], _: &mut Vec<Answer>) {
        if self.rows_since_startup > self.startups.len() / ENOUGH_STARTUPS {
            self.time_startup();
        }
    }

    fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.elapsed)
    }

    fn report(&self) -> SolverReport {
        let mut record = Outside::default();
        let [low, median, high] = [1, 2, 3].map(|quarters| self.startup_quartile(quarters));
        // The first engine timed the start-up.
        record.process.get_or_insert_with(|| Process {
            layout: self.manner.1.to_string(),
            delivery: self.manner.0.name().into(),
            startup_ns: median,
            startup_spread_ns: high.zip(low).map_or(0, |(high, low)| high - low),
            protection: self.protection.clone(),
        });
        record.peak_bytes = record.peak_bytes.max(self.peak_bytes);
        let warnings = Vec::from_iter(self.warning.clone());
        let timed_by = "Ninefold, around each process";
        let remedy = (self.was_denied && self.config.limits.sandbox).then_some(Remedy::NoSandbox);
        SolverReport {
            timed_by,
            warnings,
            is_flawed: self.is_unreadable,
            remedy,
            outside: record,
            ..SolverReport::default()
        }
    }
}
