//! Looks for grids on which `band` and `lanes` are slow: `cargo bench --bench tail`.
//!
//! The two make the same guesses, so grids are ranked by guesses and only the worst are timed.

use std::{cmp::Reverse, time::Instant};

use ninefold_core::{Band, Grid, Lanes, Random, Solver, Task, Transform};

const RANDOM_GRIDS: usize = 10_000_000;
const EQUIVALENTS: usize = 20_000;
/// The guesses that all climbs together may spend: about a minute and a half.
const CLIMBING_BUDGET: u64 = 300_000_000;
const STEPS_WITHOUT_GAIN: usize = 1_500;

/// How many of the worst grids are timed.
const KEPT: usize = 50;

const VERDICTS: &str = include_str!("../../crates/core/tests/fixtures/verdicts.txt");

fn main() {
    let random = &mut Random::new(1, 0);
    println!("| Grids | Most guesses | Slowest, `band` | Slowest, `lanes` |\n|---|---|---|---|");

    let mut worst = worst_of((0..RANDOM_GRIDS).map(|_| sparse(random)));
    print_row("Ten million random ones with 8 to 25 clues", &worst);

    let known = VERDICTS.lines().filter_map(|line| line.get(..81)?.parse::<Grid>().ok());
    let copies = known.flat_map(|grid| std::iter::repeat_n(grid, EQUIVALENTS));
    let disguised = worst_of(copies.map(|grid| Transform::random(random).apply(&grid)));
    print_row("20,000 equivalents of each edge case in the tests", &disguised);

    let mut budget = CLIMBING_BUDGET;
    while budget > 0 {
        let start = worst[random.below(worst.len())];
        let summit = climb(Transform::random(random).apply(&start), &mut budget, random);
        worst = worst_of(worst.into_iter().chain([summit]));
    }
    print_row("Hill climbing from the worst so far", &worst);
    println!("\nThe grid with the most guesses: {}", worst[0]);
}

fn worst_of(mut grids: impl Iterator<Item = Grid>) -> Vec<Grid> {
    let (mut lanes, mut worst) = (Lanes::default(), Vec::new());
    loop {
        let batch: Vec<_> = grids.by_ref().take(10_000).collect();
        if batch.is_empty() {
            return worst.into_iter().map(|(_, grid)| grid).collect();
        }
        let outcomes = lanes.solve_all(&batch, &Task::default());
        worst.extend(outcomes.iter().map(|outcome| Reverse(outcome.guesses())).zip(batch));
        worst.sort_unstable();
        worst.dedup();
        worst.truncate(KEPT);
    }
}

fn print_row(name: &str, worst: &[Grid]) {
    let guesses = Band::default().solve(&worst[0], &Task::default()).guesses();
    let band = slowest(&mut Band::default(), worst, 1);
    let lanes = slowest(&mut Lanes::default(), worst, 32);
    println!("| {name} | {guesses} | {band:.2} ms | {lanes:.2} ms |");
}

/// The most milliseconds for one grid in a batch of its copies, by the median of three runs.
fn slowest(solver: &mut dyn Solver, grids: &[Grid], copies: usize) -> f64 {
    let time = |&grid: &Grid| {
        let mut times = [(); 3].map(|()| {
            let start = Instant::now();
            solver.solve_all(&vec![grid; copies], &Task::default());
            start.elapsed()
        });
        times.sort();
        times[1].as_secs_f64() * 1e3 / copies as f64
    };
    grids.iter().map(time).fold(0.0, f64::max)
}

fn sparse(random: &mut Random) -> Grid {
    (0..8 + random.below(18)).fold(Grid::EMPTY, |grid, _| with_new_clue(grid, random))
}

/// Adds a clue that clashes with no other.
fn with_new_clue(grid: Grid, random: &mut Random) -> Grid {
    loop {
        let (cell, digit) = (random.below(81), random.below(9) as u8 + 1);
        let changed = with_digit(grid, cell, digit);
        if grid.digits()[cell] == 0 && changed.clash().is_none() {
            return changed;
        }
    }
}

fn with_digit(grid: Grid, cell: usize, digit: u8) -> Grid {
    let mut digits = *grid.digits();
    digits[cell] = digit;
    Grid::from_digits(digits).expect("a digit up to 9")
}

/// Removes, adds or moves clues for as long as that brings more guesses.
fn climb(mut grid: Grid, budget: &mut u64, random: &mut Random) -> Grid {
    let mut band = Band::default();
    let (mut most, mut stale) = (0, 0);
    while stale < STEPS_WITHOUT_GAIN && *budget > 0 {
        let (mut next, change) = (grid, random.below(4));
        let clue = grid.clues().nth(random.below(grid.clue_count()));
        if change != 0
            && let Some((cell, _)) = clue
        {
            next = with_digit(next, cell, 0);
        }
        if change != 1 && next.clue_count() < 30 {
            next = with_new_clue(next, random);
        }
        let guesses = band.solve(&next, &Task::default()).guesses();
        *budget = budget.saturating_sub(guesses + 1);
        stale = if guesses > most { 0 } else { stale + 1 };
        if guesses >= most {
            (grid, most) = (next, guesses);
        }
    }
    grid
}
