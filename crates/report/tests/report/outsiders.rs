//! What the manifest says of programs and libraries.

use ninefold_results::{Manifest, Outside, Process};

use crate::fixture::*;

fn enter(manifest: &mut Manifest, solver: &str, adjust: impl FnOnce(&mut Outside)) {
    adjust(manifest.outside.entry(solver.into()).or_default());
}

/// The verdict on two programs, each with its start-up and its time for solving, in microseconds.
fn verdict(programs: [(u64, u64); 2]) -> (String, String) {
    let named = || ["a", "b"].into_iter().zip(programs);
    let all = named()
        .flat_map(|(name, (startup, own))| rows(name, 40, 3, move |_, _| 1000 * (startup + own)));
    let desk = Desk::new();
    let results = desk.save("r.csv", &Vec::from_iter(all), |manifest| {
        for (name, (startup, _)) in named().filter(|(_, (startup, _))| *startup > 0) {
            let process = Process { startup_ns: Some(1000 * startup), ..Process::default() };
            enter(manifest, name, |it| it.process = Some(process));
        }
    });
    let ranking = desk.publish(&[results], None).ranking();
    (desk.columns("speedups", "verdict").remove(0), ranking)
}

#[test]
fn a_gap_counts_only_if_it_is_there_without_the_start_ups() {
    for (programs, expected, ranks) in [
        ([(1000, 500), (20_000, 500)], "hidden_by_startup", "1 2"),
        ([(20_000, 10), (20_000, 50)], "hidden_by_startup", "1 1"),
        ([(1000, 9000), (20_000, 500)], "hidden_by_startup", "1 2"),
        ([(0, 1), (20_000, 1000)], "hidden_by_startup", "1 P1"),
        ([(0, 1), (20_000, 5000)], "faster", "1 2"),
        ([(1000, 500), (20_000, 5000)], "faster", "1 2"),
        ([(1000, 50_000), (1000, 50_000)], "no_different", "1 1"),
    ] {
        let (verdict, ranking) = verdict(programs);
        assert_eq!(verdict, expected, "{programs:?}");
        let rows = ranking.lines().skip(3).take(2).filter_map(|row| row.split_whitespace().next());
        assert_eq!(Vec::from_iter(rows).join(" "), ranks, "{ranking}");
    }
}

#[test]
fn the_spread_of_a_far_quicker_solver_hides_nothing() {
    let all = [rows("a", 14, 1, |line, _| 10 * line.pow(3)), rows("b", 14, 1, |_, _| 147_000_000)];
    let process = Process { startup_ns: Some(109_000_000), ..Process::default() };
    let desk = Desk::new();
    let results =
        desk.save("r.csv", &all.concat(), |it| enter(it, "b", |it| it.process = Some(process)));
    desk.publish(&[results], None);
    assert_eq!(desk.columns("speedups", "verdict"), ["faster"]);
}

#[test]
fn times_are_shown_with_and_without_the_start_up() {
    let (_, ranking) = verdict([(1000, 500), (20_000, 30)]);
    assert_has(&ranking, "  a         1.50 ms   1.00 ms         500 µs");
    assert_has(&ranking, "  b         20.0 ms   20.0 ms  under 2.00 ms");
}

#[test]
fn two_builds_under_one_name_are_kept_apart() {
    for (hash, solvers) in [("old", &["x"][..]), ("new", &["x (run 1)", "x (run 2)"])] {
        let desk = Desk::new();
        let save = |name, hash: &str, time| {
            desk.save(name, &rows("x", 5, 1, |_, _| time), |it| {
                enter(it, "x", |it| it.hash = hash.into())
            })
        };
        let ranking =
            desk.publish(&[save("1.csv", "old", 10), save("2.csv", hash, 20)], None).ranking();
        assert_eq!(desk.columns("summary", "solver"), solvers);
        assert_eq!(ranking.contains("Different programs or libraries were named x"), hash == "new");
    }
}

#[test]
fn marks_count_refuted_answers_and_name_the_first_failure() {
    let mut theirs = rows("=pupil", 4, 1, |_, _| 2000);
    (theirs[1].status, theirs[1].solutions, theirs[1].solution) = ("unsolvable", 0, String::new());
    theirs[2].status = "timeout";
    let desk = Desk::new();
    let all = [rows("dlx", 4, 1, |_, _| 1000), theirs.clone()].concat();
    desk.publish(&[desk.save("r.csv", &all, |it| enter(it, "=pupil", |_| ()))], None);
    let columns = "solver correct wrong timed_out mean_ns failed_line failed_puzzle failed_error";
    let failed =
        format!("'=pupil 2 1 1 2000 2 {} it said no solution, but there is one", theirs[1].puzzle);
    assert_eq!(desk.columns("marks", columns), [failed, "dlx 4 0 0 1000   ".into()]);
    desk.report(&all);
    assert!(!desk.path("out/marks.csv").exists());
}
