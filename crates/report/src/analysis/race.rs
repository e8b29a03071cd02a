//! The solvers on one dataset, and their ranks.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    ops::Range,
};

use ninefold_results::StoredRun;

use super::{
    entry::Entry,
    speedup::{Speedup, judge},
    throughput::{Passes, Throughput},
    verdict::Verdict,
};
use crate::{runs::was_busy, study::Dataset};

/// The solvers on one dataset.
pub(crate) struct Race {
    /// The dataset's name in the report.
    pub(crate) dataset: String,
    /// Its name in the result files.
    pub(crate) input: String,
    /// The records of the input that are puzzles, if a manifest counts them.
    pub(crate) puzzles_in_file: Option<u64>,
    /// Best first; last come those that finished nothing or have a fault. Never empty.
    pub(crate) entries: Vec<Entry>,
    /// The places of the ranked entries, in two lists that are ranked separately. The second has the
    /// programs if their start-up hides how they compare with the others, and is empty otherwise.
    pub(crate) lists: [Range<usize>; 2],
    /// By the places of the two entries, the earlier one first. Entries with a fault are left out.
    pub(crate) speedups: BTreeMap<(usize, usize), Speedup>,
}

impl Race {
    pub(super) fn new(mut dataset: Dataset, runs: &[StoredRun], passes: &Passes) -> Self {
        let entries = mem::take(&mut dataset.series).into_iter().map(|series| Entry {
            throughput: Throughput::of(&series, &dataset, runs, passes),
            was_busy: series.runs().iter().any(|&run| was_busy(&runs[run])),
            is_demoted: false,
            series,
        });
        let mut entries = Vec::from_iter(entries);
        entries.sort_by(|a, b| b.rate().estimate.value.total_cmp(&a.rate().estimate.value));
        let (ranked, unranked): (Vec<_>, Vec<_>) = entries.into_iter().partition(Entry::is_ranked);
        let are_programs_apart = startup_hides_a_comparison(&ranked);
        let (programs, others): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|entry| are_programs_apart && entry.is_program());
        let lists = [0..others.len(), others.len()..others.len() + programs.len()];
        let entries = [in_order(others), in_order(programs), unranked];
        let entries = Vec::from_iter(entries.into_iter().flatten());

        let pairs = (0..entries.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let pairs =
            pairs.filter(|&(a, b)| [a, b].iter().all(|&it| entries[it].series.fault.is_none()));
        Self {
            speedups: pairs.map(|(a, b)| ((a, b), Speedup::of(&entries[a], &entries[b]))).collect(),
            puzzles_in_file: dataset.puzzles(),
            dataset: dataset.name,
            input: dataset.input,
            entries,
            lists,
        }
    }

    /// The entries that finished something and have no fault.
    pub(crate) fn ranked(&self) -> &[Entry] {
        &self.entries[..self.lists[1].end]
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name() == name)
    }

    /// The place of the first entry that has the same rank as this one. An entry shares the rank
    /// before it unless it is behind any holder of that rank, so a solver never ranks with one that
    /// beat it.
    pub(crate) fn first_of_rank(&self, place: usize) -> usize {
        let start = self.lists.iter().find(|list| list.contains(&place)).map_or(0, |it| it.start);
        (start + 1..=place).fold(start, |first, next| {
            if (first..next).any(|it| self.is_ahead(it, next)) { next } else { first }
        })
    }

    pub(crate) fn is_ahead(&self, first: usize, second: usize) -> bool {
        self.speedups.get(&(first, second)).is_some_and(|speedup| speedup.is_ahead)
    }

    /// Each pair of entries without a fault, and the first one's speed-up over the second.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&Entry, &Entry, &Speedup)> {
        self.speedups.iter().map(|(&(a, b), speedup)| (&self.entries[a], &self.entries[b], speedup))
    }

    /// The puzzles of the solver that reached most.
    pub(crate) fn most_puzzles(&self) -> u64 {
        self.entries.iter().map(|entry| entry.series.puzzles()).max().unwrap_or(0)
    }

    /// Whether all solvers met the same puzzles, apart from any with a fault.
    pub(crate) fn is_even(&self) -> bool {
        let trusted = self.entries.iter().filter(|entry| entry.series.fault.is_none());
        BTreeSet::from_iter(trusted.map(|entry| entry.series.records())).len() <= 1
    }

    /// The entries of rank 1 in the first list.
    pub(crate) fn leaders(&self) -> &[Entry] {
        let count = self.lists[0].clone().take_while(|&it| self.first_of_rank(it) == 0).count();
        &self.entries[..count]
    }
}

fn startup_hides_a_comparison(entries: &[Entry]) -> bool {
    let (programs, others): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.is_program());
    programs.iter().any(|program| others.iter().any(|it| judge(it, program).1 == Verdict::Hidden))
}

/// Fastest first, except that no entry stands above one that finished clearly more.
fn in_order(mut fastest_first: Vec<Entry>) -> Vec<Entry> {
    let mut ordered = Vec::new();
    while let Some(next) = fastest_first
        .iter()
        .position(|entry| !fastest_first.iter().any(|it| it.finishes_clearly_more_than(entry)))
    {
        fastest_first[..next].iter_mut().for_each(|passed| passed.is_demoted = true);
        ordered.push(fastest_first.remove(next));
    }
    ordered
}
