//! Slowdowns against a baseline, as `--fail-if-slower` finds them.

use crate::fixture::*;

fn slowdowns(then: &[Row], now: &[Row], factor: f64) -> Option<Vec<String>> {
    let desk = Desk::new();
    let (then, now) = (desk.save("then.csv", then, |_| ()), desk.save("now.csv", now, |_| ()));
    load(&[now], Some(&then)).unwrap().slowdowns(factor)
}

fn timed(by_round: [u64; 3]) -> Vec<Row> {
    limited(rows("a", 40, 3, |_, round| by_round[round as usize - 1]))
}

#[test]
fn only_a_slowdown_that_the_whole_interval_shows_counts() {
    let count = |now, factor| slowdowns(&timed([1000; 3]), &timed(now), factor).unwrap().len();
    assert_eq!([1.1, 1.29, 1.31].map(|factor| count([1300; 3], factor)), [1, 1, 0]);
    assert_eq!([count([900, 1300, 1700], 1.1), count([500; 3], 1.0)], [0, 0]);
}

#[test]
fn time_outs_count_against_this_run_and_prove_nothing_in_the_baseline() {
    let found = slowdowns(&timed([1000; 3]), &timed([u64::MAX; 3]), 1.1).unwrap();
    assert_eq!(found, ["a on set takes at least 400 times as long"]);
    let mut then = timed([1000; 3]);
    then[0].status = "timeout";
    assert_eq!(slowdowns(&then, &timed([2000; 3]), 1.1), Some(Vec::new()));
}

#[test]
fn a_baseline_with_nothing_in_common_is_no_pass() {
    assert_eq!(slowdowns(&rows("b", 40, 3, fast), &timed([1000; 3]), 1.1), None);
}
