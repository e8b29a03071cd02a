//! XY-wing and XYZ-wing. A pivot sees two pincers, whose candidates are xz and yz. If the pivot is
//! x, the first pincer is z; if it is y, the second is.

use crate::{
    Cell,
    cells::Cells,
    solvers::logic::{
        Technique,
        board::{Board, Marks},
        moves::{Elimination, Pattern},
    },
};

/// The pivot has candidates xy, so z leaves every cell that sees both pincers.
pub(super) fn xy(board: &Board, marks: &Marks) -> Option<Elimination> {
    find(board, marks, board.cells_with(2), Technique::XyWing)
}

/// The pivot has candidates xyz, so z leaves every cell that sees both pincers and the pivot.
pub(super) fn xyz(board: &Board, marks: &Marks) -> Option<Elimination> {
    find(board, marks, board.cells_with(3), Technique::XyzWing)
}

fn find(board: &Board, marks: &Marks, pivots: Cells, technique: Technique) -> Option<Elimination> {
    let pairs = board.cells_with(2);
    let wing = |pivot: Cell, first: Cell, second: Cell| {
        let [in_pivot, xz, yz] = [pivot, first, second].map(|cell| marks[cell.index()]);
        let z = xz & yz;
        if (in_pivot | z) != (xz | yz) || z.len() != 1 {
            return None;
        }
        let digit = z.lowest();
        let mut victims = board.places(digit) & Cells::peers(first) & Cells::peers(second);
        if in_pivot.contains(digit) {
            victims = victims & Cells::peers(pivot);
        }
        let because = Pattern::Wing { pivot, pincers: [first, second] };
        Elimination::of(digit, victims, technique, because)
    };
    pivots.iter().find_map(|pivot| {
        let mut pincers = pairs & Cells::peers(pivot);
        pincers.iter().find_map(|first| {
            pincers = pincers - Cells::only(first);
            pincers.iter().find_map(|second| wing(pivot, first, second))
        })
    })
}
