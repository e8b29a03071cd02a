//! The rules of a comparison, and what they come to in one round.

use std::{
    collections::BTreeSet,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use ninefold_core::Random;
use ninefold_results::{Measurement, Name, ResultRow, TaskRecord, Verdict, cores, nanoseconds};

use super::{
    options::Options,
    sample::{Drawn, Sample},
    sequence::{PuzzleSequence, mix},
};
use crate::{Runner, solving::Terms};

/// Without a budget, all solvers on all datasets share this time, but each gets the least.
const SHARED_BUDGET: Duration = Duration::from_secs(60);
const LEAST_BUDGET: Duration = Duration::from_secs(2);
/// About how long a solver that needs its whole budget works before the next one has its turn.
const TURN: Duration = Duration::from_millis(8);
const MOST_TURNS: u64 = 1000;
/// A pass goes through its puzzles again until it lasts about this long.
const SHORTEST_PASS: Duration = Duration::from_millis(40);

/// What holds for every solver and dataset.
pub(super) struct Rules {
    pub(super) terms: Terms,
    /// Ascending, each once, and never empty.
    pub(super) threads: Vec<usize>,
    pub(super) cores: usize,
    /// One solver's time on one dataset, and the share of that for one kind of pass in all rounds.
    pub(super) budget: Duration,
    pub(super) share: Duration,
    pub(super) shortest_pass: Duration,
    pub(super) turns_in_a_pass: u64,
    pub(super) repeats: u32,
    pub(super) seed: u64,
    as_given: bool,
}

impl Rules {
    pub(super) fn new(options: &Options, datasets: usize, cancel: Arc<AtomicBool>) -> Self {
        let &Options { limit, timeout, budget, startup, repeats, seed, as_given, .. } = options;
        let threads: BTreeSet<_> = match options.threads.is_empty() {
            true => [1, cores().min(Runner::MAX_THREADS)].into(),
            false => options.threads.iter().map(|threads| threads.get()).collect(),
        };
        let budgets = (options.solvers.len() * datasets).max(1);
        let budget = budget.unwrap_or(SHARED_BUDGET.div_f64(budgets as f64).max(LEAST_BUDGET));
        let share = Duration::from_nanos(nanoseconds(budget) / (1 + threads.len() as u64));
        Self {
            terms: Terms {
                task: TaskRecord::new(limit, timeout, options.max_guesses),
                startup,
                limits: options.outside_limits,
                cancel,
            },
            threads: threads.into_iter().collect(),
            cores: cores(),
            budget,
            share,
            shortest_pass: SHORTEST_PASS.min(share / repeats),
            turns_in_a_pass: (share.div_duration_f64(TURN) as u64).clamp(1, MOST_TURNS),
            repeats,
            seed,
            as_given,
        }
    }
}

pub(super) struct Round<'a> {
    pub(super) rules: &'a Rules,
    pub(super) sample: &'a Sample,
    pub(super) repeat: u32,
}

impl<'a> Round<'a> {
    pub(super) fn row(
        &self,
        solver: &'a Name,
        Drawn { line, id, kept, .. }: &'a Drawn,
        verdict: Verdict,
        measured: Measurement<'a>,
    ) -> (ResultRow<'a>, &'a [Vec<u8>]) {
        let (dataset, repeat, measurement) = (&self.sample.dataset, self.repeat, Some(measured));
        (ResultRow { dataset, line: *line, id, solver, repeat, verdict, measurement }, kept)
    }

    /// The grids of the throughput pass on so many threads, or with 0 those of the latency pass.
    pub(super) fn sequence(&self, threads: usize) -> PuzzleSequence<'a> {
        let seed = mix([self.rules.seed, self.repeat.into(), threads as u64]);
        PuzzleSequence::new(&self.sample.puzzles, (!self.rules.as_given).then_some(seed))
    }

    /// The order in which `count` passes have a turn. It is new in every turn, and an even round
    /// mirrors the one before, so that each pass precedes each other equally often.
    pub(super) fn order(&self, count: usize, turn: u64) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        let pair_of_rounds = mix([self.rules.seed, self.repeat.div_ceil(2).into()]);
        Random::new(pair_of_rounds, turn).shuffle(&mut order);
        if self.repeat.is_multiple_of(2) {
            order.reverse();
        }
        order
    }
}
