//! A solver's puzzles per second, with intervals, on each number of threads.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use ninefold_results::{Pass, StoredRun};

use crate::{
    runs::{is_comparison, rows_read, wall_clock},
    stats::{Bound, Estimate, Spread, Terms},
    study::{Dataset, Series, Total},
};

/// The passes of each run and dataset.
pub(super) type Passes<'a> = HashMap<(usize, &'a str), Vec<&'a Pass>>;

/// What was timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// `compare`'s passes, which have no timer around single puzzles.
    Passes,
    /// The sum of the rows' times: one thread's solving, without input and output.
    RowTimes,
    /// A whole `solve` command, with reading, checking and writing.
    WallClock,
}

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) basis: Basis,
    pub(crate) threads: usize,
    pub(crate) rounds: usize,
    pub(crate) estimate: Estimate,
    /// The attempts that were timed, and those among them that timed out or were wrong.
    pub(crate) attempts: u64,
    pub(crate) unfinished: u64,
    between_rounds: Option<Spread>,
    between_puzzles: Option<Spread>,
}

impl Rate {
    /// This rate over another that was timed apart, so that their variances add. The variance
    /// between puzzles can be left out if both met the same ones.
    pub(super) fn over(&self, other: &Self, count_puzzles: bool) -> Estimate {
        let mut spreads = vec![self.between_rounds, other.between_rounds];
        if count_puzzles {
            spreads.extend([self.between_puzzles, other.between_puzzles]);
        }
        let is_cut_short = |rate: &Self| rate.estimate.bound != Bound::Exact;
        let bound = Bound::of_ratio(is_cut_short(other), is_cut_short(self));
        Estimate::new(self.estimate.value / other.estimate.value, bound, &spreads)
    }
}

/// One solver's rates on one dataset.
pub(crate) struct Throughput {
    pub(crate) from_rows: Rate,
    /// From passes or the wall clock, fewest threads first.
    pub(crate) by_threads: Vec<Rate>,
    /// Each of those thread counts, and its rate over that of the fewest threads.
    pub(crate) gains: Vec<(usize, Estimate)>,
    /// What each round and each sampled puzzle adds to the headline.
    rounds: Vec<Terms>,
    puzzles: SampledPuzzles,
}

/// The rows of the sampled puzzles, by the puzzles' keys.
struct SampledPuzzles {
    sums: Vec<(u64, Terms)>,
    /// Each puzzle's median row, if it has several. This serves passes, which solve other equivalents
    /// of the puzzles than the rows do, so that one row's unusually slow grid says nothing of them.
    medians: Vec<(u64, Terms)>,
}

impl SampledPuzzles {
    fn of(series: &Series) -> Self {
        let mut rows: Vec<_> = series.sample().map(|row| (row.key, row.time_ns as f64)).collect();
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let puzzles = || rows.chunk_by(|a, b| a.0 == b.0);
        let sum = |rows: &[(u64, f64)]| {
            (rows[0].0, Terms::new(rows.len() as f64, rows.iter().map(|row| row.1).sum()))
        };
        let median =
            |rows: &[(u64, f64)]| (rows[0].0, Terms::new(1.0, rows[(rows.len() - 1) / 2].1));
        let medians = puzzles().filter(|rows| rows.len() > 1).map(median).collect();
        Self { sums: puzzles().map(sum).collect(), medians }
    }
}

/// The variance between puzzles for a rate on this basis. Both of its estimates hold some of the rows'
/// own noise, so the smaller is between_puzzles_for the truth.
fn between_puzzles_for(
    basis: Basis,
    of_sums: Option<Spread>,
    of_medians: Option<Spread>,
) -> Option<Spread> {
    let of_medians = of_medians.filter(|_| basis == Basis::Passes);
    of_sums.map(|sums| of_medians.map_or(sums, |medians| medians.min(sums)))
}

impl Throughput {
    pub(super) fn of(series: &Series, dataset: &Dataset, runs: &[StoredRun], all: &Passes) -> Self {
        let puzzles = SampledPuzzles::of(series);
        let [of_sums, of_medians] = [&puzzles.sums, &puzzles.medians]
            .map(|all| Spread::between(&Vec::from_iter(all.iter().map(|&(_, terms)| terms))));
        let rate = |basis, threads, rounds: &[Total]| {
            let between_puzzles = between_puzzles_for(basis, of_sums, of_medians);
            let terms: Vec<_> = rounds.iter().map(terms).collect();
            let between_rounds = Spread::between(&terms);
            let unfinished = rounds.iter().map(|round| round.unfinished).sum();
            let bound = Bound::of_ratio(false, unfinished > 0);
            let per_second = terms.iter().sum::<Terms>().ratio() * 1e9;
            let estimate = Estimate::new(per_second, bound, &[between_rounds, between_puzzles]);
            Rate {
                basis,
                threads,
                rounds: rounds.len(),
                estimate,
                attempts: rounds.iter().map(|round| round.attempts).sum(),
                unfinished,
                between_rounds,
                between_puzzles,
            }
        };
        let (basis, timed) = match is_comparison(&runs[series.first_like_run]) {
            true => (Basis::Passes, passes(series, dataset, all)),
            false => (Basis::WallClock, whole_runs(series, dataset, runs)),
        };
        let rows: Vec<_> = series.rounds.iter().map(|round| round.total).collect();
        let by_threads: Vec<_> =
            timed.iter().map(|(&threads, it)| rate(basis, threads, it)).collect();
        let gain = |rate: &Rate| (rate.threads, gain(rate, &by_threads[0], &timed));
        let headline = timed.values().next().filter(|_| basis == Basis::Passes).unwrap_or(&rows);
        Self {
            from_rows: rate(Basis::RowTimes, 1, &rows),
            gains: by_threads.iter().map(gain).collect(),
            by_threads,
            rounds: headline.iter().map(terms).collect(),
            puzzles,
        }
    }

    /// Its headline over another solver's on the same dataset. What a round or a puzzle does to both
    /// alike does not widen the interval.
    pub(super) fn over(&self, other: &Self) -> Estimate {
        let [ours, theirs] = [self, other].map(Self::headline);
        let Estimate { value, bound, .. } = ours.over(theirs, false);
        let rounds = [self, other].map(|it| Vec::from_iter((0..).zip(it.rounds.iter().copied())));
        let between_puzzles = between_puzzles_for(
            if ours.basis == theirs.basis { ours.basis } else { Basis::RowTimes },
            paired([&self.puzzles.sums, &other.puzzles.sums]),
            paired([&self.puzzles.medians, &other.puzzles.medians])
                .filter(|_| [self, other].iter().all(|it| it.puzzles.medians.len() > 1)),
        );
        let spreads = [paired([&rounds[0], &rounds[1]]), between_puzzles];
        let has_intervals = ours.estimate.interval.and(theirs.estimate.interval).is_some();
        Estimate::new(value, bound, if has_intervals { &spreads } else { &[] })
    }

    /// The rate by which solvers are ranked: that of solving alone, on the fewest threads.
    pub(crate) fn headline(&self) -> &Rate {
        let fewest_threads = self.by_threads.first();
        fewest_threads.filter(|rate| rate.basis == Basis::Passes).unwrap_or(&self.from_rows)
    }

    /// The headline, then every other rate that was timed as a whole.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Rate> {
        let from_rows = Some(self.headline()).filter(|rate| rate.basis == Basis::RowTimes);
        from_rows.into_iter().chain(&self.by_threads)
    }
}

fn terms(total: &Total) -> Terms {
    Terms::new(total.attempts as f64, total.time_ns)
}

/// The variance of one side's ratio over the other's, where groups with the same key go together.
/// Both sides are in the order of their keys.
fn paired([ours, theirs]: [&[(u64, Terms)]; 2]) -> Option<Spread> {
    let groups = ours.iter().merge_join_by(theirs, |a, b| a.0.cmp(&b.0));
    let groups = groups.map(|it| <[_; 2]>::from(it.left_and_right()).map(|it| Some(it?.1)));
    Spread::between_pairs(&Vec::from_iter(groups))
}

type ByThreads = BTreeMap<usize, Vec<Total>>;

/// The rate on many threads over that on few. The passes of one round are paired, because they have
/// the same puzzles and run one after the other.
fn gain(many: &Rate, few: &Rate, timed: &ByThreads) -> Estimate {
    let unpaired = many.over(few, false);
    if many.basis != Basis::Passes || many.rounds != few.rounds {
        return unpaired;
    }
    let each = |total: &Total| total.time_ns / total.attempts as f64;
    let rounds = timed[&few.threads].iter().zip(&timed[&many.threads]);
    let rounds: Vec<_> = rounds.map(|(few, many)| Terms::new(each(few), each(many))).collect();
    Estimate::new(unpaired.value, unpaired.bound, &[Spread::between(&rounds)])
}

fn passes(series: &Series, dataset: &Dataset, all: &Passes) -> ByThreads {
    let mut rounds = BTreeMap::<_, Vec<&Pass>>::new();
    for run in series.runs() {
        for pass in all.get(&(run, dataset.input.as_str())).into_iter().flatten() {
            if pass.solver == series.solver && pass.puzzles > 0 && pass.threads > 0 {
                rounds.entry((pass.threads, run, pass.repeat)).or_default().push(pass);
            }
        }
    }
    let mut by_threads = ByThreads::new();
    for ((threads, ..), shards) in rounds {
        by_threads.entry(threads).or_default().push(as_one_pass(&shards));
    }
    by_threads
}

/// Joins the shards' passes of one round.
/// A shard of easy puzzles cycles through them more often, so plain sums would favour it. Each
/// shard's time per puzzle is weighted by the puzzles that it stands for.
fn as_one_pass(shards: &[&Pass]) -> Total {
    let weighted = |pass: &&Pass| {
        let weight = pass.originals.max(1) as f64;
        Terms::new(weight * pass.elapsed_ns as f64 / pass.puzzles as f64, weight)
    };
    let attempts = shards.iter().map(|pass| pass.puzzles).sum();
    let terms: Vec<_> = shards.iter().map(weighted).collect();
    Total {
        attempts,
        unfinished: shards.iter().map(|pass| pass.failures).sum(),
        time_ns: attempts as f64 * terms.iter().sum::<Terms>().ratio(),
        ..Total::default()
    }
}

/// The wall times of the `solve` runs that solved nothing but this dataset.
fn whole_runs(series: &Series, dataset: &Dataset, runs: &[StoredRun]) -> ByThreads {
    let mut by_threads = ByThreads::new();
    for round in &series.rounds {
        let run = &runs[round.run];
        let rows = round.total.attempts + dataset.malformed_in(round.run);
        if let Some((threads, elapsed_ns)) = wall_clock(run).filter(|_| rows_read(run) == rows) {
            let total = Total { time_ns: elapsed_ns as f64, ..round.total };
            by_threads.entry(threads).or_default().push(total);
        }
    }
    by_threads
}
