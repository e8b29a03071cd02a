//! Simple colouring. Where a unit has two places for a digit, exactly one of them holds it. Such
//! pairs link up into chains. Colour a chain's cells alternately, and the digit stands in all the
//! cells of one colour and in none of the other.

use crate::{
    Cell,
    cells::Cells,
    solvers::logic::{
        Technique::SimpleColouring,
        board::Board,
        moves::{Elimination, Pattern},
    },
    unit::Kind,
};

pub(super) fn find(board: &Board) -> Option<Elimination> {
    for digit in 1..10 {
        let places = board.places(digit);
        let mut uncoloured = places;
        while let Some(start) = uncoloured.first() {
            let [a, b] = colour_chain(start, places);
            let found = wrap(digit, [a, b])
                .or_else(|| wrap(digit, [b, a]))
                .or_else(|| trap(digit, [a, b], places));
            if found.is_some() {
                return found;
            }
            uncoloured = uncoloured - a - b;
        }
    }
    None
}

/// The two colours of the chain through `start`.
fn colour_chain(start: Cell, places: Cells) -> [Cells; 2] {
    let mut newest = Cells::only(start);
    let (mut this, mut other) = (newest, Cells::NONE);
    while !newest.is_empty() {
        let linked = newest.iter().fold(Cells::NONE, |all, cell| all | pairs_with(cell, places));
        newest = linked - this - other;
        (this, other) = (other | newest, this);
    }
    [this, other]
}

/// The places in those units of `cell` that have exactly two.
fn pairs_with(cell: Cell, places: Cells) -> Cells {
    let in_units = Kind::ALL.into_iter().map(|kind| places & Cells::of(kind.around(cell)));
    in_units.filter(|in_unit| in_unit.is_pair()).fold(Cells::NONE, |all, pair| all | pair)
}

/// If two cells of one colour see each other, the digit leaves that whole colour.
fn wrap(digit: u8, colours: [Cells; 2]) -> Option<Elimination> {
    let rival = |cell| Some([cell, (colours[0] & Cells::peers(cell)).first()?]);
    let rivals = colours[0].iter().find_map(rival)?;
    Elimination::of(digit, colours[0], SimpleColouring, Pattern::ColourWrap { colours, rivals })
}

/// The digit leaves any cell that sees both colours.
fn trap(digit: u8, colours: [Cells; 2], places: Cells) -> Option<Elimination> {
    let victims = places & colours[0].seen() & colours[1].seen();
    Elimination::of(digit, victims, SimpleColouring, Pattern::ColourTrap { colours })
}
