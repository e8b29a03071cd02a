//! Everything kept about one input.

use std::collections::BTreeMap;

use ninefold_results::StoredRow;

use super::series::Series;

/// One input, with every solver's results on it.
#[derive(Default)]
pub(crate) struct Dataset {
    /// Its name in the result files.
    pub(crate) input: String,
    /// That name, and a run's number if another input had the name first.
    pub(crate) name: String,
    pub(crate) hash: Option<String>,
    pub(super) records: Option<u64>,
    pub(crate) series: Vec<Series>,
    /// By run.
    pub(super) malformed: BTreeMap<usize, Malformed>,
}

/// The records of a dataset that one run could not read.
pub(crate) struct Malformed {
    solver: String,
    pub(crate) count: u64,
    pub(crate) first_line: u64,
    pub(crate) first_cause: String,
}

impl Dataset {
    /// Whether it is known to be another file than the one with this hash.
    pub(crate) fn differs_from(&self, hash: &Option<String>) -> bool {
        self.hash.is_some() && hash.is_some() && self.hash != *hash
    }

    pub(super) fn add_malformed(&mut self, run: usize, line: u64, row: &StoredRow) {
        let new = || Malformed {
            solver: row.solver(),
            count: 0,
            first_line: line,
            first_cause: row.error().to_string(),
        };
        let known = self.malformed.entry(run).or_insert_with(new);
        // A record has a row for each solver, and counts once.
        if known.solver == row.solver() {
            known.count += 1;
            // A later shard may hold an earlier line.
            if line < known.first_line {
                (known.first_line, known.first_cause) = (line, row.error().to_string());
            }
        }
    }

    pub(crate) fn malformed_in(&self, run: usize) -> u64 {
        self.malformed.get(&run).map_or(0, |malformed| malformed.count)
    }

    /// The records that are not malformed, if a manifest counts them.
    pub(crate) fn puzzles(&self) -> Option<u64> {
        let malformed = self.most_malformed().map_or(0, |malformed| malformed.count);
        Some(self.records?.saturating_sub(malformed))
    }

    /// The malformed records of the run that read most. The other runs met some of the same.
    pub(crate) fn most_malformed(&self) -> Option<&Malformed> {
        self.malformed.values().max_by_key(|malformed| malformed.count)
    }
}
