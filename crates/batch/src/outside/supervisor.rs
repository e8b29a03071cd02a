//! Keeps one child process running for an engine, and replaces it after a fault.

use ninefold_results::Outside;

use super::{
    child::{Child, ChildSpec},
    fault::Fault,
};
use crate::{
    Error, Remedy,
    clock::Elapsed,
    solving::{EngineConfig, SolverReport},
};

pub(super) struct Supervisor {
    pub(super) spec: ChildSpec,
    /// What each new child is sent, and how many lines it must then print, each within the start-up
    /// time. This is its warm-up, and is not timed.
    pub(super) handshake: (Vec<u8>, usize),
    child: Option<Child>,
    /// The solver's time since the engine last reported it.
    pub(super) elapsed: Elapsed,
    /// The most memory that any process of the solver has held, over all restarts.
    peak_bytes: Option<u64>,
}

impl Supervisor {
    /// No process is started until one is needed.
    pub(super) fn new(spec: ChildSpec) -> Self {
        let (handshake, child, elapsed, peak_bytes) = Default::default();
        Self { spec, handshake, child, elapsed, peak_bytes }
    }

    /// A supervisor of the same solver for another thread, with its child already running.
    pub(super) fn start_another(&self) -> Result<Self, Error> {
        let mut other = Self { handshake: self.handshake.clone(), ..Self::new(self.spec.clone()) };
        let refusal =
            |fault| Error::refused(format!("cannot start a copy for each thread: {fault}"));
        match other.child() {
            Ok(_) | Err(Fault::Cancelled) => Ok(other),
            Err(fault @ Fault::TimedOut) => Err(Remedy::LongerStartup.of(refusal(fault))),
            Err(fault) => Err(refusal(fault)),
        }
    }

    pub(super) fn config(&self) -> &EngineConfig {
        &self.spec.config
    }

    /// The child, which is started first if none is running.
    pub(super) fn child(&mut self) -> Result<&mut Child, Fault> {
        let child = self.child.take().map_or_else(|| self.start(), Ok)?;
        Ok(self.child.insert(child))
    }

    fn start(&self) -> Result<Child, Fault> {
        let (mut child, (input, lines)) = (Child::spawn(&self.spec)?, &self.handshake);
        child.send(input);
        for _ in 0..*lines {
            child.line(self.config().startup)?;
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

    /// The part of a report that all kinds of outside solver have.
    pub(super) fn report(&self, timed_by: &'static str) -> SolverReport {
        let outside = Outside { peak_bytes: self.peak_bytes, ..Outside::default() };
        SolverReport { timed_by, outside, ..SolverReport::default() }
    }
}
