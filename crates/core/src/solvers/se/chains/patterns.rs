//! The patterns that a dynamic chain of level 1 and above uses when no single is left.

use super::{
    branch::Branch,
    chain::{Inner, InnerStep},
};
use crate::{
    mask::ones,
    solvers::{
        se::{
            board::{Board, COLUMNS, Candidate, ROWS, cells_at, every_house, members, unit_of},
            locked::{self, Direction},
        },
        techniques::{
            Pattern,
            pigeonhole::{self, Group, Wanted},
        },
    },
};

const PAIR: Wanted = Wanted { size: 2, is_smallest: true };

/// Adds all that the first family of patterns to find anything removes from `board`. Each pattern needs
/// those candidates to be off that would spoil it on the board at the `start`.
pub(super) fn apply(branch: &mut Branch, start: &Board, board: &Board) -> bool {
    let mut has_found = false;
    for family in [locked_candidates, hidden_pairs, naked_pairs, x_wings] {
        family(start, board, &mut |pattern, victims, needs| {
            has_found |=
                branch.add_inner(&victims, || Inner { needs, step: InnerStep::Pattern(pattern) });
        });
        if has_found {
            break;
        }
    }
    has_found
}

/// Takes a pattern, its victims, and the candidates that it needs to be off.
type Add<'a> = &'a mut dyn FnMut(Pattern, Vec<Candidate>, Vec<Candidate>);

fn locked_candidates(start: &Board, board: &Board, add: Add<'_>) {
    for direction in [Direction::Pointing, Direction::Claiming] {
        locked::find_map(board, direction, |it| {
            let unit = unit_of(it.source, it.digit);
            add(
                it.pattern(),
                it.victims(board).collect(),
                members(unit, start.options(unit) & !it.shared[0]).collect(),
            );
            None::<()>
        });
    }
}

fn each_pair(options: [u16; 9], mut visit: impl FnMut(Group<u16>)) {
    pigeonhole::find_map(&options, PAIR, |pair| {
        visit(pair);
        None::<()>
    });
}

fn hidden_pairs(start: &Board, board: &Board, add: Add<'_>) {
    for house in every_house() {
        let positions = board.positions_in(house);
        each_pair(positions, |Group { pigeons: digits, holes: places }| {
            if positions.iter().filter(|&&it| it != 0).count() > 4 {
                let pattern = Pattern::HiddenSubset { house, digits: digits.into() };
                add(
                    pattern,
                    board.among(cells_at(house, places), !digits),
                    start.among(cells_at(house, 0o777 & !places), digits),
                );
            }
        });
    }
}

fn naked_pairs(start: &Board, board: &Board, add: Add<'_>) {
    for house in every_house() {
        each_pair(board.candidates_in(house), |Group { pigeons: places, holes: digits }| {
            let pattern = Pattern::NakedSubset { house, cells: cells_at(house, places).collect() };
            add(
                pattern,
                board.among(cells_at(house, 0o777 & !places), digits),
                start.among(cells_at(house, places), !digits),
            );
        });
    }
}

fn x_wings(start: &Board, board: &Board, add: Add<'_>) {
    for (bases, covers) in [(COLUMNS, ROWS), (ROWS, COLUMNS)] {
        let mut found = Vec::new();
        for digit in 0..9 {
            let options = std::array::from_fn(|at| board.options(unit_of(bases + at, digit)));
            each_pair(options, |it| found.push((it.pigeons, digit, it.holes)));
        }
        found.sort();
        for (base, digit, cover) in found {
            let outside = |board: &Board, first: usize, lines: u16, crossing: u16| {
                let units = ones(lines.into()).map(|line| unit_of(first + line, digit));
                units.flat_map(|unit| members(unit, board.options(unit) & !crossing)).collect()
            };
            let pattern = Pattern::Fish {
                base: base.into(),
                cover: cover.into(),
                is_base_rows: bases == ROWS,
            };
            add(pattern, outside(board, covers, cover, base), outside(start, bases, base, cover));
        }
    }
}
