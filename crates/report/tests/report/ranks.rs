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
    for part in ["disagree on 10 puzzles", "1  mrv", "–  zero", "zero gave wrong answers on set"]
    {
        assert_has(&ranking, part);
    }
    assert!(!ranking.contains("as fast"), "{ranking}");
    assert_has(&desk.read("out/tables/set-throughput.md"), "zero gave wrong answers");
    assert_eq!([0, 1].map(|row| desk.summary()[row]["fault"].clone()), ["", "wrong"]);
}

#[test]
fn an_unresolved_disagreement_ranks_neither_side() {
    let all = [claiming("one", "unique", fast), claiming("two", "multiple", slow)];
    let desk = Desk::new();
    let ranking = desk.report(&all.concat()).ranking();
    assert_eq!(desk.summary()[0]["fault"], "disputed");
    assert_eq!(ranking.matches("DISPUTED ANSWERS").count(), 2, "{ranking}");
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
    for part in ["erratic and good led", "1  good", "3  beaten"] {
        assert_has(&ranking, part);
    }
}

#[test]
fn a_lower_rank_after_a_tie_is_explained() {
    let all = [rows("good", 40, 3, |_, _| 900), erratic(), rows("beaten", 40, 3, |_, _| 1300)];
    assert_has(&Desk::new().report(&all.concat()).ranking(), "; good beat beaten\n");
}

#[test]
fn a_wide_interval_is_too_noisy_to_tell() {
    let ranking =
        Desk::new().report(&[erratic(), rows("b", 40, 3, |_, _| 1000)].concat()).ranking();
    assert_has(&ranking, "no different, but too noisy to tell (1.03×)");
    assert_has(&ranking, "are no different within noise, which is large");
}

#[test]
fn two_clocks_that_disagree_are_named() {
    let desk = Desk::new();
    let all = [rows("mrv", 40, 3, |_, _| 2000), rows("py", 40, 3, |_, _| 500)].concat();
    let path = desk.save("r.csv", &all, |manifest| {
        for round in 0..3 {
            add_pass(manifest, "mrv", 1, (40, 80_000 + round));
            add_pass(manifest, "py", 1, (40, 40_000_000 + round));
        }
    });
    let ranking = desk.publish(&[path], None).ranking();
    for part in ["1  mrv", "2  py", "against 1,000 for py", "only 0.250×", "different clocks"] {
        assert_has(&ranking, part);
    }
    assert!(!ranking.contains("slower"), "{ranking}");
}

#[test]
fn solvers_with_no_grid_in_common_are_ranked_apart_only_by_a_clear_gap() {
    for (percent, second) in [(102, "1  b"), (300, "2  b")] {
        let others = rows("b", 40, 3, |line, round| fast(line, round) * percent / 100).into_iter();
        let others = others.map(|row| Row { puzzle: row.puzzle.replacen('.', "9", 1), ..row });
        let all = [rows("a", 40, 3, fast), others.collect()].concat();
        let ranking = Desk::new().report(&all).ranking();
        assert_has(&ranking, "shares no grid");
        assert_has(&ranking, second);
    }
}
