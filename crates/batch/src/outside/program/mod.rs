//! The `--program` protocol: a [host] process starts the program anew for each puzzle.

mod confine;
mod folder;
mod host;
mod launch;
mod probe;
mod watch;

use std::{fs::Permissions, io, mem, os::unix::fs::PermissionsExt, path::Path, time::Duration};

use ninefold_core::AnyGrid;
use ninefold_results::{Process, Timing};
use tempfile::TempDir;

use self::{
    host::{Request, Response, Setup},
    launch::Delivery,
    probe::{Score, Trial, probe},
};
use super::{
    child::ChildSpec, fault::Fault, layout::Layout, pipe::json_line, reply::Reply, spec::Launch,
    supervisor::Supervisor, test_puzzles,
};
use crate::{
    Error, Remedy,
    clock::{Allowance, Elapsed},
    solving::{Answer, Engine, EngineConfig, OutsideLimits, SolverReport},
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
    launch: Launch,
    input: (Delivery, Layout),
    /// The best try on the warm-up puzzle. Only the first engine makes the tries.
    trial: Option<Trial>,
    /// The grid on which the first engine measures the start-up.
    solved_grid: Option<AnyGrid>,
    /// The measured start-up times, in ascending order.
    startups: Vec<u64>,
    rows_since_startup: usize,
    /// The protection that the host reports, in words.
    protection: String,
    /// Whether it has crashed for lack of a permission, which the sandbox may have caused.
    was_denied: bool,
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
        let spec = ChildSpec {
            arguments: vec![host.into(), "program-host".into()],
            is_solver: false,
            shell_command: launch.shell_command().unwrap_or_default().into(),
            config: config.clone(),
        };
        let mut program = Self::new(spec, launch)?;
        program.trial = probe(launch, layout, config, warm_up, |input, timeout| {
            program.input = input;
            program.ask(warm_up, timeout, Timing::Amortised)
        })?;
        if let Some(Trial { input, score, .. }) = program.trial {
            program.input = input;
            program.solved_grid =
                test_puzzles::solved(warm_up).filter(|_| score != Score::TimedOut);
        }
        (0..INITIAL_STARTUPS).for_each(|_| program.measure_startup());
        Ok(program)
    }

    /// An engine for another thread, with a folder of its own. Its host is started on first use,
    /// since the host's start-up is never timed.
    pub(super) fn another(&self) -> Result<Self, Error> {
        let other = Self::new(self.supervisor.spec.clone(), &self.launch)?;
        Ok(Self { input: self.input, startups: self.startups.clone(), ..other })
    }

    fn new(spec: ChildSpec, launch: &Launch) -> Result<Self, Error> {
        let folder = tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir();
        let folder = folder
            .map_err(|cause| Error::refused(format!("cannot make a temporary folder: {cause}")))?;
        let OutsideLimits { max_memory, sandbox } = spec.config.limits;
        let setup =
            Setup { launch: launch.clone(), root: folder.path().into(), max_memory, sandbox };
        let mut supervisor = Supervisor::new(spec);
        supervisor.handshake = (json_line(&setup), 0);
        Ok(Self {
            supervisor,
            _folder: folder,
            launch: launch.clone(),
            input: (Delivery::Stdin, Layout::LineDots),
            trial: None,
            solved_grid: None,
            startups: Vec::new(),
            rows_since_startup: 0,
            protection: String::new(),
            was_denied: false,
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
        let (delivery, layout) = self.input;
        let (text, puzzle) = (layout.write(puzzle), puzzle.to_string());
        let child = self.supervisor.child()?;
        child.clear_error_output();
        child.send(&json_line(&Request { puzzle, text, delivery, timeout }));
        // The host enforces the time-out.
        let line = child.line(Duration::MAX)?;
        let response: Response = serde_json::from_str(&line).map_err(io::Error::from)?;
        self.protection.clone_from(&response.protection);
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
        self.supervisor.elapsed += elapsed;
        let solution = response.digits.as_ref().and_then(|digits| puzzle.with_digits(digits).ok());
        // Many programs crash after a good answer, when they try to read another puzzle.
        let is_valid = solution.as_ref().is_some_and(|it| puzzle.verify(it).is_ok());
        let answer = match fault.filter(|_| !is_valid) {
            Some(fault) => fault.into_answer(elapsed.time_ns, timing)?,
            None => {
                let reply = Reply { solution, ..Reply::default() };
                reply.into_answer(&self.supervisor.config().task, elapsed.time_ns, timing)
            }
        };
        Some((answer, response))
    }

    /// Times the program on a solved grid. If it has to be stopped there, it is not tried again.
    fn measure_startup(&mut self) {
        self.rows_since_startup = 0;
        let Some(grid) = self.solved_grid.take() else { return };
        // A crash counts too, since many programs cannot handle a grid without blanks.
        let attempt = self.run(&grid, self.supervisor.config().startup).0.attempt;
        if attempt.ended_by_itself() {
            let (startups, time_ns) = (&mut self.startups, attempt.elapsed.time_ns);
            startups.insert(startups.partition_point(|&it| it < time_ns), time_ns);
            self.solved_grid = Some(grid);
        }
    }

    fn startup_quartile(&self, quarters: usize) -> Option<u64> {
        self.startups.get(self.startups.len() * quarters / 4).copied()
    }
}

impl Engine for Program {
    fn answer(&mut self, puzzles: &[AnyGrid], allowance: Duration, timing: Timing) -> Vec<Answer> {
        let startup = Duration::from_nanos(self.startup_quartile(2).unwrap_or(0));
        let timeout = self.supervisor.config().timeout().saturating_add(startup);
        let mut allowance = Allowance::new(allowance);
        let puzzles = puzzles.iter().take_while(|_| allowance.permits_another());
        let answers =
            Vec::from_iter(puzzles.map_while(|it| Some(self.ask(it, timeout, timing)?.0)));
        self.rows_since_startup += if timing == Timing::Measured { answers.len() } else { 0 };
        answers
    }

    /// The start-up is measured between the rows, so that both meet the same load on the machine.
    fn complete(&mut self, _: &[AnyGrid], _: &mut Vec<Answer>) {
        if self.rows_since_startup > self.startups.len() / STARTUPS_PER_GAP {
            self.measure_startup();
        }
    }

    fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.supervisor.elapsed)
    }

    fn report(&self) -> SolverReport {
        let mut report = self.supervisor.report("Ninefold, around each process");
        let is_sandboxed = self.supervisor.config().limits.sandbox;
        report.remedy = (self.was_denied && is_sandboxed).then_some(Remedy::NoSandbox);
        let Some(Trial { input: (delivery, layout), score, cause }) = &self.trial else {
            return report;
        };
        if *score < Score::Solved {
            report
                .warnings
                .push(format!("it failed an easy puzzle in every layout tried: {cause}"));
        }
        // A program that never prints a grid would pass on a file of unsolvable puzzles.
        report.is_flawed = *score == Score::NoGrid;
        let [low, median, high] = [1, 2, 3].map(|quarters| self.startup_quartile(quarters));
        report.outside.process = Some(Process {
            layout: layout.to_string(),
            delivery: delivery.name().into(),
            startup_ns: median,
            startup_spread_ns: high.zip(low).map_or(0, |(high, low)| high - low),
            protection: self.protection.clone(),
        });
        report
    }
}
