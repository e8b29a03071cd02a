//! Random solved grids.

use crate::{Grid, Random, Transform, bits::ones, digits::Digits};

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
    let mut columns = [Digits::ALL; 9];
    for band in grid.0.as_chunks_mut::<27>().0 {
        let mut boxes = [Digits::ALL; 3];
        for row in band.as_chunks_mut::<9>().0 {
            let allowed = std::array::from_fn(|column| columns[column] & boxes[column / 3]);
            fill_row(row, &allowed, 0x1ff, Digits::ALL, random)?;
            for (column, &digit) in row.iter().enumerate() {
                columns[column] &= !Digits::only(digit);
                boxes[column / 3] &= !Digits::only(digit);
            }
        }
    }
    Some(grid)
}

/// Puts the `unused` digits in the `open` columns, the tightest column first.
fn fill_row(
    row: &mut [u8; 9],
    allowed: &[Digits; 9],
    open: u64,
    unused: Digits,
    random: &mut Random,
) -> Option<()> {
    let Some(column) = ones(open).min_by_key(|&column| (allowed[column] & unused).len()) else {
        return Some(());
    };
    let mut untried = allowed[column] & unused;
    loop {
        row[column] = untried.iter().nth(random.below(untried.len()))?;
        let others = !Digits::only(row[column]);
        if fill_row(row, allowed, open ^ 1 << column, unused & others, random).is_some() {
            return Some(());
        }
        untried &= others;
    }
}
