//! `speedups.csv` and `changes.csv`, whose columns and keywords are frozen.

use std::slice;

use crate::fixture::*;

#[test]
fn speedups_have_a_row_for_each_pair() {
    let desk = Desk::new();
    desk.report(&limited(
        [
            rows("=a", 40, 3, |_, _| 1000),
            rows("b", 40, 3, |_, _| 1010),
            rows("c", 10, 2, |_, _| u64::MAX),
            rows("d", 1, 1, |_, _| u64::MAX),
        ]
        .concat(),
    ));
    assert_eq!(
        desk.read("out/speedups.csv"),
        "dataset,solver,against,speedup,speedup_low,speedup_high,bound,verdict,rounds,puzzles,\
         attempts,coverage,guess_ratio,guess_ratio_low,guess_ratio_high,guess_bound,guess_verdict\n\
         set,'=a,b,1.01,1.01,1.01,,no_different,3,40,120,all,,,,,\n\
         set,'=a,c,400,400,400,at_least,faster,2,10,20,all,,,,,\n\
         set,'=a,d,400,,,at_least,faster,1,1,1,all,,,,,\n\
         set,b,c,396.04,396.04,396.04,at_least,faster,2,10,20,all,,,,,\n\
         set,b,d,396.04,,,at_least,faster,1,1,1,all,,,,,\n\
         set,c,d,1,,,capped,inconclusive,1,1,1,all,,,,,\n"
    );
}

#[test]
fn changes_have_a_row_for_each_rate() {
    let desk = Desk::new();
    let steady = |solver, rounds, time| rows(solver, 4, rounds, move |_, _| time);
    let then = [steady("a", 2, 1000), steady("b", 2, 1000)].concat();
    let mut now = [steady("a", 3, 4000), steady("b", 3, 500)].concat();
    now[12].status = "wrong";
    desk.publish(
        &[desk.save("now.csv", &now, |_| ())],
        Some(&desk.save("then.csv", &then, |_| ())),
    );
    assert_eq!(
        desk.read("out/changes.csv"),
        "dataset,solver,threads,basis,baseline_puzzles_per_second,puzzles_per_second,speedup,\
         speedup_low,speedup_high,bound,verdict,baseline_rounds,rounds,baseline_mean_guesses,\
         mean_guesses,guess_ratio,guess_ratio_low,guess_ratio_high,guess_bound,guess_verdict\n\
         set,a,1,row_times,1000000,250000,0.25,0.25,0.25,,slower,2,3,0,0,,,,,\n\
         set,b,1,row_times,1000000,2000000,2,2,2,at_most,not_judged,2,3,0,0,,,,,\n"
    );
}

#[test]
fn a_report_without_a_baseline_removes_its_own_changes_but_not_a_users() {
    let desk = Desk::new();
    let results = desk.save("r.csv", &rows("a", 4, 2, fast), |_| ());
    desk.publish(slice::from_ref(&results), Some(&results));
    assert!(desk.path("out/changes.csv").exists());
    desk.publish(slice::from_ref(&results), None);
    assert!(!desk.path("out/changes.csv").exists());
    desk.write("out/changes.csv", "dataset,mine\n");
    desk.publish(&[results], None);
    assert_eq!(desk.read("out/changes.csv"), "dataset,mine\n");
}
