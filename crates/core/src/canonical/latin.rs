//! A quicker start for Latin squares, such as solved grids.
//!
//! Each of their 23,328 ways to spell the first row gives `123456789`, so the search would have to
//! keep them all. But a digit's label is then the place of its column, so the next triad is
//! smallest when the columns of its digits come first in their stacks. That leaves a few hundred.

use super::arrangement::{Arrangement, Labels, Leaders, ORDERS, Stack, View};

impl View {
    pub(super) fn has_every_digit_in_every_row(&self) -> bool {
        self.rows.iter().all(|row| row.iter().fold(0, |seen, digit| seen | 1 << digit) == 0x3fe)
    }
}

/// Spells the first row and offers the triad after it, in each way that `start` can go on.
pub(super) fn offer_fourth_triads<'a>(start: &Arrangement<'a>, leaders: &mut Leaders<'a>) {
    for first in start.next_rows() {
        // For each digit, the stack and the column in which the first row has it.
        let mut homes = [(0, 0); 10];
        for (stack, Stack { columns, .. }) in first.stacks.into_iter().enumerate() {
            for column in columns {
                homes[usize::from(first.digit(column))] = (stack, column);
            }
        }
        for second in first.next_rows() {
            for order in ORDERS {
                let mut fronts = [Front::default(); 3];
                let columns = order.map(|position| first.stacks[0].columns[position]);
                fronts[0] = Front { columns, length: 3 };
                let triad = columns.map(|column| {
                    let (stack, home) = homes[usize::from(second.digit(column))];
                    (3 * stack + fronts[stack].place(home) + 1) as u8
                });
                if leaders.admit(triad) {
                    push_completions(&first, &second, &fronts, leaders);
                }
            }
        }
    }
}

/// Adds `second` in each order of the columns that begins with `fronts`.
fn push_completions<'a>(
    first: &Arrangement<'a>,
    second: &Arrangement<'a>,
    fronts: &[Front; 3],
    leaders: &mut Leaders<'a>,
) {
    for middle in fronts[1].completions(first.stacks[1].columns) {
        for last in fronts[2].completions(first.stacks[2].columns) {
            let (columns, mut labels) = ([fronts[0].columns, middle, last], Labels::default());
            for &column in columns.as_flattened() {
                labels.of(first.digit(column));
            }
            let stacks = columns.map(|columns| Stack { columns, tied: [false; 2] });
            leaders.arrangements.push(Arrangement { stacks, labels, ..*second });
        }
    }
}

/// The columns that have been put first in a stack.
#[derive(Clone, Copy, Default)]
struct Front {
    columns: [u8; 3],
    length: usize,
}

impl Front {
    /// The position of `column`, which takes the next free one if it has none.
    fn place(&mut self, column: u8) -> usize {
        self.columns[..self.length].iter().position(|&other| other == column).unwrap_or_else(|| {
            self.columns[self.length] = column;
            self.length += 1;
            self.length - 1
        })
    }

    fn completions(self, columns: [u8; 3]) -> impl Iterator<Item = [u8; 3]> {
        let orders = ORDERS.into_iter().map(move |order| order.map(|position| columns[position]));
        orders.filter(move |columns| (0..self.length).all(|i| columns[i] == self.columns[i]))
    }
}
