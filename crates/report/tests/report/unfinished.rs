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
    let table = |name| desk.read(&format!("out/tables/set-{name}.md"));
    assert_has(
        &table("guesses"),
        "| whole | 2.00 | 2 | 2 | 2 | 2 | 5 | in its own way |\n| cut | ≥ 23.0 | 2 | ≥ 44 |",
    );
    assert_has(&table("outcomes"), "| whole | 5 | 0 | 5 of 5 | 5 |\n| cut | 1 | 1 | 1 of 2 | 2 |");
    assert_eq!(desk.columns("summary", "success_rate"), ["1", "0.5"]);
}

#[test]
fn failures_that_only_the_passes_had_are_shown() {
    let desk = Desk::new();
    let results = desk.save("r.csv", &rows("a", 40, 1, fast), |manifest| {
        add_pass(manifest, "a", 1, (8, 1_000_000));
        manifest.comparison.as_mut().unwrap().throughput[0].failures = 2;
    });
    let ranking = desk.publish(&[results], None).ranking();
    assert_has(&ranking, "all 40    ≤ 8,000");
    assert_has(&ranking, "while rates were measured: at worst 2 of 8, by a on set.");
    assert_has(&desk.read("out/tables/set-throughput.md"), "| 1 | 6 of 8 |");
    assert_eq!(desk.columns("summary", "timeouts timed_attempts timed_failures"), ["0 8 2"]);
}

#[test]
fn weak_evidence_is_never_no_different() {
    let verdict = |puzzles, time: fn(u64, u64) -> u64, paused| {
        let all = limited([rows("a", puzzles, 3, time), rows("b", puzzles, 3, time)].concat());
        let desk = Desk::new();
        let results = desk.save("r.csv", &all, |manifest| {
            manifest.comparison.get_or_insert_default().paused_share = Some(paused);
        });
        desk.publish(std::slice::from_ref(&results), Some(&results));
        [
            desk.columns("speedups", "verdict").remove(0),
            desk.columns("changes", "verdict").remove(0),
        ]
    };
    let steady = |_, _| 1000;
    assert_eq!(verdict(30, steady, 0.0), ["no_different"; 2]);
    assert_eq!(verdict(29, steady, 0.0), ["inconclusive"; 2]);
    assert_eq!(verdict(30, steady, 0.2), ["inconclusive"; 2]);
    assert_eq!(
        verdict(30, |line, _| if line < 25 { u64::MAX } else { 1000 }, 0.0),
        ["inconclusive"; 2]
    );
}
