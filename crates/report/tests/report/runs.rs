//! Manifests, and several runs in one report.

use std::slice;

use ninefold_results::Manifest;

use crate::fixture::*;

type Adjustment = fn(&mut Manifest);

fn ranking_of(desk: &Desk, runs: &[(&str, Adjustment)]) -> String {
    let save = |(place, (solver, adjust)): (usize, &(&str, Adjustment))| {
        let time = if *solver == "fast" { fast } else { slow };
        desk.save(&format!("{place}.csv"), &rows(solver, 40, 1, time), adjust)
    };
    desk.publish(&runs.iter().enumerate().map(save).collect::<Vec<_>>(), None).ranking()
}

#[test]
fn a_doubtful_run_is_flagged_at_the_top() {
    let cases: [(Adjustment, &str, bool); 4] = [
        (|it| it.finished = false, "is unfinished", false),
        (|it| it.rows = Some(50), "has 40 rows, but its manifest says 50", false),
        (|it| it.rows = Some(30), "has 40 rows, but its manifest says 30", false),
        (|it| it.machine.profile = "debug".into(), "debug build", true),
    ];
    for (adjust, warning, is_complete) in cases {
        let desk = Desk::new();
        let report = desk.publish(&[desk.save("r.csv", &rows("a", 40, 1, fast), adjust)], None);
        assert_eq!(report.is_complete(), is_complete, "{warning}");
        assert_has(report.ranking().lines().next().unwrap(), warning);
        // What makes the results incomplete stands above the answer.
        let (page, end) =
            (desk.read("out/report.html"), if is_complete { "method" } else { "answer" });
        assert_has(page.split(&format!("id=\"{end}\"")).next().unwrap(), warning);
    }
    assert!(!ranking_of(&Desk::new(), &[("fast", |_| ())]).contains("warning"));
}

#[test]
fn a_file_without_a_manifest_says_what_is_unknown() {
    let desk = Desk::new();
    let report = desk.publish(&[desk.write("r.csv", csv_text(&rows("a", 5, 1, fast)))], None);
    assert_has(&report.ranking(), "has no manifest, so its machine, task and time-out are unknown");
    assert!(report.is_complete());
}

#[test]
fn files_of_different_solvers_form_a_comparison() {
    let ranking = ranking_of(&Desk::new(), &[("slow", |_| ()), ("fast", |_| ())]);
    assert_has(&ranking, "8.72 times as fast as slow, the next best");
}

#[test]
fn like_runs_become_rounds_and_thread_counts() {
    let desk = Desk::new();
    let one: Adjustment = |it| it.elapsed_ns = Some(4_000_000);
    let two: Adjustment = |it| (it.elapsed_ns, it.threads) = (Some(2_500_000), vec![2]);
    let ranking = ranking_of(&desk, &[("fast", one), ("fast", two)]);
    assert_has(&ranking, "pooled as further rounds");
    assert_has(&ranking, "2 threads were 1.60 times as fast as one.");
    let columns = ["threads", "puzzles_per_second", "basis", "attempts"];
    let summary: Vec<_> =
        desk.summary().iter().map(|row| columns.map(|it| &*row[it]).join(" ")).collect();
    assert_eq!(summary, ["1 10000 wall_clock 80", "2 16000 wall_clock 80"]);
}

#[test]
fn unlike_runs_are_kept_apart() {
    let cases: [(Adjustment, &str); 3] = [
        (|it| it.machine.processor = "Loom".into(), "differ in processor (Abacus against Loom)"),
        (|it| it.task.limit = 1, "differ in task (find up to 2 solutions against find up to 1"),
        (|it| it.inputs[0].hash = Some("xxh3-128:2".into()), "Different files were named set"),
    ];
    for (adjust, warning) in cases {
        let desk = Desk::new();
        assert_has(&ranking_of(&desk, &[("fast", |_| ()), ("fast", adjust)]), warning);
        assert_eq!(desk.summary().len(), 2);
        assert_has(&desk.read("out/summary.csv"), " (run 2),");
    }
}

#[test]
fn a_file_named_twice_counts_once() {
    let desk = Desk::new();
    let file = desk.save("study/results.csv", &rows("a", 5, 1, fast), |_| ());
    assert_has(&desk.publish(&[file, desk.path("study")], None).ranking(), "counts once");
    assert_eq!(desk.summary()[0]["attempts"], "5");
}

#[test]
fn a_baseline_warns_of_other_conditions_and_names_what_has_no_match() {
    let desk = Desk::new();
    let now =
        desk.save("now.csv", &[rows("a", 40, 3, fast), rows("new", 9, 3, slow)].concat(), |_| ());
    let then = desk.save("then.csv", &rows("a", 40, 3, fast), |manifest| {
        (manifest.machine.processor, manifest.task.limit) = ("Loom".into(), 1);
        manifest.inputs[0].hash = Some("xxh3-128:2".into());
    });
    let ranking = desk.publish(slice::from_ref(&now), Some(&then)).ranking();
    assert_has(&ranking, "differ in processor (Loom against Abacus), task (");
    assert_has(&ranking, "set is not the file that the baseline solved.");
    assert_has(&ranking, "No solver is clearly faster or slower than in the baseline.");
    assert_has(&ranking, "Only in this run: new on set.");
    assert!(!desk.publish(slice::from_ref(&now), Some(&now)).ranking().contains("warning"));
}
