//! What can be deduced in one box, for every lane at once and without a branch.
//!
//! A triad is the three cells that a box shares with a row or a column. Boxes speak to each
//! other only through their triads' candidates, an idea from Tom Dillon's tdoku.
//!
//! A rule that applies to a board applies to every narrower one too, or finds it broken. So the
//! board at which the rules come to rest does not depend on the order in which boxes are visited.

use fearless_simd::prelude::*;

use super::board::ALL_DIGITS;

/// A vector of candidate sets.
pub(super) trait Sets<S: Simd>: SimdInt<S, Element = u16> {
    /// `self` in the lanes where `test` is 0, and 0 in the others.
    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        test.simd_eq(0).select(self, Self::splat(self.token(), 0))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - 1)
    }

    /// One bit for each lane that is not 0.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        !self.simd_eq(0).to_bitmask()
    }
}

impl<S: Simd, V: SimdInt<S, Element = u16>> Sets<S> for V {}

/// The candidates of a box's three rows and three columns.
#[derive(Clone, Copy)]
pub(super) struct Triads<V> {
    pub(super) rows: [V; 3],
    pub(super) columns: [V; 3],
}

impl<V: Copy> Triads<V> {
    #[inline(always)]
    pub(super) fn of<S: Simd>(cells: &[V; 9]) -> Self
    where
        V: Sets<S>,
    {
        Self {
            rows: three!(r => cells[3 * r] | cells[3 * r + 1] | cells[3 * r + 2]),
            columns: three!(c => cells[c] | cells[c + 3] | cells[c + 6]),
        }
    }

    /// Candidates only ever go, so this sum falls with every change. That of all nine boxes still
    /// fits a lane.
    #[inline(always)]
    pub(super) fn checksum<S: Simd>(&self) -> V
    where
        V: Sets<S>,
    {
        let Self { rows, columns } = *self;
        (rows[0] + rows[1] + rows[2]) + (columns[0] + columns[1] + columns[2])
    }
}

/// What [`narrow`] found; a lane is not 0 where the name is true.
pub(super) struct Findings<V> {
    pub(super) broken: V,
    /// Some digit has yet to be placed.
    pub(super) open: V,
}

/// Applies each rule once to a box, given the rows of the other boxes in its band and the columns
/// of those in its stack.
#[inline(always)]
pub(super) fn narrow<S: Simd, V: Sets<S>>(
    cells: &mut [V; 9],
    triads: &mut Triads<V>,
    band: [[V; 3]; 2],
    stack: [[V; 3]; 2],
) -> Findings<V> {
    let (rows, crowded_rows) = three_to_a_triad(locked_candidates(triads.rows, band));
    let (columns, crowded_columns) = three_to_a_triad(locked_candidates(triads.columns, stack));
    let (narrowed, findings) = singles(nine!(i => cells[i] & rows[i / 3] & columns[i % 3]));
    (*cells, *triads) = (narrowed, Triads::of(&narrowed));
    let homeless = (triads.rows[0] | triads.rows[1] | triads.rows[2]) ^ ALL_DIGITS;
    Findings { broken: findings.broken | homeless | crowded_rows | crowded_columns, ..findings }
}

/// A digit stays in one of a box's lines only if the other two boxes can take the other two.
/// This is elimination along a line, and locked candidates in both directions.
#[inline(always)]
fn locked_candidates<S: Simd, V: Sets<S>>(own: [V; 3], [p, q]: [[V; 3]; 2]) -> [V; 3] {
    three!(i => own[i] & (p[(i + 1) % 3] & q[(i + 2) % 3] | p[(i + 2) % 3] & q[(i + 1) % 3]))
}

/// A triad holds three digits: three that fit nowhere else fill it, and a fourth is returned as a
/// contradiction.
#[inline(always)]
fn three_to_a_triad<S: Simd, V: Sets<S>>(triads: [V; 3]) -> ([V; 3], V) {
    let movable = in_two_or_more(triads);
    let forced = three!(i => triads[i] & !movable);
    let from_third = three!(i => forced[i].without_lowest().without_lowest());
    let from_fourth = three!(i => from_third[i].without_lowest());
    (
        three!(i => forced[i] | triads[i].unless(from_third[i])),
        from_fourth[0] | from_fourth[1] | from_fourth[2],
    )
}

/// Hidden and naked singles in the box. Those of rows and columns follow from these and from
/// locked candidates.
#[inline(always)]
fn singles<S: Simd, V: Sets<S>>(cells: [V; 9]) -> ([V; 9], Findings<V>) {
    let triads = Triads::of(&cells);
    let alone = !(in_two_or_more(triads.rows) | in_two_or_more(triads.columns));
    let cells = nine!(i => (cells[i] & alone).simd_eq(0).select(cells[i], cells[i] & alone));
    let single = nine!(i => cells[i].unless(cells[i].without_lowest()));
    let (mut placed, mut sum) = (single[0], single[0]);
    for &digit in &single[1..] {
        (placed, sum) = (placed | digit, sum + digit);
    }
    // A cell that is the only home of two digits loses both here, and is found empty.
    let taken = placed | alone;
    let cells = nine!(i => single[i] | cells[i] & !taken);
    let least = three!(r => cells[3 * r].min(cells[3 * r + 1]).min(cells[3 * r + 2]));
    let empty_cell = V::splat(placed.token(), !0).unless(least[0].min(least[1]).min(least[2]));
    // A digit that is placed twice carries in the sum.
    (cells, Findings { broken: empty_cell | (placed ^ sum), open: placed ^ ALL_DIGITS })
}

#[inline(always)]
fn in_two_or_more<S: Simd, V: Sets<S>>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
