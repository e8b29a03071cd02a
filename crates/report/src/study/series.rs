//! Everything kept about one solver on one dataset.

use std::collections::BTreeMap;

use itertools::Itertools;
use ninefold_core::GuessUnit;
use ninefold_results::{
    Attempt, Outside, Process, Status, StatusCounts, StoredRow, TaskRecord, Timing,
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    claim::Fault,
    example::ExampleRow,
    sample::{PuzzleKeys, SmallestKeys},
    slowest::Slowest,
    total::{Observation, Total},
};
use crate::stats::{Bound, Distribution, Estimate, FEW_PUZZLES};

/// The index of a dataset, and of a series within it.
pub(crate) type SeriesId = (usize, usize);

#[derive(Default)]
pub(crate) struct Series {
    pub(crate) solver: String,
    /// The solver's name, and its run's number if the name alone would be ambiguous.
    pub(crate) name: String,
    /// The first run that was made under this series' conditions.
    pub(crate) first_like_run: usize,
    /// What the manifests say of it, unless the solver is Ninefold's.
    pub(crate) outside: Option<Outside>,
    /// What it is, in a few words.
    pub(crate) description: String,
    /// What it counts as a guess, if that is known.
    pub(crate) guess_unit: Option<GuessUnit>,
    pub(crate) rounds: Vec<Round>,
    pub(crate) statuses: StatusCounts,
    pub(crate) times: BTreeMap<Timing, Distribution>,
    pub(crate) by_clues: BTreeMap<u16, Total>,
    /// The guesses of the rows that report any.
    pub(super) guesses: Distribution,
    /// Whether the clock, and not the guess limit, stopped an attempt.
    pub(crate) ran_out_of_time: bool,
    pub(crate) slowest: Slowest,
    pub(crate) first_wrong: Option<ExampleRow>,
    /// The first row that is wrong or timed out.
    pub(crate) first_failed: Option<ExampleRow>,
    pub(crate) fault: Option<Fault>,
    pub(super) smallest_keys: SmallestKeys,
}

/// One solver's rows in one repeat of one run.
#[derive(Default)]
pub(crate) struct Round {
    pub(crate) run: usize,
    pub(crate) repeat: u64,
    pub(crate) total: Total,
    /// Equal for two rounds over the same puzzles, in any order.
    pub(crate) fingerprint: u64,
    /// The sampled rows, in the order of [`Observation::identity`].
    pub(crate) sample: Vec<Observation>,
    pub(super) keys: PuzzleKeys,
    /// The rows that the first scan counted. `total` is only known after the last.
    pub(super) rows: u64,
    /// The puzzles that it reached, if the manifest counts them. A wrong answer in a throughput pass
    /// adds a row, but no puzzle.
    pub(super) puzzles: Option<u64>,
}

impl Series {
    pub(super) fn round(&mut self, run: usize, repeat: u64) -> &mut Round {
        let found = self.rounds.binary_search_by_key(&(run, repeat), |it| (it.run, it.repeat));
        let index = found.unwrap_or_else(|index| {
            self.rounds.insert(index, Round { run, repeat, ..Round::default() });
            index
        });
        &mut self.rounds[index]
    }

    /// Counts a row in the first scan, when it is not yet known whether its answer is right.
    pub(super) fn count_row(&mut self, run: usize, shard: usize, attempt: &Attempt) {
        let round = self.round(run, attempt.repeat);
        round.rows += 1;
        let key = round.keys.next(shard, attempt.line);
        self.smallest_keys.offer(key);
        let is_first_round = (self.rounds[0].run, self.rounds[0].repeat) == (run, attempt.repeat);
        self.slowest.offer(key, attempt.time_ns, is_first_round);
    }

    /// Adds a row to the sums in the last scan.
    pub(super) fn add(
        &mut self,
        run: usize,
        task: Option<&TaskRecord>,
        row: &StoredRow,
        attempt: &Attempt,
        observation: &Observation,
    ) {
        let round = self.round(run, attempt.repeat);
        round.total += observation.into();
        round.fingerprint = round.fingerprint.wrapping_add(xxh3_64(attempt.puzzle));
        self.statuses.add(attempt.status);
        *self.by_clues.entry(attempt.clues).or_default() += observation.into();
        if observation.has_guesses {
            self.guesses.add(observation.guesses, observation.stop());
        }
        self.add_time(task, attempt);
        if !observation.is_finished && self.first_failed.is_none() {
            self.first_failed = Some(ExampleRow::new(row, attempt, self.process().is_some()));
        }
        if attempt.status == Status::Wrong && self.first_wrong.is_none() {
            self.first_wrong = Some(ExampleRow::new(row, attempt, self.process().is_some()));
            self.fault = Some(Fault::Wrong);
        }
    }

    fn add_time(&mut self, task: Option<&TaskRecord>, attempt: &Attempt) {
        let timeout = task.and_then(|task| task.timeout_ns);
        let guesses = attempt.guesses.zip(task.and_then(|task| task.max_guesses));
        let is_out_of_guesses = guesses.is_some_and(|(made, most)| made >= most);
        let is_timeout = attempt.status == Status::Timeout;
        // A crash is quick, but the right answer never comes, so it pays the full penalty too.
        let timeout = timeout.filter(|_| !(is_timeout && is_out_of_guesses));
        self.ran_out_of_time |= is_timeout && timeout.is_some();
        let limit = (!attempt.status.is_verdict()).then(|| timeout.unwrap_or(attempt.time_ns));
        self.times.entry(attempt.timing).or_default().add(attempt.time_ns, limit);
    }

    /// Joins what all its runs and shards say of an outside solver.
    pub(super) fn add_outside(&mut self, other: &Outside) {
        let Some(ours) = &mut self.outside else { return };
        ours.false_count = ours.false_count.take().or_else(|| other.false_count.clone());
        self.fault = ours.false_count.as_ref().map(|_| Fault::Wrong).or(self.fault);
        ours.peak_bytes = ours.peak_bytes.max(other.peak_bytes);
        if let Some((ours, theirs)) = ours.process.as_mut().zip(other.process.as_ref()) {
            let gap = ours.startup_ns.zip(theirs.startup_ns).map_or(0, |(a, b)| a.abs_diff(b));
            ours.startup_spread_ns = ours.startup_spread_ns.max(theirs.startup_spread_ns).max(gap);
        }
    }

    /// Whether its guesses can be compared with the other's. Nobody knows how an outside solver
    /// counts, so it compares only with itself.
    pub(crate) fn counts_like(&self, other: &Self) -> bool {
        self.guess_unit == other.guess_unit
            && (self.guess_unit.is_some() || self.solver == other.solver)
    }

    /// The hash of an outside solver's program or library.
    pub(crate) fn hash(&self) -> Option<&String> {
        self.outside.as_ref().map(|outside| &outside.hash)
    }

    pub(crate) fn process(&self) -> Option<&Process> {
        self.outside.as_ref()?.process.as_ref()
    }

    pub(crate) fn counts_only(&self) -> bool {
        self.outside.as_ref().is_some_and(|outside| outside.counts_only)
    }

    /// The warning that must stand beside its name in every figure and table.
    pub(crate) fn mark(&self) -> Option<&'static str> {
        self.fault.map(Fault::words).or(self.counts_only().then_some("checked by count only"))
    }

    pub(crate) fn total(&self) -> Total {
        self.rounds.iter().map(|round| round.total).sum()
    }

    pub(crate) fn attempts(&self) -> u64 {
        self.statuses.total()
    }

    /// The attempts that ended in a verdict which nothing refutes.
    pub(crate) fn finished(&self) -> u64 {
        self.attempts() - self.statuses.without_verdict()
    }

    pub(crate) fn finished_share(&self) -> f64 {
        self.finished() as f64 / self.attempts() as f64
    }

    /// The puzzles of the longest round.
    pub(crate) fn puzzles(&self) -> u64 {
        self.rounds
            .iter()
            .map(|round| round.puzzles.unwrap_or(u64::MAX).min(round.rows))
            .max()
            .unwrap_or(0)
    }

    pub(crate) fn is_rough(&self) -> bool {
        self.puzzles() < FEW_PUZZLES
    }

    pub(crate) fn mean_guesses(&self) -> Option<Estimate> {
        let bound = Bound::of_time(self.statuses[Status::Timeout] > 0);
        let mean = self.total().guesses / self.guesses()?.total() as f64;
        Some(Estimate::without_interval(mean, bound))
    }

    /// `None` if the solver reports none.
    pub(crate) fn guesses(&self) -> Option<&Distribution> {
        Some(&self.guesses).filter(|guesses| guesses.total() > 0)
    }

    /// Equal for two solvers that met the same records.
    pub(crate) fn records(&self) -> Option<u64> {
        self.rounds.iter().map(|it| (it.total.attempts, it.total.records)).max().map(|it| it.1)
    }

    /// The times of the kind that most rows have.
    pub(crate) fn main_times(&self) -> (Timing, &Distribution) {
        let most = self.times.iter().max_by_key(|(_, times)| times.total());
        most.map(|(&timing, times)| (timing, times)).expect("a series begins with a row")
    }

    /// The runs that have rows here, in order.
    pub(crate) fn runs(&self) -> Vec<usize> {
        self.rounds.iter().map(|round| round.run).dedup().collect()
    }

    /// Whether this series picked the row's puzzle, so that the rows of all series are kept for it.
    pub(crate) fn is_in_sample(&self, observation: &Observation) -> bool {
        self.smallest_keys.admits(observation.key)
    }

    pub(crate) fn is_sampled_whole(&self) -> bool {
        self.smallest_keys.admits(u64::MAX)
    }

    /// A uniform sample of the rows.
    pub(crate) fn sample(&self) -> impl Iterator<Item = &Observation> {
        self.rounds.iter().flat_map(|round| &round.sample).filter(|row| self.is_in_sample(row))
    }
}
