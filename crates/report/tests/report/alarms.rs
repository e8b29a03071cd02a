use ninefold_report::Report;

use crate::fixture::*;

/// Two solvers' answers to one puzzle, each a status and a count, under a limit of ten.
fn answers(first: (&'static str, u64), second: (&'static str, u64)) -> Report {
    let answer = |solver, (status, solutions)| Row { status, solutions, ..row(solver, 7, 1, 100) };
    let (desk, rows) = (Desk::new(), [answer("a", first), answer("b", second)]);
    load(&[desk.save("r.csv", &rows, |manifest| manifest.task.limit = 10)], None).unwrap()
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
    let ranking = load(&[first, desk.save("b.csv", &second, |_| ())], None).unwrap().ranking();
    assert!(ranking.starts_with("ALARM: b gave 40 wrong answers on set, so"), "{ranking}");
    assert_has(&ranking, "Solvers disagree on 40 puzzles. Checked solutions prove b wrong.\n");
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
        ranking.starts_with(
            "ALARM: cheat gave 1 wrong answer on set, so it gets no rank.\n  Line 3: r1c2"
        ),
        "{ranking}"
    );
    assert_has(&ranking, "1  honest");
    let page = desk.read("out/report.html");
    assert!(page.find("1 wrong answer").unwrap() < page.find("id=\"answer\"").unwrap());
}

#[test]
fn a_wrong_answer_from_a_throughput_pass_adds_no_puzzle() {
    let mut extra = rows("a", 1, 1, fast);
    (extra[0].status, extra[0].error) = ("wrong", "any words".into());
    let desk = Desk::new();
    let all = [rows("a", 40, 1, fast), extra, rows("b", 40, 1, slow)].concat();
    let results = desk.save("r.csv", &all, |manifest| {
        add_pass(manifest, "a", 1, (400, 9000));
        manifest.comparison.as_mut().unwrap().throughput[0].originals = 40;
    });
    desk.publish(&[results], None);
    assert_has(&desk.read("out/report.html"), "The results cover 40 puzzles.<");
}

#[test]
fn every_refuted_row_counts_as_wrong_however_many_there_are() {
    let mut zero = rows("zero", 12_000, 1, |_, _| 10);
    zero.iter_mut().skip(3).for_each(|row| row.status = "unsolvable");
    let desk = Desk::new();
    desk.report(&[zero, rows("honest", 12_000, 1, |_, _| 100)].concat());
    assert_eq!(
        desk.columns("summary", "solver finished wrong fault"),
        ["honest 12000 0 ", "zero 3 11997 wrong"]
    );
    assert_has(&desk.read("out/tables/set-times.md"), "| 3 of 12,000 |");
    let outcomes = desk.read("out/tables/set-outcomes.md");
    assert_has(&outcomes, "| Solver | unique | wrong |");
    assert_has(&outcomes, "| zero (wrong answers) | 3 | 11,997 |");
}

#[test]
fn a_second_solution_refutes_unique_and_the_same_one_does_not() {
    for (digit, counts, blame) in [
        ("2", "a 0 1", "Checked solutions prove a wrong."),
        ("1", "a 1 0", "Nothing shows which answers of a and b are right."),
    ] {
        let other = Row { status: "multiple", solution: digit.repeat(81), ..row("b", 1, 1, 50) };
        let desk = Desk::new();
        assert_has(&desk.report(&[row("a", 1, 1, 100), other]).ranking(), blame);
        assert_eq!(desk.columns("summary", "solver finished wrong"), ["b 1 0", counts]);
    }
}
