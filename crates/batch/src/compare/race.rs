//! The rounds on one dataset, in which the solvers take turns.

use std::time::Duration;

use ninefold_core::Random;

use super::{
    Engines, Entrant, Options,
    contestant::Contestant,
    deck::{Deck, mix},
    latency::LatencyPass,
    results_file::{ResultsFile, Rows},
    sample::Sample,
    throughput::ThroughputPass,
};
use crate::{
    Error, Runner, manifest::TaskRecord, results::Origin, runner::cores, text::printable,
    timing::nanoseconds,
};

/// About how long a solver that needs its whole budget works before the next one has its turn.
const TURN: Duration = Duration::from_millis(8);
const MOST_TURNS: u64 = 1000;
/// A pass goes through its puzzles again until it lasts about this long.
const SHORTEST_PASS: Duration = Duration::from_millis(40);

/// What holds for every dataset.
pub(super) struct Rules {
    pub(super) task: TaskRecord,
    pub(super) threads: Vec<usize>,
    /// One pass's share of a solver's budget.
    pub(super) share: Duration,
    repeats: u32,
    seed: u64,
    as_given: bool,
    cores: usize,
}

impl Rules {
    pub(super) fn new(options: &Options, datasets: usize) -> Self {
        let threads = options.thread_counts();
        let passes = u64::from(options.repeats) * (1 + threads.len() as u64);
        Self {
            task: TaskRecord::new(options.limit, options.timeout, None),
            threads,
            share: Duration::from_nanos(nanoseconds(options.budget_for(datasets)) / passes),
            repeats: options.repeats,
            seed: options.seed,
            as_given: options.as_given,
            cores: cores(),
        }
    }

    pub(super) fn most_threads(&self) -> usize {
        self.threads.last().copied().unwrap_or(1)
    }

    /// How many of these threads can run at the same time.
    pub(super) fn at_once(&self, threads: usize) -> usize {
        threads.min(self.cores)
    }

    pub(super) fn shortest_pass(&self) -> Duration {
        SHORTEST_PASS.min(self.share)
    }

    fn turns_in_a_pass(&self) -> u64 {
        (self.share.div_duration_f64(TURN) as u64).clamp(1, MOST_TURNS)
    }

    pub(super) fn turns_in_a_race(&self) -> u64 {
        2 * u64::from(self.repeats) * self.turns_in_a_pass()
    }
}

pub(super) struct Round<'a> {
    pub(super) rules: &'a Rules,
    pub(super) sample: &'a Sample,
    pub(super) repeat: u32,
}

impl<'a> Round<'a> {
    pub(super) fn origin(&self, contestant: &Contestant<'_>) -> Origin {
        Origin::new(&self.sample.dataset, contestant.name, self.repeat)
    }

    pub(super) fn latency_deck(&self) -> Deck<'a> {
        self.throughput_deck(0)
    }

    pub(super) fn throughput_deck(&self, threads: usize) -> Deck<'a> {
        let seed = mix([self.rules.seed, self.repeat.into(), threads as u64]);
        Deck::new(&self.sample.puzzles, (!self.rules.as_given).then_some(seed))
    }

    /// The order in which `count` passes have a turn. It is new in every turn, and an even round
    /// mirrors the one before, so that each pass precedes each other equally often.
    fn order(&self, count: usize, turn: u64) -> Vec<usize> {
        let mut order: Vec<_> = (0..count).collect();
        let pair_of_rounds = mix([self.rules.seed, self.repeat.div_ceil(2).into()]);
        Random::new(pair_of_rounds, turn).shuffle(&mut order);
        if self.repeat.is_multiple_of(2) {
            order.reverse();
        }
        order
    }
}

pub(super) struct Race<'a> {
    sample: &'a Sample,
    rules: &'a Rules,
    contestants: Vec<Contestant<'a>>,
    runner: &'a Runner,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        sample: &'a Sample,
        rules: &'a Rules,
        entrants: &'a [Entrant],
        engines: &'a mut [Engines],
        runner: &'a Runner,
    ) -> Self {
        let warm_ups = Deck::new(&sample.puzzles, Some(mix([rules.seed])));
        let contestants = (entrants.iter().zip(engines))
            .take_while(|_| !sample.puzzles.is_empty() && !runner.is_cancelled())
            .map(|(it, engines)| Contestant::warmed_up(it.name(), engines, warm_ups, rules.share));
        Self { sample, rules, contestants: contestants.collect(), runner }
    }

    pub(super) fn run(mut self, results: &mut ResultsFile) -> Result<(), Error> {
        let (sample, rules, runner) = (self.sample, self.rules, self.runner);
        for repeat in (1..=rules.repeats).take_while(|_| !runner.is_cancelled()) {
            let dataset = printable(&sample.dataset);
            runner.progress.set_message(format!("({dataset}, round {repeat})"));
            self.round(&Round { rules, sample, repeat }, results)?;
        }
        Ok(())
    }

    fn round(&mut self, round: &Round<'_>, results: &mut ResultsFile) -> Result<(), Error> {
        let (contestants, runner) = (&mut self.contestants, self.runner);
        let mut latency: Vec<_> =
            contestants.iter().map(|it| LatencyPass::new(round, it)).collect();
        interleave(round, latency.len(), runner, results, |pass, due, rows| {
            Ok(latency[pass].advance(&mut contestants[pass], due, rows))
        })?;
        if runner.is_cancelled() {
            return Ok(());
        }

        let mut passes = Vec::new();
        for (solver, pass) in latency.iter().enumerate().filter(|(_, it)| !it.counts.is_empty()) {
            let on = |&threads| ThroughputPass::new(round, &contestants[solver], threads, pass);
            passes.extend(round.rules.threads.iter().map(|threads| (solver, on(threads))));
        }
        interleave(round, passes.len(), runner, results, |pass, due, rows| {
            let (solver, pass) = &mut passes[pass];
            pass.advance(&mut contestants[*solver], due, rows)
        })?;
        if !runner.is_cancelled() {
            results.comparison().throughput.extend(passes.into_iter().map(|(_, it)| it.record));
        }
        Ok(())
    }
}

/// Has `count` passes take turns, each until it has come as far as is due. Rows are written
/// between turns, when no clock runs.
fn interleave(
    round: &Round<'_>,
    count: usize,
    runner: &Runner,
    results: &mut ResultsFile,
    mut advance: impl FnMut(usize, f64, &mut Rows) -> Result<Option<usize>, Error>,
) -> Result<(), Error> {
    let turns = round.rules.turns_in_a_pass();
    let mut rows = Rows::default();
    for turn in 1..=turns {
        let due = turn as f64 / turns as f64;
        for pass in round.order(count, turn) {
            while !runner.is_cancelled()
                && let Some(puzzles) = advance(pass, due, &mut rows)?
            {
                runner.progress.advance(puzzles as u64, 0);
            }
        }
        results.write(&mut rows)?;
        runner.progress.advance(0, 1);
    }
    Ok(())
}
