//! Finds rows that stand twice in the results of `solve`, where a solver has one for each record.

use std::collections::HashMap;

use ninefold_results::Attempt;
use xxhash_rust::xxh3::xxh3_64;

/// A dataset and a round.
type Pass = (usize, u64);

#[derive(Default)]
pub(super) struct Doubles {
    /// By pass and by each 64 lines, a bit for each line that has a row.
    lines: HashMap<(Pass, u64), u64>,
    /// The entry in hand, which spares 63 of 64 rows a look-up.
    open: ((Pass, u64), u64),
    last: Option<((Pass, u64), u64)>,
    /// The rows whose line has an earlier row: further up, and just above.
    apart: u64,
    together: u64,
    /// Records may share a line, as in a JSON document. Their rows then stand together.
    has_shared_lines: bool,
}

impl Doubles {
    pub(super) fn note(&mut self, dataset: usize, attempt: &Attempt<'_>) {
        let own = xxh3_64(attempt.puzzle);
        let place @ (pass, line) = ((dataset, attempt.repeat), attempt.line);
        if let Some((above, puzzle)) = self.last.replace((place, own))
            && above == place
        {
            self.together += 1;
            self.has_shared_lines |= puzzle != own || line == 1;
        } else {
            let block = (pass, line / 64);
            if self.open.0 != block {
                self.lines.insert(self.open.0, self.open.1);
                self.open = (block, self.lines.get(&block).copied().unwrap_or(0));
            }
            let (bits, bit) = (&mut self.open.1, 1 << (line % 64));
            self.apart += u64::from(*bits & bit != 0);
            *bits |= bit;
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.apart + if self.has_shared_lines { 0 } else { self.together }
    }
}
