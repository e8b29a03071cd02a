//! Everything kept about one input.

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
    pub(super) malformed: Vec<Malformed>,
}

/// The records of a dataset that one run could not read.
pub(crate) struct Malformed {
    run: usize,
    solver: String,
    pub(crate) count: u64,
    pub(crate) first_line: u64,
    pub(crate) first_cause: String,
}

impl Dataset {
    /// An input with no hash may be the same as any.
    pub(crate) fn differs_from(&self, hash: &Option<String>) -> bool {
        self.hash.is_some() && hash.is_some() && self.hash != *hash
    }

    pub(super) fn add_malformed(&mut self, run: usize, line: u64, row: &StoredRow) {
        match self.malformed.last_mut().filter(|malformed| malformed.run == run) {
            // A record has a row for each solver, and counts once.
            Some(malformed) if malformed.solver != row.solver() => {}
            Some(malformed) => {
                malformed.count += 1;
                // A later shard may hold an earlier line.
                if line < malformed.first_line {
                    (malformed.first_line, malformed.first_cause) = (line, row.error());
                }
            }
            None => {
                let (solver, first_cause) = (row.solver(), row.error());
                let first = Malformed { run, solver, count: 1, first_line: line, first_cause };
                self.malformed.push(first);
            }
        }
    }

    pub(crate) fn malformed_in(&self, run: usize) -> u64 {
        self.malformed.iter().find(|it| it.run == run).map_or(0, |malformed| malformed.count)
    }

    /// The records that are not malformed, if a manifest counts them.
    pub(crate) fn puzzles(&self) -> Option<u64> {
        let malformed = self.most_malformed().map_or(0, |malformed| malformed.count);
        Some(self.records?.saturating_sub(malformed))
    }

    /// Each run meets the same bad records, so the one that met most speaks for all.
    pub(crate) fn most_malformed(&self) -> Option<&Malformed> {
        self.malformed.iter().max_by_key(|malformed| malformed.count)
    }
}
