//! X-wing, swordfish and jellyfish. If a digit's places in two, three or four rows (the base) lie
//! in as many columns (the cover), those rows supply the digit to all of those columns, and it
//! leaves the rest of them. Rows and columns may swap parts.

use super::pigeonhole::{self, members};
use crate::{
    cells::Cells,
    solvers::logic::{
        Technique,
        board::Board,
        moves::{Elimination, Pattern},
    },
    unit::Kind,
};

pub(super) fn find(board: &Board, size: usize, technique: Technique) -> Option<Elimination> {
    (1..10).find_map(|digit| {
        let places = board.places(digit);
        let by_row = places.by_row();
        let by_column = pigeonhole::transposed(&by_row);
        let views = [(by_row, Kind::Row, Kind::Column), (by_column, Kind::Column, Kind::Row)];
        views.into_iter().find_map(|(options, base, cover)| {
            let group = pigeonhole::find(&options, size)?;
            let in_base = places & lines(base, group.pigeons);
            let victims = (places & lines(cover, group.holes)) - in_base;
            let because = Pattern::Fish { base, cover, places: in_base };
            Elimination::of(digit, victims, technique, because)
        })
    })
}

fn lines(kind: Kind, numbers: u16) -> Cells {
    members(numbers).fold(Cells::NONE, |cells, number| cells | Cells::of(kind.unit(number)))
}
