//! Aligned pair and triple exclusion. Try every way to fill two or three cells. A way fails if it repeats
//! a digit in a house, or takes all the candidates of a cell that sees them all. A candidate that is in
//! no other way goes.

use super::{
    board::{Board, members},
    find::{Find, Reason},
};
use crate::{
    cell_set::CellSet,
    mask::{Mask, ones},
};

/// Nothing was found on the `earlier` board, so only a pattern with a cell that has changed is tried.
pub(super) fn pair(board: &Board, earlier: &Board) -> Option<Find> {
    let (changed, small) = (board.changed_since(earlier), cells_up_to(board, 2));
    each_pair(board, small, |cells, own, excluders| {
        changed.meets(own | excluders).then(|| exclude(board, cells, excluders))?
    })
}

/// The third cell has at most three candidates, and sees one of the others.
pub(super) fn triple(board: &Board, earlier: &Board) -> Option<Find> {
    let (changed, small) = (board.changed_since(earlier), cells_up_to(board, 3));
    each_pair(board, small, |[a, b], own, excluders| {
        let thirds = if changed.meets(own) {
            small
        } else {
            small & (changed | (changed & excluders).seen())
        };
        ((thirds & own.seen() & excluders.seen_twice()) - own)
            .iter()
            .find_map(|c| exclude(board, [a, b, c], excluders & CellSet::peers(c)))
    })
}

fn cells_up_to(board: &Board, candidates: usize) -> CellSet {
    board.cells_where(|digits| (2..=candidates).contains(&digits.len()))
}

/// Shows `visit` each two empty cells that see several `small` ones together, until it returns something.
#[inline]
fn each_pair<T>(
    board: &Board,
    small: CellSet,
    visit: impl Fn([usize; 2], CellSet, CellSet) -> Option<T>,
) -> Option<T> {
    let (empty, mut before) = (board.cells_where(|digits| digits != 0), CellSet::NONE);
    empty.iter().find_map(|b| {
        let (seen, firsts) = (small & CellSet::peers(b), before);
        before = before | CellSet::only(b);
        (firsts & seen.seen_twice()).iter().find_map(|a| {
            visit([a, b], CellSet::only(a) | CellSet::only(b), seen & CellSet::peers(a))
        })
    })
}

/// Removes the candidates of `cells` that no way to fill them has.
#[inline]
fn exclude<const N: usize>(board: &Board, cells: [usize; N], excluders: CellSet) -> Option<Find> {
    // Two cells have at most 13 peers in common.
    let (mut sets, mut count, mut excluded) = ([0; 13], 0, 0);
    for cell in excluders.iter() {
        (sets[count], count) = (board.options(cell), count + 1);
        excluded |= board.options(cell);
    }
    // A cell with two digits that no excluder has can be filled whatever the others hold. A candidate
    // is ruled out only by cells that lack such digits, so at most its own cell may have them.
    if cells.iter().filter(|&&cell| (board.options(cell) & !excluded).len() > 1).count() > 1 {
        return None;
    }
    // Within one house, the subsets have found all there is.
    if (excluders | CellSet::from_iter(cells)).shared_houses().next().is_some() {
        return None;
    }
    let mut ways = Ways {
        cells,
        excluders: &sets[..count],
        unused: std::array::from_fn(|at| board.options(cells[at])),
        board,
    };
    if ways.uses_all([0; N], 0) {
        return None;
    }
    let victims =
        cells.iter().zip(ways.unused).flat_map(|(&cell, digits)| members(cell, digits)).collect();
    Find::removing(victims, || Reason::Aligned { cells: cells.into_iter().collect(), excluders })
}

struct Ways<'a, const N: usize> {
    board: &'a Board,
    cells: [usize; N],
    /// The candidates of the cells that see them all.
    excluders: &'a [u16],
    /// For each cell, the candidates that no way has had so far.
    unused: [u16; N],
}

impl<const N: usize> Ways<'_, N> {
    /// Fills the cells from `at` in each way, until every candidate has been used.
    fn uses_all(&mut self, mut chosen: [u16; N], at: usize) -> bool {
        let (mut left, mut taken) = (self.board.options(self.cells[at]), 0);
        for (&cell, digit) in self.cells.iter().zip(chosen).take(at) {
            left &= !(digit * u16::from(CellSet::peers(cell).contains(self.cells[at])));
            taken |= digit;
        }
        for digits in self.excluders.iter().map(|it| it & !taken) {
            left &= !(digits * u16::from(digits & digits.wrapping_sub(1) == 0));
        }
        if at + 1 < N {
            return ones(left.into()).any(|digit| {
                chosen[at] = 1 << digit;
                self.uses_all(chosen, at + 1)
            });
        } else if left != 0 {
            chosen[at] = left;
            self.unused.iter_mut().zip(chosen).for_each(|(unused, used)| *unused &= !used);
        }
        self.unused == [0; N]
    }
}
