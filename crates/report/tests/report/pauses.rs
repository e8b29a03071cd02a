//! A busy machine is named, and one paused row decides little.

use ninefold_results::{Clock, Comparison, Pass};

use crate::fixture::*;

const PAUSE_NS: u64 = 90_000_000;

#[test]
fn the_slowest_puzzle_is_slow_in_every_round() {
    let time = |line, round| match (line, round) {
        (2900, _) => 50_000 + round * 1000,
        _ if line % 100 == round => PAUSE_NS,
        _ => 1000 + line,
    };
    let mut all = rows("a", 3000, 3, time);
    all.insert(3000, row("a", 3001, 1, PAUSE_NS));
    let desk = Desk::new();
    desk.report(&all);
    let figure = desk.read("out/figures/set-slowest.svg");
    let svg = roxmltree::Document::parse(&figure).unwrap();
    let texts = svg.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    let lines: Vec<_> = texts.filter_map(|text| text.strip_prefix("line ")).collect();
    assert_eq!(lines, ["2,900", "3,000", "2,999", "2,998", "2,997", "2,996"]);
    assert_has(&figure, ">51.0 µs<");
}

/// A comparison with steady passes, whose manifest `adjust` may change.
fn compared(desk: &Desk, all: &[Row], adjust: impl FnOnce(&mut Comparison)) -> String {
    let path = desk.save("r.csv", all, |manifest| {
        for elapsed_ns in [1_200_000, 1_300_000, 1_100_000] {
            add_pass(manifest, "a", 1, (40, elapsed_ns));
        }
        adjust(manifest.comparison.as_mut().unwrap());
    });
    desk.publish(&[path], None).ranking()
}

#[test]
fn a_paused_row_does_not_widen_the_interval_of_the_passes() {
    let interval = |all: &[Row]| {
        let desk = Desk::new();
        compared(&desk, all, |_| ());
        desk.columns("summary", "puzzles_per_second_low puzzles_per_second_high")
    };
    let calm = rows("a", 40, 3, |line, _| fast(line, 1));
    let mut paused = calm.clone();
    paused[7].time_ns = PAUSE_NS;
    paused.push(row("a", 41, 3, PAUSE_NS));
    assert_eq!(interval(&paused), interval(&calm));
}

#[test]
fn a_busy_machine_is_a_caveat_and_the_method_always_has_the_share() {
    for (share, words, is_busy) in [(0.049, "4.9%", false), (0.62, "62.0%", true)] {
        let desk = Desk::new();
        let ranking = compared(&desk, &rows("a", 40, 3, fast), |it| it.paused_share = Some(share));
        assert_eq!(ranking.starts_with("warning: The machine was busy"), is_busy, "{ranking}");
        let page = desk.read("out/report.html");
        let (top, rest) = page.split_once("id=\"method\"").unwrap();
        assert_eq!(top.contains("Repeat the run on an idle machine."), is_busy);
        assert_has(rest, &format!("<dt>paused</dt><dd>{words} of"));
    }
}

#[test]
fn throughput_on_cores_that_were_not_free_is_left_out_and_that_is_said_once() {
    let desk = Desk::new();
    let ranking = compared(&desk, &rows("a", 40, 3, fast), |comparison| {
        let on_two = |pass: &Pass| Pass { threads: 2, ..pass.clone() };
        comparison.disturbed = comparison.throughput.iter().map(on_two).collect();
    });
    assert_eq!(desk.columns("summary", "threads"), ["1"]);
    for text in [ranking, desk.read("out/report.html")] {
        assert_eq!(text.matches("Throughput on 2 threads is left out").count(), 1, "{text}");
        assert!(!text.contains("Caution") && !text.contains("Repeat the run"), "{text}");
    }
}

#[test]
fn a_solve_on_a_busy_machine_has_no_rate_by_the_wall_clock() {
    for (busy_share, basis) in [(None, "wall_clock"), (Some(0.6), "row_times")] {
        let desk = Desk::new();
        let results = desk.save("r.csv", &rows("a", 40, 1, fast), |manifest| {
            (manifest.elapsed_ns, manifest.busy_share) = (Some(9_000_000), busy_share);
        });
        let ranking = desk.publish(&[results], None).ranking();
        assert_eq!(desk.columns("summary", "basis"), [basis]);
        assert_eq!(ranking.contains("whole command is left out"), busy_share.is_some());
    }
}

#[test]
fn times_from_two_clocks_are_neither_pooled_nor_compared_in_silence() {
    let desk = Desk::new();
    let save = |name, clock| desk.save(name, &rows("a", 40, 1, fast), |it| it.clock = clock);
    let runs = [save("old.csv", Clock::Wall), save("new.csv", Clock::Corrected)];
    for ranking in [desk.publish(&runs[1..], Some(&runs[0])), desk.publish(&runs, None)] {
        assert_has(&ranking.ranking(), "differ in clock (wall against corrected)");
    }
    assert_eq!(desk.columns("summary", "solver"), ["a (run 1)", "a (run 2)"]);
}

#[test]
fn what_a_solver_said_is_text_in_the_terminal_and_is_not_on_the_page() {
    let desk = Desk::new();
    let ranking = compared(&desk, &rows("a", 40, 3, fast), |comparison| {
        comparison.warnings.insert("a".into(), vec!["it said:\n</pre><b>\n\u{1b}[2J".into()]);
    });
    assert_has(&ranking, "warning: Solver a: it said:\n  </pre><b>\n  \\u{1b}[2J\n");
    let page = desk.read("out/report.html");
    assert!(page.contains("Solver a: it said: …") && !page.contains("[2J"));
}
