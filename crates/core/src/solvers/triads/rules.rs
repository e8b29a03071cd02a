//! What can be deduced in one house, for every lane at once and without a branch.
//!
//! A triad is the three cells that a box shares with a row or a column. Boxes affect each
//! other only through their triads' candidates, an idea from Tom Dillon's tdoku.
//!
//! A rule that applies to a board applies to every narrower one too, or finds it broken. So the
//! board at which the rules come to rest does not depend on the order in which boxes are visited.

use fearless_simd::{SimdElement, SimdIntElement, prelude::*, u16x16, u32x16};

/// A loop over a house's cells that is unrolled early enough for them to stay in registers. A vector
/// that takes more than two gains nothing by that, and would take half a minute to compile.
macro_rules! each_cell {
    ($i:ident < $cells:expr => $step:expr) => {
        if const { size_of::<V>() > 2 * size_of::<S::u8s>() } {
            for $i in 0..$cells {
                $step;
            }
        } else {
            each!($i => if $i < $cells { $step }; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24);
        }
    };
}

/// A vector of candidate sets.
pub(super) trait Sets<S: Simd>: SimdInt<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self::splat(simd, false.into())
    }

    /// The digits up to `side`.
    #[inline(always)]
    fn all(simd: S, side: usize) -> Self {
        !Self::none(simd) >> (Self::Element::BITS - side) as u32
    }

    #[inline(always)]
    fn is_empty(self) -> Self::Mask {
        self.simd_eq(Self::none(self.token()))
    }

    /// `self` in the lanes where `test` is 0, and 0 in the others.
    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        test.is_empty().select(self, Self::none(self.token()))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::Element::from(true))
    }

    /// One bit for each lane that is not 0.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        !self.is_empty().to_bitmask()
    }
}

impl<S: Simd, V: SimdInt<S>> Sets<S> for V {}

/// An integer that holds a cell's candidates.
pub(super) trait Word: SimdIntElement + From<u16> + Into<u64> {
    /// A vector of sixteen such integers.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    /// The lanes that are swept together. More would run out of registers.
    type Part<S: Simd>: SimdInt<S, Element = Self>;

    fn of(candidates: u64) -> Self;
}

impl Word for u16 {
    type Vector<S: Simd> = u16x16<S>;
    type Part<S: Simd> = u16x16<S>;

    fn of(candidates: u64) -> Self {
        candidates as u16
    }
}

impl Word for u32 {
    type Vector<S: Simd> = u32x16<S>;
    type Part<S: Simd> = S::u32s;

    fn of(candidates: u64) -> Self {
        candidates as u32
    }
}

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

/// What the rules found; a lane is not 0 where the name is true.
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
    let simd = cells[0].token();
    let (rows, crowded_rows) = apart!(simd, three_to_a_triad(locked_candidates(triads.rows, band)));
    let (columns, crowded_columns) =
        apart!(simd, three_to_a_triad(locked_candidates(triads.columns, stack)));
    let mut narrowed = nine!(i => cells[i] & rows[i / 3] & columns[i % 3]);
    let Triads { rows, columns } = Triads::of(&narrowed);
    let findings = singles(&mut narrowed, !(in_two_or_more(rows) | in_two_or_more(columns)));
    (*cells, *triads) = (narrowed, Triads::of(&narrowed));
    let homeless = (triads.rows[0] | triads.rows[1] | triads.rows[2]) ^ V::all(rows[0].token(), 9);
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

/// Hidden and naked singles in any house of `N` cells.
#[inline(always)]
pub(super) fn narrow_house<S: Simd, V: Sets<S>, const N: usize>(cells: &mut [V; N]) -> Findings<V> {
    let (mut once, mut twice) = (cells[0], V::none(cells[0].token()));
    for &cell in &cells[1..] {
        (once, twice) = (once | cell, twice | once & cell);
    }
    let findings = singles(cells, !twice);
    Findings { broken: findings.broken | (once ^ V::all(once.token(), N)), ..findings }
}

/// Hidden and naked singles, given the digits that have one place at most.
/// Singles of rows and columns follow from
/// those of boxes and from locked candidates.
#[inline(always)]
fn singles<S: Simd, V: Sets<S>, const N: usize>(cells: &mut [V; N], alone: V) -> Findings<V> {
    let zero = V::none(alone.token());
    let (mut placed, mut sum, mut single, mut least) = (zero, zero, [zero; N], !zero);
    let simd = alone.token();
    apart!(
        simd,
        each_cell!(i < N => cells[i] = (cells[i] & alone).is_empty().select(cells[i], cells[i] & alone))
    );
    apart!(simd, each_cell!(i < N => single[i] = cells[i].unless(cells[i].without_lowest())));
    each_cell!(i < N => (placed, sum) = (placed | single[i], sum + single[i]));
    // A cell that is the only place for two digits loses both here, and is found empty.
    let taken = placed | alone;
    apart!(simd, each_cell!(i < N => cells[i] = single[i] | cells[i] & !taken));
    each_cell!(i < N => least = least.min(cells[i]));
    // A digit that is placed twice carries in the sum.
    Findings {
        broken: (!zero).unless(least) | (placed ^ sum),
        open: placed ^ V::all(zero.token(), N),
    }
}

/// In each lane, the candidates that some cell has lost.
#[inline(always)]
pub(super) fn lost<S: Simd, V: Sets<S>, const N: usize>(before: &[V; N], after: &[V; N]) -> V {
    let mut lost = before[0] ^ after[0];
    for i in 1..N {
        lost |= before[i] ^ after[i];
    }
    lost
}

#[inline(always)]
fn in_two_or_more<S: Simd, V: Sets<S>>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
