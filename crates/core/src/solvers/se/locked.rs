//! Locked candidates: a digit's places in one house all lie in a second, so it leaves the rest of that.

use super::{
    board::{BOXES, Board, COLUMNS, Candidate, ROWS, members, unit_of},
    find::Find,
};
use crate::{
    mask::ones,
    solvers::techniques::{Elimination, Pattern},
};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// From a box to a line.
    Pointing,
    /// From a line to a box.
    Claiming,
}

#[derive(Clone, Copy)]
pub(super) struct Locked {
    pub(super) source: usize,
    pub(super) digit: usize,
    /// The positions of the cells that the two houses share, in the source and in the target.
    pub(super) shared: [u16; 2],
    target: usize,
}

impl Locked {
    pub(super) fn victims(self, board: &Board) -> impl Iterator<Item = Candidate> + use<> {
        let unit = unit_of(self.target, self.digit);
        members(unit, board.options(unit) & !self.shared[1])
    }

    pub(super) fn pattern(self) -> Pattern {
        Pattern::Locked { source: self.source, target: self.target }
    }

    pub(super) fn elimination(self, board: &Board) -> Elimination {
        let cells = self.victims(board).map(|it| it / 9).collect();
        Elimination { digits: 1 << self.digit, cells, because: self.pattern() }
    }
}

/// The positions of a third of a line, or of a row of a box; and those of a column of a box.
const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];
const BOX_COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];

/// For each box and line that cross, as `source` and `target` or the other way round, in the order of
/// the search: columns before rows, and then by source and by target.
fn crossings(direction: Direction) -> impl Iterator<Item = Locked> {
    let crossing = move |lines: usize, source: usize, third: usize| {
        let (near, far) = (source % 9 / 3, source % 3);
        let (target, shared) = match (direction, lines) {
            (Direction::Pointing, COLUMNS) => {
                (COLUMNS + 3 * far + third, [BOX_COLUMNS[third], THIRDS[near]])
            }
            (Direction::Pointing, _) => (ROWS + 3 * near + third, [THIRDS[third], THIRDS[far]]),
            (Direction::Claiming, COLUMNS) => {
                (BOXES + 3 * third + near, [THIRDS[third], BOX_COLUMNS[far]])
            }
            (Direction::Claiming, _) => (BOXES + 3 * near + third, [THIRDS[third], THIRDS[far]]),
        };
        Locked { source, digit: 0, shared, target }
    };
    (0..54).map(move |at| {
        let lines = if at < 27 { COLUMNS } else { ROWS };
        let sources = if let Direction::Pointing = direction { BOXES } else { lines };
        crossing(lines, sources + at % 27 / 3, at % 3)
    })
}

/// Shows `visit` each pattern that removes something, until that returns something.
#[inline]
pub(super) fn find_map<T>(
    board: &Board,
    direction: Direction,
    mut visit: impl FnMut(Locked) -> Option<T>,
) -> Option<T> {
    crossings(direction).find_map(|it| {
        let (source, target) = (board.positions_in(it.source), board.positions_in(it.target));
        let is_locked = |digit: usize| {
            let (places, others) = (source[digit], target[digit] & !it.shared[1]);
            (places & !it.shared[0] == 0) & (places & places.wrapping_sub(1) != 0) & (others != 0)
        };
        (0..9).fold(false, |any, digit| any | is_locked(digit)).then_some(())?;
        let digits = (0..9).fold(0, |all, digit| all | u64::from(is_locked(digit)) << digit);
        ones(digits).find_map(|digit| visit(Locked { digit, ..it }))
    })
}

pub(super) fn find(board: &Board, direction: Direction) -> Option<Find> {
    find_map(board, direction, |it| Find::of_pattern(it.elimination(board), board))
}
