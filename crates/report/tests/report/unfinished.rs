//! Time-outs and wrong answers count with what their rows say.

use crate::fixture::*;

#[test]
fn an_unfinished_row_has_the_time_that_it_used_and_pays_twice_the_timeout() {
    let wrong = Row { status: "wrong", ..row("wrong", 2, 1, 3000) };
    let late = Row { status: "timeout", ..row("late", 2, 1, LIMIT_NS + 9123) };
    let desk = Desk::new();
    desk.report(&[row("wrong", 1, 1, 2000), wrong, row("late", 1, 1, 2000), late]);
    assert_eq!(
        desk.columns("summary", "solver p99_ns max_ns penalised_mean_ns"),
        ["late 409000 409123 401000", "wrong 3000 3000 401000"]
    );
    assert_has(&desk.read("out/tables/set-times.md"), "| ≥ 3.00 µs | ≥ 3.00 µs | 401 µs |");
}

#[test]
fn mean_guesses_stand_beside_the_puzzles_reached_and_a_timeout_makes_them_a_bound() {
    let cut = rows("cut", 2, 1, |line, _| if line == 1 { 18_000 } else { u64::MAX });
    let desk = Desk::new();
    desk.report(&limited([rows("whole", 5, 1, |_, _| 18_000), cut].concat()));
    let table = desk.read("out/tables/set-outcomes.md");
    assert_has(&table, "| whole | 5 | 0 | 5 | 2.00 |\n| cut | 1 | 1 | 2 | ≥ 23.0 |");
    assert_eq!(desk.columns("summary", "at_least"), ["", "p90_ns p99_ns max_ns mean_guesses"]);
}
