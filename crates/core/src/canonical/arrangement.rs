//! Partial arrangements of a grid, and the set of those that are in the lead.

use crate::{Grid, mask::ones};

/// The orders of three things.
pub(super) const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The grid as it is, or transposed.
pub(super) struct View {
    pub(super) rows: [[u8; 9]; 9],
    /// For each row, the rows that go first because they, or their band, are the same.
    twins: [u16; 9],
}

impl View {
    pub(super) fn new(grid: &Grid, row_stride: usize, column_stride: usize) -> Self {
        use std::array::from_fn;
        let rows: [[u8; 9]; 9] =
            from_fn(|row| from_fn(|column| grid.0[row * row_stride + column * column_stride]));
        let same_bands = |a: usize, b: usize| {
            ORDERS.iter().any(|order| (0..3).all(|i| rows[3 * a + i] == rows[3 * b + order[i]]))
        };
        let twin_bands: [u16; 3] =
            from_fn(|band| (0..band).filter(|&b| same_bands(b, band)).map(|b| 7 << (3 * b)).sum());
        let twins = from_fn(|row| {
            let twin_rows = (row / 3 * 3..row).filter(|&other| rows[other] == rows[row]);
            twin_bands[row / 3] | twin_rows.map(|other| 1 << other).sum::<u16>()
        });
        Self { rows, twins }
    }
}

/// The choices that spell the first triads of the result.
#[derive(Clone, Copy)]
pub(super) struct Arrangement<'a> {
    pub(super) view: &'a View,
    /// The row of the view that is being spelled.
    pub(super) row: u8,
    pub(super) unused_rows: u16,
    pub(super) stacks: [Stack; 3],
    pub(super) labels: Labels,
}

impl<'a> Arrangement<'a> {
    pub(super) fn new(view: &'a View, stacks: [usize; 3]) -> Self {
        let columns = |stack| [0, 1, 2].map(|column| 3 * stack as u8 + column);
        let stacks = stacks.map(|stack| Stack { columns: columns(stack), tied: [true; 2] });
        Self { view, row: 0, unused_rows: 0x1ff, stacks, labels: Labels::default() }
    }

    pub(super) fn digit(&self, column: u8) -> u8 {
        self.view.rows[usize::from(self.row)][usize::from(column)]
    }

    /// Moves on to each row that may come next: a band is finished before another is begun.
    pub(super) fn next_rows(&self) -> impl Iterator<Item = Self> {
        let band = 7 << (self.row / 3 * 3);
        let rest_of_band = self.unused_rows & band;
        let is_begun = rest_of_band != 0 && rest_of_band != band;
        ones(if is_begun { rest_of_band } else { self.unused_rows }.into())
            .filter(|&row| self.view.twins[row] & self.unused_rows == 0)
            .map(|row| Self { row: row as u8, unused_rows: self.unused_rows ^ 1 << row, ..*self })
    }

    /// Offers each different triad that the ties of a stack allow.
    #[inline]
    pub(super) fn extend(&self, stack: usize, leaders: &mut Leaders<'a>) {
        let Stack { columns, tied } = self.stacks[stack];
        let digits = columns.map(|column| self.digit(column));
        for order in self.stacks[stack].orders(digits) {
            let [a, b, c] = order.map(|position| digits[position]);
            let mut labels = self.labels;
            if leaders.admit([labels.of(a), labels.of(b), labels.of(c)]) {
                let mut next = Self { labels, ..*self };
                next.stacks[stack] = Stack {
                    columns: order.map(|position| columns[position]),
                    tied: [tied[0] && a == b, tied[1] && b == c],
                };
                leaders.arrangements.push(next);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stack {
    pub(super) columns: [u8; 3],
    /// Whether the first two columns, and the last two, may still change places.
    pub(super) tied: [bool; 2],
}

impl Stack {
    /// The orders of the columns that the ties allow, picked from `ORDERS` by a mask. Tied columns
    /// with equal digits are smallest side by side and stay tied, so they move as one.
    fn orders(&self, [a, b, c]: [u8; 3]) -> impl Iterator<Item = [usize; 3]> {
        let choices = match self.tied {
            [true, true] if a != b && b != c && a != c => 0b11_1111,
            [true, true] if a != b && a == c => 0b00_0110,
            [true, true] if a != b => 0b00_1001,
            [true, true] if b != c => 0b01_0001,
            [true, false] if a != b => 0b00_0011,
            [false, true] if b != c => 0b00_0101,
            _ => 0b00_0001,
        };
        ones(choices).map(|choice| ORDERS[choice])
    }
}

/// The label of each digit in four bits; 0 for a blank, and for a digit not yet seen.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    by_digit: u64,
    count: u8,
}

impl Labels {
    pub(super) fn of(&mut self, digit: u8) -> u8 {
        let known = (self.by_digit >> (4 * digit) & 15) as u8;
        let is_new = u8::from(digit != 0) & u8::from(known == 0);
        self.count += is_new;
        let label = known + is_new * self.count;
        self.by_digit |= u64::from(label) << (4 * digit);
        label
    }
}

/// The arrangements that spell the smallest triad offered so far.
pub(super) struct Leaders<'a> {
    /// The triad as one number, for a quick comparison.
    triad: u32,
    pub(super) arrangements: Vec<Arrangement<'a>>,
}

impl<'a> Leaders<'a> {
    pub(super) fn new() -> Self {
        Self { triad: u32::MAX, arrangements: Vec::with_capacity(128) }
    }

    /// Says whether a triad is as small as any, and drops the arrangements that it beats.
    pub(super) fn admit(&mut self, [a, b, c]: [u8; 3]) -> bool {
        let triad = u32::from_be_bytes([0, a, b, c]);
        if triad < self.triad {
            self.triad = triad;
            self.arrangements.clear();
        }
        triad == self.triad
    }

    /// Ends a step: moves the leaders to `winners`, and returns their triad.
    pub(super) fn take(&mut self, winners: &mut Vec<Arrangement<'a>>) -> [u8; 3] {
        std::mem::swap(winners, &mut self.arrangements);
        self.arrangements.clear();
        let [_, triad @ ..] = std::mem::replace(&mut self.triad, u32::MAX).to_be_bytes();
        triad
    }
}
