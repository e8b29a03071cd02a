//! Propagation in every lane at once. A triad is the three cells that a box shares with a row
//! or a column.

use fearless_simd::prelude::*;

use super::boards::{ALL_DIGITS, Boards};

/// `[f(0), f(1), f(2)]` without a closure, which would not inherit the vector instructions.
macro_rules! three {
    ($i:ident => $value:expr) => {
        [
            {
                let $i = 0;
                $value
            },
            {
                let $i = 1;
                $value
            },
            {
                let $i = 2;
                $value
            },
        ]
    };
}

macro_rules! each_box {
    ($b:ident => $step:expr) => { each_box!($b => $step; 0 1 2 5 3 4 7 8 6) };
    ($b:ident => $step:expr; $($n:literal)*) => { $({ let $b = $n; $step; })* };
}

/// Sets of lanes, one bit each.
pub(super) struct Sweep {
    pub(super) broken: u64,
    pub(super) changed: u64,
    pub(super) open: u64,
}

type Triads<S> = [<S as Simd>::u16s; 3];

struct State<S: Simd> {
    rows: [Triads<S>; 9],
    columns: [Triads<S>; 9],
    broken: S::u16s,
    changed: S::u16s,
}

#[inline(always)]
pub(super) fn sweep<S: Simd>(simd: S, boards: &mut Boards<S>) -> Sweep {
    let zero = S::u16s::splat(simd, 0);
    let mut state =
        State::<S> { rows: [[zero; 3]; 9], columns: [[zero; 3]; 9], broken: zero, changed: zero };
    let mut open = zero;
    each_box!(b => (state.rows[b], state.columns[b]) = unions::<S>(&load(boards, b)));
    each_box!(b => step(simd, boards, &mut state, b));
    each_box!(b => open |= repeated::<S>(state.rows[b], state.columns[b]));
    Sweep {
        broken: !state.broken.simd_eq(0).to_bitmask(),
        changed: !state.changed.simd_eq(0).to_bitmask(),
        open: !open.simd_eq(0).to_bitmask(),
    }
}

const fn cell(b: usize, i: usize) -> usize {
    (b / 3 * 3 + i / 3) * 9 + b % 3 * 3 + i % 3
}

#[inline(always)]
fn load<S: Simd>(boards: &Boards<S>, b: usize) -> [S::u16s; 9] {
    let mut cells = [boards.cells[0]; 9];
    for (i, candidates) in cells.iter_mut().enumerate() {
        *candidates = boards.cells[cell(b, i)];
    }
    cells
}

#[inline(always)]
fn step<S: Simd>(simd: S, boards: &mut Boards<S>, state: &mut State<S>, b: usize) {
    let zero = S::u16s::splat(simd, 0);
    let band = b / 3 * 3;
    let in_row = allowed::<S>(state.rows[band + (b + 1) % 3], state.rows[band + (b + 2) % 3]);
    let in_column = allowed::<S>(state.columns[(b + 3) % 9], state.columns[(b + 6) % 9]);
    let mut x = load(boards, b);
    for i in 0..9 {
        x[i] &= in_row[i / 3] & in_column[i % 3];
    }
    let (rows, columns) = unions::<S>(&x);
    let repeated = repeated::<S>(rows, columns);
    let (mut single, mut placed, mut sum) = ([zero; 9], zero, zero);
    for i in 0..9 {
        let hidden = x[i] & !repeated;
        x[i] = hidden | where_zero::<S>(hidden, x[i]);
        single[i] = where_zero::<S>(x[i] & (x[i] - 1), x[i]);
        placed |= single[i];
        sum += single[i];
    }
    let mut least = !zero;
    for i in 0..9 {
        x[i] = single[i] | x[i] & !placed;
        least = least.min(x[i]);
    }
    let (rows, columns) = unions::<S>(&x);
    let rows = three_each::<S>(rows, &mut state.broken);
    let columns = three_each::<S>(columns, &mut state.broken);
    for i in 0..9 {
        boards.cells[cell(b, i)] = x[i] & rows[i / 3] & columns[i % 3];
    }
    state.broken |= where_zero::<S>(least, !zero)
        | (placed ^ sum)
        | ((rows[0] | rows[1] | rows[2]) ^ ALL_DIGITS);
    for i in 0..3 {
        state.changed |= (rows[i] ^ state.rows[b][i]) | (columns[i] ^ state.columns[b][i]);
    }
    (state.rows[b], state.columns[b]) = (rows, columns);
}

#[inline(always)]
fn where_zero<S: Simd>(test: S::u16s, value: S::u16s) -> S::u16s {
    value & test.simd_eq(0).to_vector().bitcast::<S::u16s>()
}

/// The digits that a box still has in more than one cell.
#[inline(always)]
fn repeated<S: Simd>(r: Triads<S>, c: Triads<S>) -> S::u16s {
    r[0] & r[1] | r[2] & (r[0] | r[1]) | c[0] & c[1] | c[2] & (c[0] | c[1])
}

/// The digits allowed in each line of a box: the other two boxes must take the other two lines.
#[inline(always)]
fn allowed<S: Simd>(p: Triads<S>, q: Triads<S>) -> Triads<S> {
    three!(i => p[(i + 1) % 3] & q[(i + 2) % 3] | p[(i + 2) % 3] & q[(i + 1) % 3])
}

#[inline(always)]
fn unions<S: Simd>(x: &[S::u16s; 9]) -> (Triads<S>, Triads<S>) {
    (three!(r => x[3 * r] | x[3 * r + 1] | x[3 * r + 2]), three!(c => x[c] | x[c + 3] | x[c + 6]))
}

/// A triad holds exactly three digits: three that fit nowhere else fill it, and four cannot.
#[inline(always)]
fn three_each<S: Simd>(t: Triads<S>, broken: &mut S::u16s) -> Triads<S> {
    three!(i => {
        let forced = t[i] & !(t[(i + 1) % 3] | t[(i + 2) % 3]);
        let mut beyond = forced & (forced - 1);
        beyond &= beyond - 1;
        *broken |= beyond & (beyond - 1);
        forced | where_zero::<S>(beyond, t[i])
    })
}
