//! Locked candidates. If a digit's places in one unit all lie in a second, it stands where the two
//! cross, and so nowhere else in the second. From a box to a line this is called pointing; from
//! a line to a box, claiming.

use crate::{
    cells::Cells,
    solvers::logic::{
        Technique,
        board::Board,
        moves::{Elimination, Pattern},
    },
    unit::Kind,
};

const CROSSINGS: [(Kind, Kind); 4] = [
    (Kind::Box, Kind::Row),
    (Kind::Box, Kind::Column),
    (Kind::Row, Kind::Box),
    (Kind::Column, Kind::Box),
];

pub(super) fn find(board: &Board) -> Option<Elimination> {
    CROSSINGS.into_iter().find_map(|(from, to)| {
        (1..10).find_map(|digit| locked(digit, board.places(digit), from, to))
    })
}

fn locked(digit: u8, places: Cells, from: Kind, to: Kind) -> Option<Elimination> {
    from.units().find_map(|source| {
        let in_source = places & Cells::of(source);
        let target = to.around(in_source.first()?);
        if !(in_source - Cells::of(target)).is_empty() {
            return None;
        }
        let victims = (places & Cells::of(target)) - in_source;
        let because = Pattern::Locked { source, target };
        Elimination::of(digit, victims, Technique::LockedCandidates, because)
    })
}
