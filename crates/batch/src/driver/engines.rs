//! The solvers of one worker, when a job has several, or one that is not built in.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use ninefold_core::{AnyGrid, Random};
use ninefold_results::{Name, Timing};

use super::settings::LEAST_BATCH;
use crate::{
    clock::Elapsed,
    lock::lock,
    solving::{Answer, CountCheck, Engine, EnginePool},
};

/// The solvers take turns on groups of puzzles, which grow while a group takes less than this. So a
/// quick solver does not wait for pipes, and a slow one leaves the rest to other threads.
const GROUP_TIME: Duration = Duration::from_millis(25);
/// A batch that is quicker than this can be filled up at no real cost.
const QUICK_BATCH_NS: u64 = 200_000;

pub(super) struct WorkerEngines<'a> {
    names: Vec<Name>,
    members: Vec<Member<'a>>,
    group_size: usize,
    answers: Vec<Answer>,
    pub(super) elapsed: Elapsed,
}

/// One solver's engine, which goes back to its pool when the worker ends.
struct Member<'a> {
    pool: &'a Mutex<EnginePool>,
    engine: Option<Box<dyn Engine>>,
    check: Option<Arc<CountCheck>>,
}

impl<'a> WorkerEngines<'a> {
    pub(super) fn from(pools: &'a [Mutex<EnginePool>]) -> Self {
        let member = |pool| {
            let EnginePool { name, engines, check, .. } = &mut *lock(pool);
            (Name::new(name), Member { pool, engine: engines.pop(), check: check.clone() })
        };
        let (names, members) = pools.iter().map(member).unzip();
        Self { names, members, group_size: 1, answers: Vec::new(), elapsed: Elapsed::default() }
    }

    /// The solvers' names, and for each puzzle taken an answer from each, up to the first puzzle on
    /// which one was cancelled.
    pub(super) fn solve<'p>(
        &mut self,
        puzzles: impl Iterator<Item = &'p AnyGrid>,
    ) -> (&[Name], &[Answer]) {
        let mut puzzles = puzzles.cloned().fuse();
        self.answers.clear();
        while let group @ [_, ..] = &Vec::from_iter(puzzles.by_ref().take(self.group_size))[..] {
            let began = Instant::now();
            let turns = self.members.iter_mut().map(|it| it.solve(group, &mut self.elapsed));
            let mut turns = Vec::from_iter(turns.map(Vec::into_iter));
            let answered = turns.iter().map(ExactSizeIterator::len).min().unwrap_or(0);
            for _ in 0..answered {
                self.answers.extend(turns.iter_mut().filter_map(Iterator::next));
            }
            if answered < group.len() {
                break;
            }
            self.group_size = match began.elapsed() < GROUP_TIME {
                true => self.group_size.max(2 * group.len()),
                false => self.group_size.div_ceil(2),
            };
        }
        (&self.names, &self.answers)
    }
}

impl Member<'_> {
    /// A checked answer for each puzzle, up to the first that was cancelled.
    fn solve(&mut self, puzzles: &[AnyGrid], elapsed: &mut Elapsed) -> Vec<Answer> {
        let engine = self.engine.as_mut().expect("there is one for each thread");
        let mut all = Vec::new();
        while let rest @ [_, ..] = &puzzles[all.len()..] {
            let mut answers = engine.answer(rest, Duration::MAX, Timing::Measured);
            let timed = engine.take_elapsed();
            *elapsed += timed;
            if engine.batches(&rest[0])
                && rest.len() < LEAST_BATCH
                && timed.time_ns < QUICK_BATCH_NS
            {
                answers = engine.answer(&filled(rest), Duration::MAX, Timing::Measured);
                answers.truncate(rest.len());
            }
            engine.complete(rest, &mut answers);
            engine.take_elapsed();
            self.check.as_ref().inspect(|check| check.check(rest, &mut answers));
            if answers.is_empty() {
                break;
            }
            all.append(&mut answers);
        }
        all
    }
}

/// The puzzles, and then equivalents of them. Beside a slow solver the groups are small, and would
/// leave most lanes of a batched one idle.
fn filled(puzzles: &[AnyGrid]) -> Vec<AnyGrid> {
    let mut random = Random::new(0, 0);
    let more = puzzles.iter().cycle().map(|puzzle| puzzle.random_equivalent(&mut random));
    puzzles.iter().cloned().chain(more).take(LEAST_BATCH).collect()
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        lock(self.pool).engines.extend(self.engine.take());
    }
}
