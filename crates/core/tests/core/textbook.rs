//! The teaching solvers are the algorithms that their names say.

use ninefold_core::{Grid, Outcome, SolverSpec, Task};
use proptest::prelude::*;

use crate::oracle;

fn solve(solver: &str, puzzle: &Grid, limit: u64) -> Outcome {
    solver.parse::<SolverSpec>().unwrap().build().solve(puzzle, &Task::default().with_limit(limit))
}

#[test]
fn naive_makes_4208_placements_on_the_textbook_puzzle() {
    assert_eq!(solve("naive", &oracle::verdicts()[0].puzzle, 1).guesses(), 4208);
}

#[test]
fn mrv_needs_no_guess_where_naked_singles_suffice() {
    assert_eq!(solve("mrv", &oracle::verdicts()[0].puzzle, 2).guesses(), 0);
}

proptest! {
    #![proptest_config(oracle::seeded(60))]

    #[test]
    fn bitmask_walks_the_tree_of_naive(puzzle in oracle::grids(28..50), limit in 1..5_u64) {
        prop_assert_eq!(solve("bitmask", &puzzle, limit), solve("naive", &puzzle, limit));
    }

    #[test]
    fn naive_finds_the_smallest_solution_first(puzzle in oracle::grids(36..50)) {
        let smallest = oracle::solutions(&puzzle, usize::MAX).into_iter().min();
        prop_assert_eq!(solve("naive", &puzzle, 1).solution().copied(), smallest);
    }
}
