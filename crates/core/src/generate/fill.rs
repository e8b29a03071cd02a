//! Random solved grids.

use crate::{
    Grid, Random, Transform,
    mask::{Mask, NINE_DIGITS, ones},
};

/// A solved grid. Any can come up, though not all equally often.
pub(super) fn random_solution(random: &mut Random) -> Grid {
    loop {
        if let Some(grid) = try_to_fill(random) {
            // Filling favours some patterns in the first rows; this spreads them evenly.
            return Transform::random(random).apply(&grid);
        }
    }
}

/// Fills a grid row by row. Starting afresh is cheaper than backtracking to an earlier row.
fn try_to_fill(random: &mut Random) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    let mut columns = [NINE_DIGITS; 9];
    for band in grid.0.as_chunks_mut::<27>().0 {
        let mut boxes = [NINE_DIGITS; 3];
        for row in band.as_chunks_mut::<9>().0 {
            let allowed = std::array::from_fn(|column| columns[column] & boxes[column / 3]);
            fill_row(row, &allowed, 0x1ff, NINE_DIGITS, random)?;
            for (column, &digit) in row.iter().enumerate() {
                columns[column] &= !u16::only(digit);
                boxes[column / 3] &= !u16::only(digit);
            }
        }
    }
    Some(grid)
}

/// Puts the `unused` digits in the `open` columns, the tightest column first.
fn fill_row(
    row: &mut [u8; 9],
    allowed: &[u16; 9],
    open: u64,
    unused: u16,
    random: &mut Random,
) -> Option<()> {
    let Some(column) = ones(open).min_by_key(|&column| (allowed[column] & unused).len()) else {
        return Some(());
    };
    let mut untried = allowed[column] & unused;
    loop {
        row[column] = untried.digits().nth(random.below(untried.len()))?;
        let others = !u16::only(row[column]);
        if fill_row(row, allowed, open ^ 1 << column, unused & others, random).is_some() {
            return Some(());
        }
        untried &= others;
    }
}
