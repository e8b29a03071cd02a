//! What an explanation says before its first step and after its last, in any format.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use ninefold_core::{
    Grade, Grid, Halt, Lanes, Logic, Outcome, Solver, Step, Task, Technique, Techniques,
};

use super::Options;
use crate::{
    clock::nanoseconds,
    input::Record,
    results::{Status, Timing},
    runner::Context,
    solving::{Answer, TaskRecord, Verdict},
    sources::Source,
};

/// The time allowed for counting solutions if the options set none.
const STATUS_TIMEOUT: Duration = Duration::from_secs(10);

/// One way to write an explanation.
pub(super) trait Style {
    fn begin(&mut self, opening: &Opening<'_>, out: &mut Vec<u8>);
    fn step(&mut self, step: &Step, with_candidates: bool, out: &mut Vec<u8>);
    fn end(&mut self, ending: &Ending, out: &mut Vec<u8>);
}

pub(super) struct Opening<'a> {
    pub(super) source: &'a Source,
    pub(super) record: Record<'a>,
    pub(super) techniques: Techniques,
    /// From `lanes`, because the steps stop at the first solution.
    pub(super) verdict: Verdict,
    pub(super) grade: Option<Grade>,
}

impl<'a> Opening<'a> {
    /// `None` once the job is cancelled.
    pub(super) fn new(
        source: &'a Source,
        record: Record<'a>,
        options: &Options,
        context: &Context,
    ) -> Option<Self> {
        let task = TaskRecord::new(2, options.timeout.or(Some(STATUS_TIMEOUT)), None);
        let verdict = match record.puzzle() {
            Ok(puzzle) => {
                let outcome = Lanes::default().solve(puzzle, &task.to_task(&context.cancel));
                Answer::new(&outcome, 0, Timing::Measured)?.judge(puzzle, &task)
            }
            Err(cause) => Verdict::malformed(cause),
        };
        let unique = record.puzzle().ok().filter(|_| verdict.status == Status::Unique);
        let (grade, techniques) = (unique.map(Grade::of), options.techniques);
        (!context.is_cancelled()).then_some(Self { source, record, techniques, verdict, grade })
    }

    pub(super) fn place(&self) -> String {
        self.source.place(self.record.line())
    }

    /// The puzzle, if there is one to reason about.
    pub(super) fn puzzle(&self) -> Option<&'a Grid> {
        self.record.puzzle().ok().filter(|_| self.verdict.status != Status::Conflict)
    }
}

/// The number of steps of each kind: techniques from easiest to hardest, then the search.
#[derive(Default)]
pub(super) struct StepCounts(BTreeMap<(Result<Technique, ()>, &'static str), u64>);

impl StepCounts {
    pub(super) fn add(&mut self, step: &Step) {
        *self.0.entry((step.technique().ok_or(()), step.name())).or_default() += 1;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.0.iter().map(|(&(_, name), &count)| (name, count))
    }

    pub(super) fn total(&self) -> u64 {
        self.0.values().sum()
    }
}

/// The default is the ending of a record that had no steps to make.
#[derive(Default)]
pub(super) struct Ending {
    pub(super) counts: StepCounts,
    pub(super) guesses: u64,
    pub(super) solution: Option<Grid>,
    /// What the steps take when nobody writes them down; `None` unless they came to their end.
    pub(super) time_ns: Option<u64>,
    /// Why the steps stopped early.
    pub(super) stopped: Option<String>,
    /// Why the record has no verdict, or where its clues clash.
    pub(super) error: Option<String>,
    has_verdict: bool,
}

impl Ending {
    pub(super) fn new(puzzle: &Grid, logic: Logic, outcome: &Outcome, counts: StepCounts) -> Self {
        let flaw = outcome.solution().and_then(|solution| puzzle.verify(solution).err());
        let stopped = match outcome.halt() {
            None => flaw.map(|flaw| format!("the answer failed the check: {flaw}")),
            Some(Halt::Guesses) => Some("the explanation reached --max-guesses".into()),
            Some(Halt::Time) => Some("the explanation reached --timeout".into()),
            Some(_) => Some("the explanation was interrupted".into()),
        };
        Self {
            counts,
            guesses: outcome.guesses(),
            solution: outcome.solution().copied().filter(|_| stopped.is_none()),
            time_ns: stopped.is_none().then(|| time_alone(logic, puzzle)),
            stopped,
            ..Self::default()
        }
    }

    /// Adds what the opening found wrong.
    pub(super) fn after(self, opening: &Opening<'_>) -> Self {
        let Verdict { status, error } = &opening.verdict;
        let error = (!error.is_empty()).then(|| error.clone());
        Self { error, has_verdict: status.is_verdict(), ..self }
    }

    pub(super) fn problem(&self) -> Option<&str> {
        self.stopped.as_deref().or(self.error.as_deref().filter(|_| !self.has_verdict))
    }
}

/// Solves the puzzle again, because writing a step takes far longer than finding it.
fn time_alone(mut logic: Logic, puzzle: &Grid) -> u64 {
    let start = Instant::now();
    std::hint::black_box(logic.solve(puzzle, &Task::default().with_limit(1)));
    nanoseconds(start.elapsed())
}
