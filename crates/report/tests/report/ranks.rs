//! Ranks, findings and speed-ups tell one story.

use crate::fixture::*;

fn claiming(solver: &str, status: &'static str, time: fn(u64, u64) -> u64) -> Vec<Row> {
    rows(solver, 10, 2, time).into_iter().map(|row| Row { status, ..row }).collect()
}

#[test]
fn a_solver_refuted_by_a_solution_has_no_rank_and_puzzles_count_once() {
    let desk = Desk::new();
    let all = [claiming("zero", "unsolvable", fast), claiming("mrv", "unique", slow)];
    let ranking = desk.report(&all.concat()).ranking();
    for part in ["disagree on 10 puzzles", "1  mrv", "–  zero", "zero gave 20 wrong answers on set"]
    {
        assert_has(&ranking, part);
    }
    assert!(!ranking.contains("as fast"), "{ranking}");
    assert_has(&desk.read("out/tables/set-throughput.md"), "zero (wrong answers)");
    assert_eq!([0, 1].map(|row| desk.summary()[row]["fault"].clone()), ["", "wrong"]);
}

#[test]
fn an_unresolved_disagreement_ranks_neither_side() {
    let all = [claiming("one", "unique", fast), claiming("two", "multiple", slow)];
    let desk = Desk::new();
    let ranking = desk.report(&all.concat()).ranking();
    assert_eq!(desk.summary()[0]["fault"], "disputed");
    assert_eq!(ranking.matches("(disputed answers)").count(), 2, "{ranking}");
    assert_has(&ranking, "no solver can be ranked");
}

/// As fast as 1,000 ns a puzzle, give or take a great deal.
fn erratic() -> Vec<Row> {
    rows("erratic", 40, 3, |_, round| [100, 300, 2500][round as usize - 1])
}

#[test]
fn a_beaten_solver_is_no_leader() {
    let set =
        [erratic(), rows("good", 40, 3, |_, _| 1000), rows("beaten", 40, 3, |_, _| 1300)].concat();
    let other = set.iter().map(|row| Row { dataset: "other".into(), ..row.clone() }).collect();
    let ranking = Desk::new().report(&[set, other].concat()).ranking();
    for part in ["too much to be sure of a winner", "1  good", "3  beaten", "; good beat it\n"] {
        assert_has(&ranking, part);
    }
}

#[test]
fn a_lower_rank_after_a_tie_is_explained() {
    let all = [rows("good", 40, 3, |_, _| 1000), erratic(), rows("beaten", 40, 3, |_, _| 1300)];
    assert_has(&Desk::new().report(&all.concat()).ranking(), "; good beat it\n");
}

#[test]
fn a_wide_interval_is_inconclusive() {
    let ranking =
        Desk::new().report(&[erratic(), rows("b", 40, 3, |_, _| 1000)].concat()).ranking();
    assert_has(&ranking, "1.03 times as fast as b, but the times vary too much");
    assert!(!ranking.contains("no different"), "{ranking}");
}

#[test]
fn one_solver_entered_twice_is_no_different_and_that_is_said_once() {
    let again = rows("again", 40, 5, |line, round| fast(line, round) + line * round % 7 * 500);
    let ranking = Desk::new().report(&[rows("a", 40, 5, fast), again].concat()).ranking();
    let (findings, table) = ranking.split_once("\n\n").unwrap();
    assert_has(table, "no different");
    assert_eq!(findings.matches("no different").count(), 1, "{findings}");
}

#[test]
fn a_speedup_is_the_ratio_of_the_rates_whatever_the_rows_say() {
    let hard_later = rows("a", 400, 3, |line, _| if line <= 40 { 100 } else { 1100 });
    let desk = Desk::new();
    let path = desk.save("r.csv", &[hard_later, rows("b", 40, 3, |_, _| 50)].concat(), |it| {
        add_pass(it, "a", 1, (400, 400_000));
        add_pass(it, "b", 1, (40, 360_000));
    });
    let ranking = desk.publish(&[path], None).ranking();
    assert_eq!(desk.columns("summary", "puzzles_per_second"), ["1000000", "111111"]);
    assert_eq!(desk.columns("speedups", "speedup verdict"), ["9 faster"]);
    ["9.00 times as fast", "9.00× slower"].iter().for_each(|it| assert_has(&ranking, it));
}

/// So many of 100 puzzles are finished, and every attempt takes `time_ns`.
fn finishing(solver: &str, finished: u64, time_ns: u64) -> Vec<Row> {
    let status = |row: &Row| if row.line <= finished { "unique" } else { "timeout" };
    let all = rows(solver, 100, 2, |_, _| time_ns).into_iter();
    all.map(|row| Row { status: status(&row), ..row }).collect()
}

#[test]
fn a_solver_that_finishes_clearly_fewer_ranks_lower_and_is_never_called_faster() {
    let desk = Desk::new();
    let all = [finishing("quitter", 12, 1000), finishing("stayer", 70, 2890)];
    let ranking = desk.report(&all.concat()).ranking();
    for part in ["1  stayer", "2  quitter", "solved fewer", "quitter only 24 of 200"] {
        assert_has(&ranking, part);
    }
    assert!(!ranking.contains("×"), "{ranking}");
    assert_eq!(desk.columns("speedups", "solver verdict"), ["stayer finished_more"]);
    assert_has(&desk.read("out/tables/set-throughput.md"), "quitter (finished fewer)");
    assert_has(&desk.read("out/tables/set-speedups.md"), "| – | – | finished more |");
}

#[test]
fn a_gap_in_finishing_that_may_be_chance_decides_nothing_and_a_small_one_hides_no_speed() {
    for (finished, verdict) in [(60, "inconclusive"), (68, "faster")] {
        let desk = Desk::new();
        desk.report(&[finishing("a", finished, 1000), finishing("b", 70, 3000)].concat());
        assert_eq!(desk.columns("speedups", "solver verdict"), [format!("a {verdict}")]);
    }
}

#[test]
fn no_solver_ranks_above_one_that_finishes_clearly_more() {
    let mut random = ninefold_core::Random::new(1, 0);
    for _ in 0..20 {
        let shares = [(); 5].map(|()| 10 + 30 * random.below(4) as u64);
        let named = shares.iter().enumerate().map(|(place, &share)| {
            finishing(&format!("{share}-{place}"), share, 1000 << random.below(8))
        });
        let desk = Desk::new();
        let path = desk.save("r.csv", &Vec::from_iter(named).concat(), |_| ());
        let ranking = load(&[path], None).unwrap().ranking();
        let share =
            |row: &str| row.split([' ', '-']).filter(|it| !it.is_empty()).nth(1)?.parse().ok();
        let order: Vec<u64> = ranking.lines().skip(3).map_while(share).collect();
        assert!(order.len() == 5 && order.is_sorted_by(|a, b| a >= b), "{ranking}");
    }
}

#[test]
fn solvers_with_no_grid_in_common_are_ranked_apart_only_by_a_clear_gap() {
    for (percent, second) in [(102, "1  b"), (300, "2  b")] {
        let others = rows("b", 40, 3, |line, round| fast(line, round) * percent / 100).into_iter();
        let others = others.map(|row| Row { puzzle: row.puzzle.replacen('.', "9", 1), ..row });
        let all = [rows("a", 40, 3, fast), others.collect()].concat();
        let ranking = Desk::new().report(&all).ranking();
        assert_has(&ranking, second);
    }
}
