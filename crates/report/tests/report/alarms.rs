use ninefold_report::Report;

use crate::fixture::*;

/// Two solvers' answers to one puzzle, each a status and a count, under a limit of ten.
fn answers(first: (&'static str, u64), second: (&'static str, u64)) -> Report {
    let answer = |solver, (status, solutions)| Row { status, solutions, ..row(solver, 7, 1, 100) };
    let (desk, rows) = (Desk::new(), [answer("a", first), answer("b", second)]);
    Report::load(&[desk.save("r.csv", &rows, |manifest| manifest.task.limit = 10)], None).unwrap()
}

#[test]
fn answers_that_can_both_be_true_raise_no_alarm() {
    for (first, second) in [
        (("conflict", 0), ("unsolvable", 0)),
        (("solved", 1), ("unique", 1)),
        (("solved", 1), ("multiple", 5)),
        (("multiple", 10), ("multiple", 20_000)),
        (("timeout", 0), ("unique", 1)),
    ] {
        assert!(!answers(first, second).has_alarms(), "{first:?} {second:?}");
    }
}

#[test]
fn answers_that_cannot_both_be_true_do() {
    for (first, second) in [
        (("unique", 1), ("unsolvable", 0)),
        (("unique", 1), ("multiple", 2)),
        (("solved", 1), ("conflict", 0)),
        (("multiple", 5), ("multiple", 6)),
        (("multiple", 5), ("multiple", 10)),
    ] {
        assert!(answers(first, second).has_alarms(), "{first:?} {second:?}");
    }
}

#[test]
fn solutions_may_differ_only_if_there_are_several() {
    for (status, is_alarming) in [("multiple", false), ("solved", false), ("unique", true)] {
        let other = Row { status, solution: "2".repeat(81), ..row("b", 1, 1, 100) };
        let report = Desk::new().report(&[Row { status, ..row("a", 1, 1, 100) }, other]);
        assert_eq!(report.has_alarms(), is_alarming, "{status}");
    }
}

#[test]
fn disagreements_are_found_outside_the_sample_and_across_files() {
    let desk = Desk::new();
    let mut second = rows("b", 40_000, 1, |_, _| 200);
    second.iter_mut().skip(4).step_by(1000).for_each(|row| row.status = "unsolvable");
    let first = desk.save("a.csv", &rows("a", 40_000, 1, |_, _| 100), |_| ());
    let ranking =
        Report::load(&[first, desk.save("b.csv", &second, |_| ())], None).unwrap().ranking();
    assert!(ranking.starts_with("ALARM: Solvers disagree on 40 puzzles"), "{ranking}");
    assert_has(&ranking, "set, line 5: a found exactly 1 solution; b found no solution.");
}

#[test]
fn a_wrong_answer_comes_first_and_costs_the_solver_its_rank() {
    let mut cheat = rows("cheat", 40, 3, fast);
    (cheat[2].status, cheat[2].error) = ("wrong", "r1c2 changes a clue".into());
    let desk = Desk::new();
    let report = desk.report(&[cheat, rows("honest", 40, 3, slow)].concat());
    assert!(report.has_alarms());
    let ranking = report.ranking();
    assert!(
        ranking.starts_with("ALARM: cheat gave 1 wrong answer on set.\n  Line 3: r1c2"),
        "{ranking}"
    );
    assert_has(&ranking, "1  honest");
    let page = desk.read("out/report.html");
    assert!(page.find("1 wrong answer").unwrap() < page.find(">Findings<").unwrap());
}
