//! Finds rows that stand twice in the results of `solve`, where a solver has one for each record.

use std::collections::HashMap;

use ninefold_results::Attempt;
use xxhash_rust::xxh3::xxh3_64;

/// The index of a dataset, and the number of a round.
type DatasetRound = (usize, u64);

#[derive(Default)]
pub(super) struct DuplicateCounter {
    /// For each block of 64 lines, a bit for each line that has a row.
    lines: HashMap<(DatasetRound, u64), u64>,
    /// The latest entry of `lines`, which spares 63 of 64 rows a look-up.
    current: ((DatasetRound, u64), u64),
    /// The position of the previous row, and its puzzle's hash.
    last: Option<((DatasetRound, u64), u64)>,
    /// The rows that repeat the line of a row further up.
    apart: u64,
    /// The rows that repeat the line of the row just above.
    together: u64,
    /// Records may share a line, as in a JSON document. Their rows then stand together.
    has_shared_lines: bool,
}

impl DuplicateCounter {
    pub(super) fn add(&mut self, dataset: usize, attempt: &Attempt<'_>) {
        let own = xxh3_64(attempt.puzzle);
        let position @ (round, line) = ((dataset, attempt.repeat), attempt.line);
        if let Some((above, puzzle)) = self.last.replace((position, own))
            && above == position
        {
            self.together += 1;
            self.has_shared_lines |= puzzle != own || line == 1;
        } else {
            let block = (round, line / 64);
            if self.current.0 != block {
                self.lines.insert(self.current.0, self.current.1);
                self.current = (block, self.lines.get(&block).copied().unwrap_or(0));
            }
            let (bits, bit) = (&mut self.current.1, 1 << (line % 64));
            self.apart += u64::from(*bits & bit != 0);
            *bits |= bit;
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.apart + if self.has_shared_lines { 0 } else { self.together }
    }
}
