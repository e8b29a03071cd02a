//! Variable ordering: which cell to fill next. A tie goes to the first in the board's order.

use super::{board::Assignment, switches::CellRule};
use crate::{Random, mask::Mask, solvers::geometry::Geometry};

impl CellRule {
    /// `None` if the board is full.
    pub(super) fn choose<G: Geometry>(
        self,
        board: &Assignment<G>,
        random: &mut Random,
    ) -> Option<G::Place> {
        let candidates = |place| board.grid.candidates(place).len();
        let minus_degree = |place| -(board.empty_peers(place).count() as i64);
        let mut cells = board.empty_cells();
        match self {
            Self::First => cells.next(),
            Self::Mrv => tightest(board),
            Self::Degree => cells.min_by_key(|&place| minus_degree(place)),
            Self::MrvThenDegree => {
                let fewest = candidates(tightest(board)?);
                let tied = cells.filter(|&place| candidates(place) == fewest);
                tied.min_by_key(|&place| minus_degree(place))
            }
            Self::Wdeg => {
                let ratio =
                    |place| candidates(place) as f64 / board.weighted_degree(place).max(1) as f64;
                let rated = cells.map(|place| (ratio(place), place));
                rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
            }
            Self::Random => cells.nth(random.below(board.order.len() - board.depth())),
        }
    }

    /// The cell that it chooses, as an explanation names it.
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::First => "the next empty cell",
            Self::Mrv => "a cell with the fewest candidates",
            Self::Degree => "a cell that sees the most empty cells",
            Self::MrvThenDegree => {
                "a cell with the fewest candidates, and then the most empty peers"
            }
            Self::Wdeg => "a cell with the fewest candidates for the weight of its units",
            Self::Random => "a random cell",
        }
    }
}

fn tightest<G: Geometry>(board: &Assignment<G>) -> Option<G::Place> {
    let (mut best, mut fewest) = (None, usize::MAX);
    for place in board.empty_cells() {
        let count = board.grid.candidates(place).len();
        if count <= 1 {
            // It opens no branch, so no later cell can be a better choice.
            return Some(place);
        }
        if count < fewest {
            (best, fewest) = (Some(place), count);
        }
    }
    best
}
