//! Simple colouring. Where a house has two places for a digit, exactly one of them holds it. Such
//! pairs link up into chains. Colour a chain's cells alternately, and the digit stands in all the
//! cells of one colour and in none of the other.

use super::{
    elimination::{Elimination, Pattern},
    marks::{Marks, keep},
};
use crate::{mask::Mask, solvers::geometry::Geometry};

pub(super) fn find<G: Geometry>(marks: &Marks<G>) -> Option<Elimination> {
    let (mut houses, mut links, mut chain) = (Vec::new(), Vec::new(), Vec::new());
    let (open, mut places) = (marks.cells_where(|candidates| !candidates.is_empty()), Vec::new());
    for digit in marks.digits() {
        houses.clear();
        houses.extend(0..marks.puzzle.house_count());
        keep(&mut houses, |house| marks.positions(house, digit).len() == 2);
        for &house in &houses {
            let mut places = marks.places(house, digit);
            links.push([places.next()?, places.next()?]);
        }
        places.clone_from(&open);
        keep(&mut places, |cell| marks.candidates(cell).contains(digit));
        while let Some(start) = links.iter().map(|link| link[0]).min() {
            take_chain(start, &mut links, &mut chain);
            if let found @ Some(_) = conclude(marks.puzzle, digit, &places, &chain) {
                return found;
            }
        }
    }
    None
}

/// Moves the chain through `start` out of `links`, and lists its cells with their colours, 0 or 1,
/// nearest first.
fn take_chain(start: usize, links: &mut Vec<[usize; 2]>, chain: &mut Vec<(usize, usize)>) {
    chain.clear();
    chain.push((start, 0));
    let mut done = 0;
    while let Some(&(cell, colour)) = chain.get(done) {
        for [a, b] in links.extract_if(.., |link| link.contains(&cell)) {
            let other = if a == cell { b } else { a };
            if chain.iter().all(|&(known, _)| known != other) {
                chain.push((other, 1 - colour));
            }
        }
        done += 1;
    }
}

/// If two cells of one colour see each other, the digit leaves that whole colour. Otherwise it leaves
/// any cell that sees both colours.
fn conclude(
    puzzle: &impl Geometry,
    digit: u8,
    places: &[usize],
    chain: &[(usize, usize)],
) -> Option<Elimination> {
    // The result has a bit for each colour that the cell sees.
    let colours_seen = |cell: usize| {
        chain.iter().fold(0, |seen, &(it, colour)| seen | u8::from(puzzle.sees(cell, it)) << colour)
    };
    let victims = Vec::from_iter(places.iter().copied().filter(|&cell| colours_seen(cell) == 0b11));
    if victims.is_empty() {
        return None;
    }
    // Every cell of the chain sees the other colour, so one that sees its own is among the victims.
    let cells = |colour| chain.iter().filter(move |it| it.1 == colour).map(|it| it.0);
    let colours = |first: usize| [first, 1 - first].map(|colour| cells(colour).collect());
    let farthest = chain.last()?.1;
    for colour in [1 - farthest, farthest] {
        let pairs = cells(colour).flat_map(|a| cells(colour).map(move |b| [a, b]));
        if let rivals @ Some(_) = pairs.filter(|&[a, b]| puzzle.sees(a, b)).min() {
            let because = Pattern::Colours { colours: colours(colour), rivals };
            return Elimination::of(digit, cells(colour), because);
        }
    }
    Elimination::of(
        digit,
        victims,
        Pattern::Colours { colours: colours(1 - farthest), rivals: None },
    )
}
