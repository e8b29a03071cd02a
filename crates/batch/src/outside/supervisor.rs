//! Keeps one child process running for an engine, and replaces it after a fault.

use std::{mem, process::Command, sync::Arc};

use ninefold_results::Outside;

use super::{
    child::{Child, Role},
    fault::Fault,
};
use crate::{
    Error, Remedy,
    clock::Elapsed,
    solving::{EngineConfig, SolverReport},
};

pub(super) struct Supervisor {
    pub(super) config: EngineConfig,
    recipe: Recipe,
    child: Option<Child>,
    elapsed: Elapsed,
    /// The most memory that any process of the solver has held, over all restarts.
    peak_bytes: Option<u64>,
}

/// How a child is started.
#[derive(Clone)]
struct Recipe {
    command: Arc<dyn Fn() -> Command + Send + Sync>,
    role: Role,
    secrets: Vec<String>,
    /// What a new child is sent, and how many lines it must then print before it gets any puzzle.
    handshake: (Vec<u8>, usize),
}

impl Supervisor {
    /// No process is started until one is needed.
    pub(super) fn new(
        role: Role,
        config: &EngineConfig,
        command: impl Fn() -> Command + Send + Sync + 'static,
    ) -> Self {
        let (secrets, handshake) = Default::default();
        Self::of(Recipe { command: Arc::new(command), role, secrets, handshake }, config)
    }

    fn of(recipe: Recipe, config: &EngineConfig) -> Self {
        let (config, elapsed) = (config.clone(), Elapsed::default());
        Self { config, recipe, child: None, elapsed, peak_bytes: None }
    }

    /// Hides the values of the variables that a shell command sets. One may be a token, and the
    /// solver's error messages may repeat it.
    pub(super) fn hide_variables_of(&mut self, command: &str) {
        const MIN_SECRET_BYTES: usize = 6;
        let is_variable = |name: &str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let values = (command.split_whitespace().filter_map(|word| word.split_once('=')))
            .filter(|(name, _)| is_variable(name))
            .map(|(_, value)| value.trim_matches(['"', '\'', ';']));
        self.recipe.secrets =
            values.filter(|it| it.len() >= MIN_SECRET_BYTES).map(String::from).collect();
    }

    /// Every child that is started from now on is first sent `input`, and must answer with `lines`
    /// lines, each within the start-up time. None of this is timed.
    pub(super) fn set_handshake(&mut self, input: Vec<u8>, lines: usize) {
        self.recipe.handshake = (input, lines);
    }

    /// A supervisor of the same solver for another thread, with its child already running.
    pub(super) fn start_another(&self) -> Result<Self, Error> {
        let mut other = Self::of(self.recipe.clone(), &self.config);
        let refusal =
            |fault| Error::refused(format!("cannot start a copy for each thread: {fault}"));
        match other.child() {
            Ok(_) | Err(Fault::Cancelled) => Ok(other),
            Err(fault @ Fault::TimedOut) => Err(Remedy::LongerStartup.of(refusal(fault))),
            Err(fault) => Err(refusal(fault)),
        }
    }

    /// The child, which is started first if none is running.
    pub(super) fn child(&mut self) -> Result<&mut Child, Fault> {
        let child = self.child.take().map_or_else(|| self.start(), Ok)?;
        Ok(self.child.insert(child))
    }

    fn start(&self) -> Result<Child, Fault> {
        let Recipe { command, role, secrets, handshake: (input, lines) } = &self.recipe;
        let mut child = Child::spawn(command(), *role, &self.config, secrets.clone())?;
        child.send(input);
        for _ in 0..*lines {
            child.line(self.config.startup)?;
        }
        Ok(child)
    }

    pub(super) fn running_child(&mut self) -> Option<&mut Child> {
        self.child.as_mut()
    }

    /// Kills the child and everything that it has started. Returns the end of its standard error.
    pub(super) fn stop(&mut self) -> String {
        let Some(mut child) = self.child.take() else { return String::new() };
        self.note_peak(child.peak_bytes());
        child.error_output()
    }

    /// Call this after a batch of puzzles. A child that was stopped is replaced now, so that its
    /// start-up does not run during another solver's turn.
    pub(super) fn end_turn(&mut self) {
        let peak_bytes = self.child().ok().and_then(Child::peak_bytes);
        self.note_peak(peak_bytes);
    }

    pub(super) fn note_peak(&mut self, bytes: Option<u64>) {
        self.peak_bytes = self.peak_bytes.max(bytes);
    }

    /// Adds to the time that [`take_elapsed`](Self::take_elapsed) returns.
    pub(super) fn charge(&mut self, elapsed: Elapsed) {
        self.elapsed += elapsed;
    }

    pub(super) fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.elapsed)
    }

    /// The part of a report that all kinds of outside solver have.
    pub(super) fn report(&self, timed_by: &'static str) -> SolverReport {
        let outside = Outside { peak_bytes: self.peak_bytes, ..Outside::default() };
        SolverReport { timed_by, outside, ..SolverReport::default() }
    }
}
