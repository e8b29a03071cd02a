//! The `--program` protocol: a [host] process starts the program anew for each puzzle.

mod confine;
mod folder;
mod host;
mod launch;
mod probe;
mod watch;

use std::{
    fs::Permissions,
    io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use ninefold_core::AnyGrid;
use ninefold_results::{Process, Timing};
use tempfile::TempDir;

use self::{
    host::{Request, Response, Setup},
    launch::Delivery,
    probe::{Score, Trial, probe},
};
use super::{
    child::Role, fault::Fault, layout::Layout, pipe::json_line, reply::Reply, spec::Launch,
    supervisor::Supervisor, test_puzzles,
};
use crate::{
    Error, Remedy,
    clock::{Allowance, Elapsed},
    solving::{Answer, Engine, EngineConfig, SolverReport},
};

pub use self::host::host_programs;

/// The start-up time is measured this often before the first puzzle.
const INITIAL_STARTUPS: usize = 3;
/// After that it is measured between rows. The gap grows by one row for every so many measurements.
const STARTUPS_PER_GAP: usize = 10;

pub(super) struct Program {
    supervisor: Supervisor,
    /// Declared after the supervisor, so that the program is killed before its folder is removed.
    _folder: TempDir,
    profile: Profile,
    /// The grid on which the start-up is measured. Only the first engine has one.
    solved_grid: Option<AnyGrid>,
    rows_since_startup: usize,
    /// Whether it has crashed for lack of a permission, which the sandbox may have caused.
    was_denied: bool,
}

/// What the first engine finds out about the program, and the others copy.
#[derive(Clone)]
struct Profile {
    host: PathBuf,
    launch: Launch,
    input: (Delivery, Layout),
    /// The protection that the host reports, in words.
    protection: String,
    /// The measured start-up times, in ascending order.
    startups: Vec<u64>,
    /// How it failed the warm-up puzzle.
    warm_up_fault: Option<(Score, String)>,
}

impl Program {
    /// Finds the input that the program wants by trying it on `warm_up`, and measures its start-up.
    pub(super) fn start(
        host: &Path,
        launch: &Launch,
        layout: Option<Layout>,
        config: &EngineConfig,
        warm_up: &AnyGrid,
    ) -> Result<Self, Error> {
        let profile = Profile {
            host: host.into(),
            launch: launch.clone(),
            input: (Delivery::Stdin, Layout::LineDots),
            protection: String::new(),
            startups: Vec::new(),
            warm_up_fault: None,
        };
        let mut program = Self::new(profile, config)?;
        let best = probe(launch, layout, config, warm_up, |input, timeout| {
            program.profile.input = input;
            program.ask(warm_up, timeout, Timing::Amortised)
        })?;
        if let Some(Trial { input, score, cause }) = best {
            program.profile.input = input;
            program.profile.warm_up_fault = (score < Score::Solved).then_some((score, cause));
            program.solved_grid =
                test_puzzles::solved(warm_up).filter(|_| score != Score::TimedOut);
        }
        (0..INITIAL_STARTUPS).for_each(|_| program.measure_startup());
        Ok(program)
    }

    /// An engine for another thread, with a folder of its own. Its host is started on first use,
    /// since the host's start-up is never timed.
    pub(super) fn another(&self) -> Result<Self, Error> {
        Self::new(self.profile.clone(), &self.supervisor.config)
    }

    fn new(profile: Profile, config: &EngineConfig) -> Result<Self, Error> {
        let folder = tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir();
        let folder = folder
            .map_err(|cause| Error::refused(format!("cannot make a temporary folder: {cause}")))?;
        let host = profile.host.clone();
        let mut supervisor = Supervisor::new(Role::ProgramHost, config, move || {
            let mut command = Command::new(&host);
            command.arg("program-host");
            command
        });
        supervisor.hide_variables_of(profile.launch.shell_command().unwrap_or_default());
        let setup = Setup {
            launch: profile.launch.clone(),
            root: folder.path().into(),
            max_memory: config.limits.max_memory,
            sandbox: config.limits.sandbox,
        };
        supervisor.set_handshake(json_line(&setup), 0);
        let (solved_grid, rows_since_startup, was_denied) = Default::default();
        Ok(Self {
            supervisor,
            _folder: folder,
            profile,
            solved_grid,
            rows_since_startup,
            was_denied,
        })
    }

    /// Runs the program once. Unless it ends cleanly, the host is stopped too, which kills everything
    /// that the program has started.
    fn run(&mut self, puzzle: &AnyGrid, timeout: Duration) -> (Response, Option<Fault>) {
        let (response, fault) =
            self.ask_host(puzzle, timeout).unwrap_or_else(|it| (Response::default(), Some(it)));
        self.supervisor.note_peak(response.attempt.peak_bytes);
        if fault.is_some() || response.attempt.left_a_process {
            let error_output = self.supervisor.stop();
            // The kernel tells only the program that Landlock denied it something, so the program's own
            // message is the only sign. This decides no more than a hint.
            self.was_denied |= matches!(fault, Some(Fault::Broken(_)))
                && error_output.to_lowercase().contains("permission denied");
        }
        (response, fault)
    }

    /// Returns the host's response with the program's fault, if any. An `Err` is a fault of the host.
    fn ask_host(
        &mut self,
        puzzle: &AnyGrid,
        timeout: Duration,
    ) -> Result<(Response, Option<Fault>), Fault> {
        let (delivery, layout) = self.profile.input;
        let (text, puzzle) = (layout.write(puzzle), puzzle.to_string());
        let child = self.supervisor.child()?;
        child.clear_error_output();
        child.send(&json_line(&Request { puzzle, text, delivery, timeout }));
        // The host enforces the time-out.
        let line = child.line(Duration::MAX)?;
        let response: Response = serde_json::from_str(&line).map_err(io::Error::from)?;
        self.profile.protection.clone_from(&response.protection);
        let exit = &response.attempt.exit;
        let fault = (exit.code() != Some(0)).then(|| child.fault(exit));
        Ok((response, fault))
    }

    /// Returns `None` if cancelled.
    fn ask(
        &mut self,
        puzzle: &AnyGrid,
        timeout: Duration,
        timing: Timing,
    ) -> Option<(Answer, Response)> {
        let (response, fault) = self.run(puzzle, timeout);
        let elapsed = response.attempt.elapsed;
        self.supervisor.charge(elapsed);
        let solution = response.digits.as_ref().and_then(|digits| puzzle.with_digits(digits).ok());
        // Many programs crash after a good answer, when they try to read another puzzle.
        let is_valid = solution.as_ref().is_some_and(|it| puzzle.verify(it).is_ok());
        let answer = match fault.filter(|_| !is_valid) {
            Some(fault) => fault.into_answer(elapsed.time_ns, timing)?,
            None => {
                let reply = Reply { solution, ..Reply::default() };
                reply.into_answer(&self.supervisor.config.task, elapsed.time_ns, timing)
            }
        };
        Some((answer, response))
    }

    /// Times the program on a solved grid. If it has to be stopped there, it is not tried again.
    fn measure_startup(&mut self) {
        self.rows_since_startup = 0;
        let Some(grid) = self.solved_grid.take() else { return };
        // A crash counts too, since many programs cannot handle a grid without blanks.
        let attempt = self.run(&grid, self.supervisor.config.startup).0.attempt;
        if attempt.ended_by_itself() {
            let (startups, time_ns) = (&mut self.profile.startups, attempt.elapsed.time_ns);
            startups.insert(startups.partition_point(|&it| it < time_ns), time_ns);
            self.solved_grid = Some(grid);
        }
    }

    fn startup_quartile(&self, quarters: usize) -> Option<u64> {
        self.profile.startups.get(self.profile.startups.len() * quarters / 4).copied()
    }
}

impl Engine for Program {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let startup = Duration::from_nanos(self.startup_quartile(2).unwrap_or(0));
        let timeout = self.supervisor.config.timeout().saturating_add(startup);
        let mut allowance = Allowance::new(allowance);
        let puzzles = puzzles.iter().take_while(|_| allowance.permits_another());
        let answers =
            Vec::from_iter(puzzles.map_while(|it| Some(self.ask(it, timeout, timing)?.0)));
        self.rows_since_startup += if timing == Timing::Measured { answers.len() } else { 0 };
        answers
    }

    /// The start-up is measured between the rows, so that both meet the same load on the machine.
    fn complete(&mut self, _: &[AnyGrid], _: &mut Vec<Answer>) {
        if self.rows_since_startup > self.profile.startups.len() / STARTUPS_PER_GAP {
            self.measure_startup();
        }
    }

    fn take_elapsed(&mut self) -> Elapsed {
        self.supervisor.take_elapsed()
    }

    fn report(&self) -> SolverReport {
        let Profile { input: (delivery, layout), protection, warm_up_fault, .. } = &self.profile;
        let mut report = self.supervisor.report("Ninefold, around each process");
        if let Some((score, cause)) = warm_up_fault {
            report
                .warnings
                .push(format!("it failed an easy puzzle in every layout tried: {cause}"));
            // A program that never prints a grid would pass on a file of unsolvable puzzles.
            report.is_flawed = *score == Score::NoGrid;
        }
        let is_sandboxed = self.supervisor.config.limits.sandbox;
        report.remedy = (self.was_denied && is_sandboxed).then_some(Remedy::NoSandbox);
        let [low, median, high] = [1, 2, 3].map(|quarters| self.startup_quartile(quarters));
        report.outside.process = Some(Process {
            layout: layout.to_string(),
            delivery: delivery.name().into(),
            startup_ns: median,
            startup_spread_ns: high.zip(low).map_or(0, |(high, low)| high - low),
            protection: protection.clone(),
        });
        report
    }
}
