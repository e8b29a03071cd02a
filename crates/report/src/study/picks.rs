//! Which puzzles the last reading keeps: those that any series of their dataset picked.

use super::{
    dataset::Dataset,
    sample::{MOST_PUZZLES, upper_half},
};

const MOST_OBSERVATIONS: u64 = 2_000_000;

/// The sorted upper halves of the keys whose rows are to be kept.
pub(super) struct Picks(Vec<u32>);

impl Picks {
    pub(super) fn contains(&self, key: u64) -> bool {
        // In a large file, the first test turns nearly every key away.
        Some(&upper_half(key)) <= self.0.last() && self.0.binary_search(&upper_half(key)).is_ok()
    }
}

/// The picks of each dataset.
pub(super) fn choose(datasets: &mut [Dataset]) -> Vec<Picks> {
    let mut count = MOST_PUZZLES;
    loop {
        let picks: Vec<_> = datasets.iter_mut().map(|dataset| pick(dataset, count)).collect();
        let rows = datasets.iter().zip(&picks).flat_map(|(dataset, picks)| {
            let rounds = dataset.series.iter().flat_map(|series| &series.rounds);
            rounds.map(|round| round.rows.min(picks.0.len() as u64))
        });
        if rows.sum::<u64>() <= MOST_OBSERVATIONS || count < 20 {
            return picks;
        }
        count /= 2;
    }
}

fn pick(dataset: &mut Dataset, count: usize) -> Picks {
    let mut picks = Vec::new();
    for series in &mut dataset.series {
        picks.extend(series.picker.keep(count));
    }
    picks.sort_unstable();
    picks.dedup();
    picks.shrink_to_fit();
    Picks(picks)
}
