//! The lines of a grid whose boxes are at most 3×3. A smaller grid is padded with blank lines.

use fearless_simd::{prelude::*, u8x16};

use super::row::{NO_COLUMN, Table, UNMOVED, pick};

pub(super) struct Lines<S: Simd> {
    /// The rows, and from 9 on the rows of the transposed grid. Each band has three places.
    pub(super) digits: [u8x16<S>; 18],
    /// The rows that exist, as bits, and the same for the transposed grid if that is equivalent.
    pub(super) views: [u32; 2],
    /// The blank rows, as bits.
    blanks: u32,
    pub(super) has_repeats: bool,
    pub(super) is_full: bool,
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    pub(super) fn new<const HEIGHT: usize, const WIDTH: usize>(simd: S, cells: &[u8]) -> Self {
        let (side, none) = (HEIGHT * WIDTH, u8x16::splat(simd, 0));
        let (cells, unmoved) = (&cells[..side * side], u8x16::simd_from(simd, UNMOVED));
        let mut rows = [none; 16];
        for (line, row) in rows[..side].iter_mut().enumerate() {
            let start = (line * side).min(cells.len() - 16);
            let read = u8x16::from_slice(simd, &cells[start..start + 16]);
            let sources = (unmoved + (line * side - start) as u8) & 15;
            *row = unmoved.simd_lt(side as u8).select(pick(read, sources), none);
        }
        let (mut digits, mut views, mut blanks) = ([none; 18], [0; 2], 0);
        let count = if HEIGHT == WIDTH { 2 } else { 1 };
        for (view, lines) in views[..count].iter_mut().enumerate() {
            for (line, &row) in rows[..side].iter().enumerate() {
                let place = 9 * view + line / HEIGHT * 3 + line % HEIGHT;
                digits[place] = row;
                *lines |= 1 << place;
                blanks |= u32::from(row.simd_eq(0).all_true()) << place;
            }
            rows = interleave(interleave(interleave(interleave(rows))));
        }
        let is_full = cells.iter().fold(true, |all, &digit| all & (digit != 0));
        Self { has_repeats: has_repeats(&digits[..9 * count]), digits, views, blanks, is_full }
    }

    /// Those of `rows` that are worth trying: of the blank ones in a band, only the first.
    #[inline(always)]
    pub(super) fn distinct(&self, rows: u32) -> u32 {
        let blanks = rows & self.blanks;
        rows & !(blanks & (blanks << 1 & 0o666_666 | blanks << 2 & 0o444_444))
    }

    /// `order` with equal columns of a view under one name, so that swapping them changes nothing.
    #[cold]
    pub(super) fn merge_columns(&self, view: usize, order: Table) -> Table {
        let rows = &self.digits[9 * view..][..9];
        let are_equal = |a: u8, b: u8| rows.iter().all(|row| row[a.into()] == row[b.into()]);
        order.map(|column| (0..column).find(|&other| are_equal(other, column)).unwrap_or(column))
    }
}

/// The columns in this order as the bytes of a row. Padding is blank, and so comes first.
#[inline(always)]
pub(super) const fn lay_out<const HEIGHT: usize, const WIDTH: usize>(columns: [u8; 9]) -> Table {
    let (mut order, mut place) = ([NO_COLUMN; 16], 0);
    while place < HEIGHT * WIDTH {
        order[byte_of::<HEIGHT, WIDTH>(place)] = columns[place];
        place += 1;
    }
    order
}

#[inline(always)]
pub(super) const fn byte_of<const HEIGHT: usize, const WIDTH: usize>(place: usize) -> usize {
    4 * (3 - HEIGHT + place / WIDTH) + 3 - WIDTH + place % WIDTH
}

/// Doing this four times transposes the square.
#[inline(always)]
fn interleave<S: Simd>(rows: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut mixed = rows;
    for at in 0..8 {
        (mixed[2 * at], mixed[2 * at + 1]) = rows[at].interleave(rows[at + 8]);
    }
    mixed
}

/// Whether some row has a digit twice.
#[inline(always)]
fn has_repeats<S: Simd>(rows: &[u8x16<S>]) -> bool {
    // Turning a ring of nine by one to four places brings every two cells together.
    const TURNS: [Table; 4] =
        table!(by => table!(at => if at < 9 { (at + by + 1) % 9 } else { 15 } as u8));
    let none = u8x16::splat(rows[0].simd, 0);
    let mut repeated = none;
    for &row in rows {
        for turn in TURNS {
            repeated |= row.simd_eq(pick(row, turn)).select(row, none);
        }
    }
    !repeated.simd_eq(0).all_true()
}
