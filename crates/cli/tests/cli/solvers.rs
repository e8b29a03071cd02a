//! `solve` with several solvers.

use crate::{sandbox::*, solve::mixed};

const SOLVE: &str = "solve p.txt -s Bitmask,MRV,quick=LANES";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(20) + "123\n");
    sandbox.run(&format!("{SOLVE} -o all.csv")).expect(1, "");
    sandbox
}

#[test]
fn each_record_has_a_row_from_each_solver_as_if_it_had_run_alone() {
    let sandbox = sandbox();
    let all = without_times(&sandbox.read("all.csv"));
    assert_eq!(all.len(), 63);
    for (place, solver) in ["bitmask", "mrv", "quick=lanes"].into_iter().enumerate() {
        let alone = without_times(&sandbox.run(&format!("solve p.txt -s {solver}")).stdout);
        assert_eq!(Vec::from_iter(all.iter().skip(place).step_by(3).cloned()), alone);
    }
}

#[test]
fn the_summary_sets_them_side_by_side_and_giving_up_is_no_speed() {
    let sandbox = sandbox();
    let run = sandbox.run("solve p.txt -s naive,dlx --max-guesses 40").expect(1, "20 puzzles in");
    assert_eq!(run.stderr.matches(": naive: no verdict within 40 guesses").count(), 5);
    let row = |name| run.stderr.lines().find(|it| it.trim_start().starts_with(name)).unwrap();
    assert!(row("naive").contains("≤"), "{}", run.stderr);
    assert!(row("dlx").contains("20 of 20") && row("dlx").contains(" 1.00×"), "{}", run.stderr);
}

#[test]
fn a_report_compares_them_and_counts_a_bad_record_once() {
    let sandbox = sandbox();
    let run = sandbox.run("report all.csv -o out").expect(0, "");
    assert!(run.stdout.contains("has 1 malformed record,"), "{}", run.stdout);
    assert_eq!(column(&sandbox.read("out/summary.csv"), "attempts"), ["20"; 3]);
    let pairs = rows(&sandbox.read("out/speedups.csv"));
    assert!(pairs.len() == 3 && pairs.iter().all(|pair| pair["puzzles"] == "20"));

    sandbox.write("one-line.json", format!(r#"["{TEXTBOOK}", "{FIVE_SOLUTIONS}"]"#));
    sandbox.run("solve one-line.json -s mrv,dlx -o json.csv").expect(0, "");
    sandbox.run("report json.csv -o out").expect(0, "");
}

#[test]
fn a_run_resumes_from_inside_a_record() {
    let sandbox = sandbox();
    let whole = sandbox.read("all.csv");
    for rows in [1, 3, 8, 62] {
        let kept: String = whole.split_inclusive('\n').take(1 + rows).collect();
        sandbox.write("all.csv", &whole[..kept.len() + 9]);
        sandbox.run(&format!("{SOLVE} -o all.csv --resume")).expect(1, "63 rows");
        assert_eq!(without_times(&sandbox.read("all.csv")), without_times(&whole));
    }
    sandbox.run("solve p.txt -s mrv,dlx -o all.csv --resume").expect(2, "--solver was");
}

#[test]
fn shards_split_the_records_and_merge_in_order() {
    let sandbox = sandbox();
    sandbox.shell("mkdir shards").expect(0, "");
    for shard in 1..=3 {
        let run = sandbox.run(&format!("{SOLVE} --shard {shard}/3 -o shards/{shard}.csv"));
        assert!(run.stderr.contains("21 rows"), "{}", run.stderr);
    }
    let merged = sandbox.run("merge shards").expect(0, "");
    assert_eq!(without_times(&merged.stdout), without_times(&sandbox.read("all.csv")));
    sandbox.write("merged.csv", merged.stdout);
    assert!(sandbox.run("report merged.csv -o out").stdout.contains("has 1 malformed record,"));
    sandbox.run("report shards -o out").expect(0, "");
    assert_eq!(column(&sandbox.read("out/summary.csv"), "attempts"), ["20"; 3]);
}

#[test]
fn a_list_that_makes_no_sense_is_refused() {
    let sandbox = sandbox();
    for (arguments, message) in [
        ("-s mrv,MRV", "two solvers are named mrv"),
        ("-s none", "no solver to run"),
        ("-s mrv,dlx --format lines", "they take one solver"),
        ("-s mrv,anneal --limit 2", "anneal finds one solution"),
    ] {
        sandbox.run(&format!("solve p.txt {arguments}")).expect(2, message);
    }
}
