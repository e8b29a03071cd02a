//! The rules for triads, in boxes of up to five rows and five columns.

use fearless_simd::prelude::*;

use super::board::{VECTOR_LANES, WideBoard, at};
use crate::solvers::triads::rules::{Sets, Word};

const MOST_LINES: usize = 5;

/// An array with a value for each line of a box. Those that it lacks get `$none`.
macro_rules! each_line {
    ($i:ident < $lines:expr => $value:expr, $none:expr) => {
        each!($i => if $i < $lines { $value } else { $none }; 0 1 2 3 4)
    };
}

/// One line of every box, twice over, so that a vector can be read from any box on.
#[repr(align(64))]
struct Ring<W>([W; 4 * VECTOR_LANES]);

/// The candidates of the boxes' rows and columns.
pub(super) struct Lines<W, const SIDE: usize, const LANES: usize> {
    rows: [Ring<W>; MOST_LINES],
    columns: [Ring<W>; MOST_LINES],
    /// The band and the stack of the box in each lane.
    bands: [W; LANES],
    stacks: [W; LANES],
    /// The rows and the columns that the puzzle's boxes really have.
    real: (usize, usize),
}

impl<W: Word, const SIDE: usize, const LANES: usize> Lines<W, SIDE, LANES> {
    const WIDTH: usize = SIDE.isqrt();

    pub(super) fn new(real: (usize, usize)) -> Self {
        let rings = || std::array::from_fn(|_| Ring([W::default(); 4 * VECTOR_LANES]));
        let bands = std::array::from_fn(|lane| W::of((lane / Self::WIDTH) as u64));
        let stacks = std::array::from_fn(|lane| W::of((lane % Self::WIDTH) as u64));
        Self { rows: rings(), columns: rings(), bands, stacks, real }
    }

    /// Reads the boxes of the lanes from `first` on.
    #[inline(always)]
    pub(super) fn read<S: Simd>(
        &mut self,
        simd: S,
        board: &WideBoard<W, SIDE, LANES>,
        first: usize,
    ) {
        let (width, none, cells) = (Self::WIDTH, W::Part::none(simd), board.load(simd, first));
        let (band, stack) = (at(simd, &self.bands, first), at(simd, &self.stacks, first));
        each_line!(line < width => {
            let (mut row, mut column) = (none, none);
            for i in 0..width {
                (row, column) = (row | cells[line * width + i], column | cells[i * width + line]);
            }
            // A box that is missing has every digit in a line that is missing.
            if line >= self.real.0 {
                row |= (!none).unless(stack ^ W::of(line as u64));
            }
            if line >= self.real.1 {
                column |= (!none).unless(band ^ W::of(line as u64));
            }
            row.store_slice(&mut self.rows[line].0[first..][..W::Part::<S>::LEN]);
            column.store_slice(&mut self.columns[line].0[first..][..W::Part::<S>::LEN]);
        }, ());
    }

    /// Repeats the lines in each ring, once the boxes are read.
    #[inline(always)]
    pub(super) fn close_rings(&mut self) {
        each_line!(line < Self::WIDTH => {
            self.rows[line].0.copy_within(..LANES, SIDE);
            self.columns[line].0.copy_within(..LANES, SIDE);
        }, ());
    }

    /// What may stay in the boxes of the lanes from `first` on.
    #[inline(always)]
    pub(super) fn allowed<S: Simd>(&self, simd: S, first: usize) -> Allowed<W::Part<S>> {
        let (width, none) = (Self::WIDTH, W::Part::none(simd));
        let stack = at(simd, &self.stacks, first);
        let band = each_line!(step < width => each_line!(line < width => {
            let ring = &self.rows[line].0;
            let (ahead, behind) = (at(simd, ring, first + step), at(simd, ring, first + step + SIDE - width));
            stack.simd_lt(W::of((width - step) as u64)).select(ahead, behind)
        }, none), [none; MOST_LINES]);
        let rows = locked_candidates::<S, _, SIDE>(band);
        let stack = each_line!(step < width => each_line!(line < width => {
            at(simd, &self.columns[line].0, first + step * width)
        }, none), [none; MOST_LINES]);
        let columns = locked_candidates::<S, _, SIDE>(stack);
        let digits = W::Part::all(simd, self.real.0 * self.real.1);
        let own_rows = each_line!(i < width => at(simd, &self.rows[i].0, first) & digits, none);
        let own_columns =
            each_line!(i < width => at(simd, &self.columns[i].0, first) & digits, none);
        let rows = each_line!(i < width => rows[i] & own_rows[i], none);
        let columns = each_line!(i < width => columns[i] & own_columns[i], none);
        let rows = fill_exactly(rows, width, W::of(self.real.1 as u64));
        let columns = fill_exactly(columns, width, W::of(self.real.0 as u64));
        let mut lost = none;
        each_line!(i < width => lost |= (rows[i] ^ own_rows[i]) | (columns[i] ^ own_columns[i]), ());
        let rows = each_line!(i < width => rows[i] | !digits, none);
        let columns = each_line!(i < width => columns[i] | !digits, none);
        Allowed { rows, columns, lost }
    }
}

pub(super) struct Allowed<V> {
    rows: [V; MOST_LINES],
    columns: [V; MOST_LINES],
    /// The digits that some line is to lose.
    pub(super) lost: V,
}

impl<V> Allowed<V> {
    #[inline(always)]
    pub(super) fn narrow<S: Simd, const SIDE: usize>(&self, cells: &mut [V; SIDE])
    where
        V: Sets<S>,
    {
        let width = SIDE.isqrt();
        each_line!(row < width => for column in 0..width {
            cells[row * width + column] &= self.rows[row] & self.columns[column];
        }, ());
    }
}

/// A digit stays in a line of the first box only if the other boxes can take the other lines.
#[inline(always)]
fn locked_candidates<S: Simd, V: Sets<S>, const SIDE: usize>(
    boxes: [[V; MOST_LINES]; MOST_LINES],
) -> [V; MOST_LINES] {
    let (all_lines, none) = ((1 << SIDE.isqrt()) - 1, V::none(boxes[0][0].token()));
    // By set of lines: the digits that as many of the other boxes can put in them, one in each.
    let mut can_take = [none; 1 << MOST_LINES];
    can_take[0] = !none;
    each!(lines => if lines < all_lines {
        let last_box = boxes[lines.count_ones() as usize];
        each!(line => if lines >> line & 1 == 1 {
            can_take[lines] |= can_take[lines ^ 1 << line] & last_box[line];
        }; 0 1 2 3 4);
    }; 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30);
    each!(line => can_take[all_lines ^ 1 << line]; 0 1 2 3 4)
}

/// Each of a box's `count` lines holds `length` digits. So many that fit nowhere else fill it, and
/// more empty it. A line with only so many candidates takes them from the others.
#[inline(always)]
fn fill_exactly<S: Simd, V: Sets<S>>(
    mut lines: [V; MOST_LINES],
    count: usize,
    length: V::Element,
) -> [V; MOST_LINES] {
    let none = V::none(lines[0].token());
    let (mut once, mut twice, mut taken) = (none, none, none);
    for &line in &lines[..count] {
        (once, twice) = (once | line, twice | once & line);
    }
    let full = each_line!(i < count => {
        let forced = lines[i] & !twice;
        let size = forced.count_ones();
        lines[i] = size.simd_lt(length).select(lines[i], size.simd_gt(length).select(none, forced));
        let full = lines[i].count_ones().simd_gt(length).select(none, lines[i]);
        taken |= full;
        full
    }, none);
    each_line!(i < count => lines[i] & !taken | full[i], none)
}
