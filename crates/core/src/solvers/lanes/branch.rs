//! The choice of a cell to guess in.

use super::boards::Board;

/// For each set of candidates, a cell's weight in seven bits for each digit that it holds.
static WEIGHTS: [u64; 512] = {
    let mut table = [0; 512];
    let mut set = 0_usize;
    while set < 512 {
        let weight = match set.count_ones() {
            0 | 1 => 0,
            2 => 5,
            3 => 2,
            _ => 1,
        };
        let mut digit = 0;
        while digit < 9 {
            table[set] |= ((set as u64 >> digit & 1) * weight) << (7 * digit);
            digit += 1;
        }
        set += 1;
    }
    table
};

/// The two-candidate cell whose two digits both remove the most from tight peers.
#[inline(always)]
pub(super) fn choose(board: &Board) -> usize {
    let (mut rows, mut columns) = ([[0; 3]; 9], [[0; 3]; 9]);
    for (cell, &set) in board.iter().enumerate() {
        let weights = WEIGHTS[usize::from(set) % 512];
        rows[cell / 9][cell % 9 / 3] += weights;
        columns[cell % 9][cell / 27] += weights;
    }
    let mut best = (0, 0, 0);
    for (cell, &set) in board.iter().enumerate() {
        let count = set.count_ones();
        let mut score = 0;
        if count == 2 {
            let (r, c) = (cell / 9, cell % 9);
            let peers = rows[r].iter().chain(&columns[c]).sum::<u64>()
                + (0..3).map(|i| rows[r / 3 * 3 + i][c / 3]).sum::<u64>()
                - rows[r][c / 3]
                - columns[c][r / 3];
            let of = |digit: u32| (peers >> (7 * digit) & 127) - 4;
            score = of(set.trailing_zeros()) * of(set.ilog2());
        }
        if count > 1 {
            best = best.max((10 - count, score, cell));
        }
    }
    best.2
}
