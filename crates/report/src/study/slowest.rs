//! Finds the puzzles that were slow in every round, since one slow time may be a pause of the machine.
//!
//! The first scan takes the slowest of a series' first round as candidates, and finds the
//! least time of each. The last scan fetches the rows of the slowest.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use ninefold_results::{Attempt, StoredRow};

use super::example::ExampleRow;

const CANDIDATES: usize = 1000;
const KEPT: usize = 6;

#[derive(Default)]
pub(crate) struct Slowest {
    /// By the puzzles' keys.
    candidates: BTreeMap<u64, Candidate>,
    /// The greatest time among the candidates that were dropped.
    floor: Option<u64>,
    /// Slowest first.
    chosen: Vec<(u64, Candidate, Option<ExampleRow>)>,
}

#[derive(Clone, Copy)]
struct Candidate {
    least_ns: u64,
    is_repeated: bool,
}

impl Slowest {
    pub(super) fn offer(&mut self, key: u64, time_ns: u64, is_first_round: bool) {
        if !is_first_round {
            if let Some(known) = self.candidates.get_mut(&key) {
                *known = Candidate { least_ns: known.least_ns.min(time_ns), is_repeated: true };
            }
        } else if Some(time_ns) > self.floor {
            self.candidates.insert(key, Candidate { least_ns: time_ns, is_repeated: false });
            if self.candidates.len() > 2 * CANDIDATES {
                let mut all = self.take_candidates();
                self.floor = Some(all[CANDIDATES].1.least_ns);
                all.truncate(CANDIDATES);
                self.candidates.extend(all);
            }
        }
    }

    /// Slowest first.
    fn take_candidates(&mut self) -> Vec<(u64, Candidate)> {
        let mut all = Vec::from_iter(std::mem::take(&mut self.candidates));
        all.sort_by_key(|(_, candidate)| Reverse(candidate.least_ns));
        all
    }

    /// Picks the slowest candidates. A puzzle that only one round reached comes last, since
    /// nothing confirms its time.
    pub(super) fn choose(&mut self) {
        let mut all = self.take_candidates();
        all.sort_by_key(|(_, candidate)| !candidate.is_repeated);
        self.chosen =
            all.iter().take(KEPT).map(|&(key, candidate)| (key, candidate, None)).collect();
    }

    pub(super) fn fetch(&mut self, key: u64, row: &StoredRow, attempt: &Attempt) {
        for (wanted, candidate, example) in &mut self.chosen {
            if (*wanted, candidate.least_ns) == (key, attempt.time_ns) {
                example.get_or_insert_with(|| ExampleRow::new(row, attempt, false));
            }
        }
    }

    /// Each puzzle's quickest row, slowest first.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &ExampleRow> {
        let rows = self.chosen.iter().filter_map(|(.., row)| row.as_ref());
        // A file may hold a puzzle twice.
        rows.unique_by(|row| &row.puzzle)
    }
}
