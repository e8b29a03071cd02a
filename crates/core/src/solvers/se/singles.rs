//! Singles, and the *direct* steps, in which a pattern uncovers a hidden single. A direct step places
//! that digit, and keeps none of the pattern's eliminations.

use std::ops::Range;

use super::{
    board::{BOXES, Board, ROWS, UNITS, Unit, cells_at, every_house, members, unit_of, units_of},
    find::{Find, Reason},
    locked::{self, Direction},
};
use crate::solvers::techniques::{
    Elimination, Pattern,
    pigeonhole::{self, Wanted},
};

/// The first of these units that has one option.
fn single_in(board: &Board, units: Range<Unit>) -> Option<Find> {
    let options = &board.units()[units.clone()];
    // Without an early exit the compiler tests many at once, and mostly there is none.
    let is_single = |&it: &u16| (it ^ it.wrapping_sub(1)) > it.wrapping_sub(1);
    options.iter().fold(false, |any, it| any | is_single(it)).then_some(())?;
    let unit = units.start + options.iter().position(is_single)?;
    Some(Find::placing(board.members(unit).next()?, Reason::Single(unit)))
}

pub(super) fn last_cell(board: &Board) -> Option<Find> {
    let empty_cells = |house: usize| board.positions_in(house).iter().fold(0, |all, it| all | it);
    let first = unit_of(every_house().find(|&it| empty_cells(it).is_power_of_two())?, 0);
    single_in(board, first..first + 9)
}

/// One in a line rates higher than one in a box.
pub(super) fn hidden(board: &Board) -> Option<Find> {
    let in_line = || single_in(board, unit_of(ROWS, 0)..unit_of(BOXES, 0)).map(|it| it.plus(3));
    single_in(board, unit_of(BOXES, 0)..UNITS).or_else(in_line)
}

pub(super) fn naked(board: &Board) -> Option<Find> {
    single_in(board, 0..81)
}

/// Pointing leaves a digit one place in another box. Sudoku Explainer also has direct claiming, at 1.9,
/// but pointing from the band's third box always finds the same single first.
pub(super) fn direct_pointing(board: &Board) -> Option<Find> {
    locked::find_map(board, Direction::Pointing, |it| {
        let mut after = *board;
        it.victims(board).for_each(|victim| after.remove(victim));
        let mut boxes = it.victims(board).map(|victim| units_of(victim)[1].0);
        let unit = boxes.find(|&unit| after.options(unit).is_power_of_two())?;
        Some(Find::placing(
            after.members(unit).next()?,
            Reason::Direct(it.elimination(board), unit),
        ))
    })
}

/// A hidden pair or triple leaves another digit one place in its house.
pub(super) fn direct_hidden_set(board: &Board, size: usize) -> Option<Find> {
    every_house().find_map(|house| {
        let positions = board.positions_in(house);
        pigeonhole::find_map(&positions, Wanted { size, is_smallest: false }, |set| {
            let left = |digit: usize| positions[digit] & !set.holes;
            let digit = (0..9).find(|&digit| left(digit).is_power_of_two())?;
            let (unit, because) = (
                unit_of(house, digit),
                Pattern::HiddenSubset { house, digits: set.pigeons.into() },
            );
            let found = Elimination {
                digits: 1 << digit,
                cells: cells_at(house, set.holes).collect(),
                because,
            };
            Some(Find::placing(members(unit, left(digit)).next()?, Reason::Direct(found, unit)))
        })
    })
}
