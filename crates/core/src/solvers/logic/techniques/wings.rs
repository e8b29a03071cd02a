//! XY-wing and XYZ-wing. A pivot sees two pincers, whose candidates are xz and yz. If the pivot is
//! x, the first pincer is z; if it is y, the second is.

use crate::{
    Cell,
    solvers::logic::{
        Technique,
        board::Board,
        cells::Cells,
        moves::{Elimination, Pattern},
    },
};

/// The pivot has candidates xy, so z leaves every cell that sees both pincers.
pub(super) fn xy(board: &Board) -> Option<Elimination> {
    let pairs = board.cells_with(2);
    pairs.iter().find_map(|pivot| wing(board, pivot, pairs, Technique::XyWing))
}

/// The pivot has candidates xyz, so z leaves every cell that sees both pincers and the pivot.
pub(super) fn xyz(board: &Board) -> Option<Elimination> {
    let pairs = board.cells_with(2);
    board.cells_with(3).iter().find_map(|pivot| wing(board, pivot, pairs, Technique::XyzWing))
}

fn wing(board: &Board, pivot: Cell, pairs: Cells, technique: Technique) -> Option<Elimination> {
    let in_pivot = board.candidates(pivot);
    let mut pincers = pairs & Cells::peers(pivot);
    while let Some(first) = pincers.first() {
        pincers = pincers - Cells::only(first);
        let xz = board.candidates(first);
        for second in pincers.iter() {
            let yz = board.candidates(second);
            let z = xz & yz;
            if z.len() != 1 || (in_pivot | z) != (xz | yz) {
                continue;
            }
            let digit = z.lowest();
            let mut victims = board.places(digit) & Cells::peers(first) & Cells::peers(second);
            if in_pivot.contains(digit) {
                victims = victims & Cells::peers(pivot);
            }
            let because = Pattern::Wing { pivot, pincers: [first, second] };
            if let Some(found) = Elimination::of(digit, victims, technique, because) {
                return Some(found);
            }
        }
    }
    None
}
