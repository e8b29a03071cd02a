//! Runs a solver under the clock.

use std::{
    mem,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::AtomicBool,
    time::Duration,
};

use ninefold_core::{AnyGrid, Outcome, PuzzleOutcome, PuzzleSolver, Solver, SolverSpec, Task};
use ninefold_results::{TaskRecord, Timing};

use super::{
    answer::{Answer, Failure},
    outliers::Outliers,
};
use crate::clock::{Elapsed, ThreadClock};

pub(crate) fn fastest() -> SolverSpec {
    "auto".parse().expect("it is built in")
}

/// A task for a built-in solver.
pub(crate) fn task_of<'a>(record: &TaskRecord, cancel: &'a AtomicBool) -> Task<'a> {
    task_on(ThreadClock::BuiltIn, record, cancel)
}

fn task_on<'a>(clock: ThreadClock, record: &TaskRecord, cancel: &'a AtomicBool) -> Task<'a> {
    let task = Task::default().with_limit(record.limit).with_cancel(cancel);
    let task = record.max_guesses.map_or(task, |guesses| task.with_max_guesses(guesses));
    let timeout = record.timeout_ns.map(Duration::from_nanos);
    timeout.map_or(task, |time| match clock {
        ThreadClock::BuiltIn => task.with_timeout(time, &|| ThreadClock::BuiltIn.now()),
        ThreadClock::Foreign => task.with_timeout(time, &|| ThreadClock::Foreign.now()),
    })
}

/// One thread's solver, with the buffers that it reuses.
pub(crate) struct TimedSolver {
    spec: SolverSpec,
    solver: Box<dyn Solver>,
    for_shapes: Option<Box<dyn PuzzleSolver>>,
    outcomes: Vec<Outcome>,
    answers: Vec<Answer>,
    clock: ThreadClock,
    elapsed: Elapsed,
}

impl TimedSolver {
    pub(crate) fn new(spec: &SolverSpec) -> Self {
        Self {
            spec: spec.clone(),
            solver: spec.build(),
            for_shapes: spec.build_for_shapes(),
            outcomes: Vec::new(),
            answers: Vec::new(),
            clock: if spec.is_built_in() { ThreadClock::BuiltIn } else { ThreadClock::Foreign },
            elapsed: Elapsed::default(),
        }
    }

    /// A task whose time-out runs on this solver's clock.
    pub(crate) fn task<'a>(&self, record: &TaskRecord, cancel: &'a AtomicBool) -> Task<'a> {
        task_on(self.clock, record, cancel)
    }

    /// The sum of all that it has timed since the last call.
    pub(crate) fn take_elapsed(&mut self) -> Elapsed {
        mem::take(&mut self.elapsed)
    }

    /// An answer for each puzzle taken, up to the first that was cancelled. All are classic or none is,
    /// and the solver takes them.
    pub(crate) fn solve<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a AnyGrid>,
        task: &Task<'_>,
    ) -> &[Answer] {
        let mut puzzles = puzzles.peekable();
        match puzzles.peek() {
            Some(first) if self.batches(first) => self.solve_together(puzzles, task),
            _ => self.measure(puzzles, task, Timing::Measured),
        }
    }

    /// Whether it works on many puzzles like this one at once.
    pub(crate) fn batches(&self, puzzle: &AnyGrid) -> bool {
        match puzzle {
            AnyGrid::Classic(_) => self.solver.is_batched(),
            AnyGrid::Shaped(_) => {
                self.for_shapes.as_ref().is_some_and(|it| it.batches(puzzle.shape()))
            }
        }
    }

    fn measure<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a AnyGrid>,
        task: &Task<'_>,
        timing: Timing,
    ) -> &[Answer] {
        self.answers.clear();
        let mut outliers = Outliers::new();
        self.measure_each(puzzles, task, timing, |answers, puzzle| outliers.note(answers, puzzle));
        // Another solver may be slow the first time for reasons of its own.
        if self.clock == ThreadClock::BuiltIn {
            let mut answers = mem::take(&mut self.answers);
            outliers.retime(&mut answers, |puzzle| {
                self.measure_each([puzzle].into_iter(), task, timing, |_, _| ());
                Some(self.answers.pop()?.time_ns)
            });
            self.answers = answers;
        }
        &self.answers
    }

    /// Appends the answers, and after each shows them to `note` with its puzzle.
    #[inline]
    fn measure_each<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a AnyGrid>,
        task: &Task<'_>,
        timing: Timing,
        mut note: impl FnMut(&[Answer], &'a AnyGrid),
    ) {
        let Self { spec, solver, for_shapes, answers, clock, elapsed: total, .. } = self;
        let mut start = clock.start();
        for puzzle in puzzles {
            let count = answers.len();
            clock.restart(&mut start);
            let mut time_ns = || {
                let elapsed = clock.since(&start);
                *total += elapsed;
                elapsed.time_ns
            };
            let finished = catch_unwind(AssertUnwindSafe(|| match puzzle {
                AnyGrid::Classic(grid) => {
                    let (outcome, time_ns) = (solver.solve(grid, task), time_ns());
                    if Answer::is_in(&outcome) {
                        answers.push(Answer::of(&outcome, time_ns, timing));
                    }
                }
                AnyGrid::Shaped(shaped) => {
                    let solver = for_shapes.as_mut().expect("the solver takes this shape");
                    let outcome = solver.solve_puzzle(shaped, task);
                    answers.extend(Answer::of_shaped(puzzle, &outcome, time_ns(), timing));
                }
            }));
            if finished.is_err() {
                let failure = Failure::Wrong("the solver panicked".into());
                answers.push(Answer::failed(failure, time_ns(), timing));
                (*solver, *for_shapes) = (spec.build(), spec.build_for_shapes());
            } else if answers.len() == count {
                return;
            }
            note(answers, puzzle);
        }
    }

    /// Like [`solve`](Self::solve), but with one timer around all the puzzles.
    pub(crate) fn solve_together<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a AnyGrid>,
        task: &Task<'_>,
    ) -> &[Answer] {
        let mut puzzles = puzzles.peekable();
        match puzzles.peek() {
            Some(AnyGrid::Shaped(_)) => self.solve_shaped(puzzles, task),
            _ => self.solve_grids(puzzles, task),
        }
    }

    /// Only built-in solvers take other shapes, so no panic is expected.
    fn solve_shaped<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a AnyGrid>,
        task: &Task<'_>,
    ) -> &[Answer] {
        let solver = self.for_shapes.as_mut().expect("the solver takes this shape");
        let (mut taken, mut outcomes) = (Vec::new(), Vec::new());
        let mut puzzles = puzzles.inspect(|&puzzle| taken.push(puzzle)).map_while(AnyGrid::shaped);
        let start = self.clock.start();
        solver.solve_puzzles(&mut puzzles, task, &mut outcomes);
        let elapsed = self.clock.since(&start);
        self.elapsed += elapsed;
        let shares = shares(elapsed.time_ns, outcomes.iter().map(PuzzleOutcome::work));
        let timed = taken.into_iter().zip(&outcomes).zip(shares);
        self.answers.clear();
        self.answers.extend(timed.map_while(|((puzzle, outcome), time_ns)| {
            Answer::of_shaped(puzzle, outcome, time_ns, Timing::Amortised)
        }));
        &self.answers
    }

    fn solve_grids<'a>(
        &mut self,
        mut puzzles: impl Iterator<Item = &'a AnyGrid>,
        task: &Task<'_>,
    ) -> &[Answer] {
        let mut taken = Vec::with_capacity(self.outcomes.capacity());
        self.outcomes.clear();
        self.answers.clear();
        let start = self.clock.start();
        let finished = catch_unwind(AssertUnwindSafe(|| {
            let mut puzzles =
                puzzles.by_ref().inspect(|&puzzle| taken.push(puzzle)).map_while(AnyGrid::classic);
            self.solver.solve_each(&mut puzzles, task, &mut self.outcomes);
        }));
        let elapsed = self.clock.since(&start);
        if finished.is_err() || self.outcomes.len() != taken.len() {
            // One at a time, only the puzzle at fault loses its answer.
            self.solver = self.spec.build();
            return self.measure(taken.into_iter().chain(puzzles), task, Timing::Amortised);
        }
        self.elapsed += elapsed;
        let mut shares = shares(elapsed.time_ns, self.outcomes.iter().map(Outcome::work));
        // With their number known, the answers are built in place.
        let count = self.outcomes.iter().take_while(|it| Answer::is_in(it)).count();
        self.answers.extend(self.outcomes[..count].iter().map(|outcome| {
            Answer::of(outcome, shares.next().unwrap_or_default(), Timing::Amortised)
        }));
        &self.answers
    }
}

/// Splits `total` in proportion to `weights`, into whole numbers that add up to it exactly.
fn shares(total: u64, weights: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = u64> {
    let all: u64 = weights.clone().sum();
    let per_weight = total as f64 / all as f64;
    weights.scan((0, 0), move |(weight_so_far, given), weight| {
        *weight_so_far += weight;
        let due = (*weight_so_far as f64 * per_weight + 0.5) as u64;
        let due = if *weight_so_far == all { total } else { due.min(total) };
        Some(due - std::mem::replace(given, due))
    })
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Grid, Lanes};

    use super::*;

    #[test]
    fn shares_follow_the_work_and_add_up() {
        assert!(shares(1000, [1, 2, 7].into_iter()).eq([100, 200, 700]));
        assert!(shares(10, [1, 1, 1].into_iter()).eq([3, 4, 3]));
        assert_eq!(shares(123_456_789, 1..5000).sum::<u64>(), 123_456_789);
    }

    struct Brittle {
        batched: bool,
    }

    impl Solver for Brittle {
        fn solve(&mut self, puzzle: &Grid, task: &Task<'_>) -> Outcome {
            assert!(puzzle.clue_count() > 0);
            Lanes::default().solve(puzzle, task)
        }

        fn is_batched(&self) -> bool {
            self.batched
        }
    }

    #[test]
    fn a_panic_costs_one_answer() {
        let good: Grid = format!("{:.<81}", "1").parse().unwrap();
        for batched in [false, true] {
            let mut solver =
                TimedSolver::new(&SolverSpec::new("brittle", move || Brittle { batched }));
            let puzzles = [good, Grid::EMPTY, good].map(AnyGrid::Classic);
            let answers = solver.solve(puzzles.iter(), &Task::default());
            let crashed: Vec<_> = answers.iter().map(|answer| answer.failure.is_some()).collect();
            assert_eq!(crashed, [false, true, false]);
        }
    }
}
