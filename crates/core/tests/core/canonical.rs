//! The canonical form is the smallest equivalent grid, whatever the grid holds.

use ninefold_core::{Generator, Grid, Lanes, PuzzleKind, Random, Solver, Task, Transform};
use proptest::prelude::*;

use crate::oracle;

const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The 1,296 orders of nine lines that keep each group of three together.
fn line_orders() -> Vec<[usize; 9]> {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |number: usize| {
        let [groups, within @ ..] = [1, 6, 36, 216].map(|weight| threes[number / weight % 6]);
        std::array::from_fn(|line| 3 * groups[line / 3] + within[line / 3][line % 3])
    };
    (0..1296).map(order).collect()
}

/// Spells all 3,359,232 arrangements, each until it is larger than the best.
fn brute_force(grid: &Grid) -> Grid {
    let (orders, digits) = (line_orders(), grid.digits());
    let (mut best, mut text) = ([[10; 9]; 9], [[0; 9]; 9]);
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            let lines = rows
                .map(|row| std::array::from_fn::<_, 9, _>(|at| digits[row * down + at * across]));
            'arrangement: for columns in &orders {
                let (mut labels, mut seen, mut is_smaller) = ([0; 10], 0, false);
                for (line, (text, best)) in lines.iter().zip(text.iter_mut().zip(&best)) {
                    for at in 0..9 {
                        let digit = usize::from(line[columns[at]]);
                        if digit != 0 && labels[digit] == 0 {
                            seen += 1;
                            labels[digit] = seen;
                        }
                        text[at] = labels[digit];
                        is_smaller |= text[at] < best[at];
                        if !is_smaller && text[at] > best[at] {
                            continue 'arrangement;
                        }
                    }
                }
                best = text;
            }
        }
    }
    drawn(|row, column| best[row][column])
}

fn drawn(digit: impl Fn(usize, usize) -> usize) -> Grid {
    Grid::from_digits(std::array::from_fn(|i| digit(i / 9, i % 9) as u8)).unwrap()
}

/// Grids with many equal lines, or with many arrangements that spell the same.
fn symmetric_grids() -> Vec<Grid> {
    vec![
        drawn(|row, column| (row * 3 + row / 3 + column) % 9 + 1),
        drawn(|row, column| (row + column) % 9 + 1),
        drawn(|row, column| (row + column) % 2),
        drawn(|row, column| if row == column { row + 1 } else { 0 }),
        drawn(|row, column| if row % 3 == 0 { column + 1 } else { 0 }),
        drawn(|row, column| row / 3 * 3 + column / 3 + 1),
        drawn(|row, column| row % 3 * 3 + column % 3 + 1),
        drawn(|_, column| column + 1),
    ]
}

/// Any digits anywhere. Few kinds of digit make for many ties.
fn lawless_grids() -> impl Strategy<Value = Grid> {
    (0..=81_usize, 1..=9_usize, any::<u64>()).prop_map(|(clues, kinds, seed)| {
        let (mut digits, mut random) = ([0; 81], Random::new(seed, 0));
        digits[..clues].fill_with(|| random.below(kinds) as u8 + 1);
        random.shuffle(&mut digits);
        Grid::from_digits(digits).unwrap()
    })
}

/// A symmetric grid with a few cells changed.
fn nearly_symmetric_grids() -> impl Strategy<Value = Grid> {
    let changes = prop::collection::vec((0..81_usize, 0..=9_u8), 0..4);
    (prop::sample::select(symmetric_grids()), changes).prop_map(|(grid, changes)| {
        let mut digits = *grid.digits();
        changes.into_iter().for_each(|(cell, digit)| digits[cell] = digit);
        Grid::from_digits(digits).unwrap()
    })
}

/// Solved grids, and as many Latin squares whose shuffled lines break the boxes.
fn latin_squares() -> impl Strategy<Value = Grid> {
    (any::<u64>(), any::<bool>()).prop_map(|(seed, keeps_boxes)| {
        let puzzle = Generator::new(seed).with_kind(PuzzleKind::Easy).puzzles(0..1).unwrap()[0];
        let solved = *Lanes::default().solve(&puzzle, &Task::default()).solution().unwrap();
        let mut lines: [usize; 9] = std::array::from_fn(|line| line);
        if !keeps_boxes {
            Random::new(seed, 0).shuffle(&mut lines);
        }
        drawn(|row, column| solved.digits()[9 * lines[row] + lines[column]].into())
    })
}

#[test]
fn uniform_grids_have_the_obvious_form() {
    assert_eq!(Grid::EMPTY.canonical(), Grid::EMPTY);
    assert_eq!(drawn(|_, _| 7).canonical(), drawn(|_, _| 1));
    assert_eq!(drawn(|_, column| 9 - column).canonical(), drawn(|row, _| row + 1));
}

#[test]
fn the_form_of_puzzles_and_symmetric_grids_equals_brute_force() {
    let puzzles = oracle::verdicts().into_iter().take(3).map(|verdict| verdict.puzzle);
    for grid in puzzles.chain([SOLVED.parse().unwrap()]).chain(symmetric_grids().drain(..2)) {
        assert_eq!(grid.canonical(), brute_force(&grid), "{grid}");
    }
}

proptest! {
    #![proptest_config(oracle::seeded(6))]

    #[test]
    fn the_form_of_any_grid_equals_brute_force(grid in lawless_grids()) {
        prop_assert_eq!(grid.canonical(), brute_force(&grid));
    }

    #[test]
    fn the_form_of_a_latin_square_equals_brute_force(grid in latin_squares()) {
        prop_assert_eq!(grid.canonical(), brute_force(&grid));
    }
}

proptest! {
    #![proptest_config(oracle::seeded(1500))]

    #[test]
    fn no_transformation_changes_the_form(
        grid in prop_oneof![
            6 => lawless_grids(),
            3 => oracle::grids(0..80),
            1 => latin_squares(),
            1 => nearly_symmetric_grids(),
        ],
        seed: u64,
    ) {
        let (form, moved) = (grid.canonical(), Transform::random(&mut Random::new(seed, 0)).apply(&grid));
        prop_assert_eq!(moved.canonical(), form);
        prop_assert!(form <= moved);
        prop_assert_eq!(form.clue_count(), grid.clue_count());
        prop_assert_eq!(form.clash().is_some(), grid.clash().is_some());
    }
}
