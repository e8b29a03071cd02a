//! `dlx` is Algorithm X, and searches in the order on which the generator relies.

use ninefold_core::{Grid, SolverSpec, Task};

fn solutions_and_guesses(puzzle: &str) -> (u64, u64) {
    let mut dlx = "dlx".parse::<SolverSpec>().unwrap().build();
    let outcome = dlx.solve(&puzzle.parse::<Grid>().unwrap(), &Task::default());
    (outcome.solutions(), outcome.guesses())
}

#[test]
fn a_hidden_single_is_no_guess() {
    let hidden_singles_only =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    assert_eq!(solutions_and_guesses(hidden_singles_only), (1, 0));
}

#[test]
fn the_last_row_of_a_column_is_no_guess() {
    let open_rectangle =
        "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
    assert_eq!(solutions_and_guesses(open_rectangle), (2, 1));
}

#[test]
fn the_order_of_the_search_is_pinned() {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    assert_eq!(solutions_and_guesses(hard), (1, 160));
}
