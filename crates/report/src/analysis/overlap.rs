//! The grids that two solvers both attempted, and their guesses on those.

use std::collections::BTreeMap;

use super::verdict::Verdict;
use crate::{
    stats::{Bound, Estimate, FEW_PUZZLES, Spread, Terms},
    study::{Observation, Round, Series, Total},
};

pub(crate) struct Overlap {
    /// The second solver's guesses over the first's, with its verdict, if both made any and both
    /// count them in the same way.
    pub(crate) guesses: Option<(Estimate, Verdict)>,
    /// The shared rows of the longest round, and of all rounds.
    pub(crate) puzzles: u64,
    pub(crate) attempts: u64,
    /// Whether `puzzles` are only a sample of those that the two share.
    pub(crate) is_sampled: bool,
    pub(crate) rounds: usize,
}

impl Overlap {
    pub(super) fn of(ours: &Series, theirs: &Series) -> Self {
        let mut by_puzzle = BTreeMap::<u64, [Total; 2]>::new();
        let mut by_round = Vec::new();
        let rounds = paired_rounds(ours, theirs);
        let are_alike = rounds.iter().all(|(our, their)| our.fingerprint == their.fingerprint);
        for &(our_round, their_round) in &rounds {
            let mut totals = [Total::default(); 2];
            for (our, their) in shared_in((ours, our_round), (theirs, their_round)) {
                for sums in [&mut totals, by_puzzle.entry(our.key).or_default()] {
                    sums[0] += our.into();
                    sums[1] += their.into();
                }
            }
            // Exact sums also hold the rare slow puzzle that a sample misses.
            by_round.push(if are_alike { [our_round.total, their_round.total] } else { totals });
        }
        by_round.retain(|[ours, _]| ours.attempts > 0);
        let puzzles = by_round.iter().map(|[ours, _]| ours.attempts).max().unwrap_or(0);
        let is_cut_short = |side: usize| by_round.iter().any(|round| round[side].unfinished > 0);
        let has_guesses = |side: usize| by_round.iter().any(|round| round[side].guesses > 0.0);
        let ratio = || {
            let terms = |[ours, theirs]: &[Total; 2]| Terms::new(theirs.guesses, ours.guesses);
            let value = Vec::from_iter(by_round.iter().map(terms)).iter().sum::<Terms>().ratio();
            // Guesses do not depend on the machine's noise, so rounds add no variance.
            let spread = Spread::between(&Vec::from_iter(by_puzzle.values().map(terms)));
            Estimate::new(value, Bound::of_ratio(is_cut_short(1), is_cut_short(0)), &[spread])
        };
        let judged = |ratio: Estimate| match ratio.bound {
            // If the time-out stops both, the quicker solver has had time for more guesses.
            Bound::Capped if ours.ran_out_of_time || theirs.ran_out_of_time => {
                (ratio, Verdict::Inconclusive)
            }
            _ => (ratio, Verdict::of(&ratio, puzzles >= FEW_PUZZLES)),
        };
        let are_comparable = has_guesses(0) && has_guesses(1) && ours.counts_like(theirs);
        Self {
            guesses: are_comparable.then(|| judged(ratio())),
            puzzles,
            attempts: by_round.iter().map(|[ours, _]| ours.attempts).sum(),
            is_sampled: !are_alike && !ours.is_sampled_whole() && !theirs.is_sampled_whole(),
            rounds: by_round.len(),
        }
    }
}

/// A uniform sample of the rows in which both solvers met the same grid.
pub(crate) fn shared<'a>(
    ours: &'a Series,
    theirs: &'a Series,
) -> impl Iterator<Item = (&'a Observation, &'a Observation)> {
    let rounds = paired_rounds(ours, theirs).into_iter();
    rounds.flat_map(move |(our, their)| shared_in((ours, our), (theirs, their)))
}

fn shared_in<'a>(
    (ours, our_round): (&'a Series, &'a Round),
    (theirs, their_round): (&'a Series, &'a Round),
) -> impl Iterator<Item = (&'a Observation, &'a Observation)> {
    let mut partners = their_round.sample.iter().peekable();
    let picked = our_round
        .sample
        .iter()
        .filter(move |row| ours.is_in_sample(row) || theirs.is_in_sample(row));
    picked.filter_map(move |row| {
        while partners.next_if(|partner| partner.identity() < row.identity()).is_some() {}
        Some((row, partners.next_if(|partner| partner.identity() == row.identity())?))
    })
}

/// Rounds pair within a run that had both solvers. Failing that, one solver's first run pairs
/// with the other's first, and so on.
fn paired_rounds<'a>(ours: &'a Series, theirs: &'a Series) -> Vec<(&'a Round, &'a Round)> {
    let (our_runs, their_runs) = (ours.runs(), theirs.runs());
    let common = our_runs.iter().filter(|run| their_runs.contains(run));
    let mut runs: BTreeMap<_, _> = common.map(|&run| (run, run)).collect();
    if runs.is_empty() {
        runs.extend(our_runs.into_iter().zip(their_runs));
    }
    let partner = |round: &Round| {
        let wanted = (*runs.get(&round.run)?, round.repeat);
        let place = theirs.rounds.binary_search_by_key(&wanted, |it| (it.run, it.repeat)).ok()?;
        Some(&theirs.rounds[place])
    };
    ours.rounds.iter().filter_map(|round| Some((round, partner(round)?))).collect()
}
