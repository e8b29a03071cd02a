use std::collections::BTreeSet;

use ninefold_core::{Grid, Random, Transform};

use crate::sandbox::*;

const HEADER: &str = "dataset,line,id,solver,repeat,status,solutions,clues,guesses,time_ns,timing,puzzle,solution,error,steps";

/// Puzzles of every status, and now and then a bad line.
pub(crate) fn mixed(count: usize) -> String {
    let random = &mut Random::new(1, 0);
    let kinds = [TEXTBOOK, FIVE_SOLUTIONS, UNSOLVABLE].map(|text| text.parse::<Grid>().unwrap());
    let line = |index: usize| match index % 1000 {
        999 => format!("{}\n", &TEXTBOOK[1..]),
        _ => format!("{}\n", Transform::random(random).apply(&kinds[index % 3])),
    };
    (0..count).map(line).collect()
}

#[test]
fn each_record_gets_its_row() {
    let sandbox = Sandbox::new();
    let clash = format!("{:.<81}", "11");
    sandbox.write(
        "p.txt",
        lines(&["# five", TEXTBOOK, FIVE_SOLUTIONS, &TEXTBOOK[1..], UNSOLVABLE, &clash]),
    );
    let run = sandbox.run("solve p.txt").expect(1, "warning: p.txt:4: ");
    assert_eq!(run.stdout.lines().next(), Some(HEADER));
    assert_eq!(run.column("line"), ["2", "3", "4", "5", "6"]);
    assert_eq!(run.column("status"), ["unique", "multiple", "malformed", "unsolvable", "conflict"]);
    assert_eq!(run.column("solutions"), ["1", "2", "", "0", "0"]);
    assert_eq!(run.column("clues"), ["30", "26", "", "28", "2"]);
    assert_eq!(run.column("solution")[0], TEXTBOOK_SOLVED);
    assert!(run.column("error")[2].contains("80 cells"));
    assert_eq!(run.column("error")[4], "1 stands twice in row 1: r1c1 and r1c2");
    assert!(run.stderr.contains("1 unique, 1 multiple, 1 conflict, 1 unsolvable, 1 malformed"));
}

#[test]
fn no_solution_is_a_verdict() {
    Sandbox::new().run(&format!("solve {UNSOLVABLE}")).expect(0, "1 unsolvable");
}

#[test]
fn the_limit_bounds_the_count() {
    let solve = |limit| Sandbox::new().run(&format!("solve {FIVE_SOLUTIONS} --limit {limit}"));
    assert_eq!(solve(1).column("status"), ["solved"]);
    assert_eq!(solve(4).column("solutions"), ["4"]);
    assert_eq!(solve(100).column("solutions"), ["5"]);
    solve(0).expect(2, "--limit");
}

#[test]
fn naive_reports_its_placements_and_a_measured_time() {
    let run = Sandbox::new().pipe("solve -s naive --limit 1", TEXTBOOK).expect(0, "(measured)");
    assert_eq!(run.column("guesses"), ["4208"]);
    assert_eq!(run.column("timing"), ["measured"]);
    assert_eq!(run.column("dataset"), ["stdin"]);
}

#[test]
fn budgets_give_a_timeout_and_the_run_goes_on() {
    for (budget, error) in [("--timeout 20ms", "20.0 ms"), ("--max-guesses 9000", "9,000 guesses")]
    {
        let input = lines(&[STALLS_NAIVE, TEXTBOOK_SOLVED]);
        let run = Sandbox::new()
            .pipe(&format!("solve -s naive {budget}"), input)
            .expect(1, "max timeout");
        assert_eq!(run.column("status"), ["timeout", "unique"]);
        assert_eq!(run.column("error")[0], format!("no verdict within {error}"));
    }
}

#[test]
fn only_the_times_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(12_000));
    let solve = |threads| without_times(&sandbox.run(&format!("solve p.txt -j {threads}")).stdout);
    let alone = solve(1);
    assert_eq!(alone.len(), 12_000);
    assert!(alone == solve(2) && alone == solve(7));
}

#[test]
fn amortised_times_follow_the_work() {
    let run =
        Sandbox::new().pipe("solve -j 1 --limit 9", lines(&[TEXTBOOK_SOLVED, FIVE_SOLUTIONS]));
    assert_eq!(run.column("timing"), ["amortised"; 2]);
    let times: Vec<u64> = run.column("time_ns").iter().map(|time| time.parse().unwrap()).collect();
    assert!(times[0] > 0 && times[1] > 3 * times[0], "{times:?}");
}

#[test]
fn the_manifest_describes_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[TEXTBOOK, UNSOLVABLE]));
    let run = sandbox.pipe("solve p.txt - -o t.csv -j 3", lines(&[TEXTBOOK, UNSOLVABLE]));
    assert_eq!(run.expect(0, "4 rows to t.csv").stdout, "");
    let manifest = sandbox.manifest("t.csv");
    assert_eq!((&manifest["format_version"], &manifest["finished"]), (&3.into(), &true.into()));
    assert_eq!((&manifest["rows"], &manifest["threads"][0]), (&4.into(), &3.into()));
    assert_eq!(manifest["arguments"][1], "p.txt");
    assert_eq!(manifest["inputs"][1]["records"], 2);
    assert!(manifest["inputs"][0]["hash"].as_str().unwrap().starts_with("xxh3-128:"));
    assert_eq!(manifest["inputs"][0]["hash"], manifest["inputs"][1]["hash"]);
    assert!(manifest["machine"]["compiler"].as_str().unwrap().starts_with("rustc "));
}

#[test]
fn other_formats_carry_the_same_answers() {
    let input = lines(&[TEXTBOOK, UNSOLVABLE, "123"]);
    let solve = |format| Sandbox::new().pipe(&format!("solve --format {format}"), &input).stdout;
    assert_eq!(solve("lines"), lines(&[TEXTBOOK_SOLVED, "unsolvable", "malformed"]));
    let grids = solve("grid");
    assert!(grids.contains("| 5 3 4 | 6 7 8 | 9 1 2 |") && grids.contains("stdin:2: no solution"));
    let jsonl = solve("jsonl");
    let objects: Vec<serde_json::Value> = jsonl.lines().map(|line| line.parse().unwrap()).collect();
    let keys: BTreeSet<_> = objects[0].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(keys, HEADER.split(',').collect());
    assert_eq!(objects[0]["solution"], TEXTBOOK_SOLVED);
    assert_eq!((&objects[1]["solutions"], &objects[2]["solutions"]), (&0.into(), &().into()));
}

#[test]
fn kept_columns_of_all_inputs_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "=a.csv",
        format!("id,puzzle,status,note\n=1+1,{TEXTBOOK},-5,\"a,\"\"b\"\"\n@c\"\n"),
    );
    sandbox.write("b.csv", format!("level,puzzle,note\n@x,{TEXTBOOK},+1\n"));
    let run = sandbox.run("solve =a.csv b.csv --keep-columns").expect(0, "2 unique");
    assert_eq!(run.column("dataset"), ["'=a.csv", "b.csv"]);
    assert_eq!(run.column("id"), ["'=1+1", ""]);
    assert_eq!(run.column("status"), ["unique"; 2]);
    assert_eq!(run.column("input_status"), ["-5", ""]);
    assert_eq!(run.column("note"), ["a,\"b\"\n@c", "+1"]);
    assert_eq!(run.column("level"), ["", "'@x"]);
}

#[test]
fn quiet_keeps_only_the_warnings() {
    assert_eq!(Sandbox::new().pipe("solve -q", TEXTBOOK).stderr, "");
    let run = Sandbox::new().pipe("solve -q", lines(&[TEXTBOOK, "123"]));
    assert!(run.stderr.starts_with("warning: stdin:2: ") && run.stderr.lines().count() == 1);
}

#[test]
fn solvers_are_listed_and_a_wrong_name_is_refused() {
    let listing = Sandbox::new().run("solvers").expect(0, "").stdout;
    assert!(listing.starts_with("naive ") && listing.contains("Vector level: "));
    Sandbox::new().run("solve -s quick").expect(2, "the solvers are naive");
}

#[test]
fn anneal_looks_for_one_solution_and_may_give_up() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[TEXTBOOK, &TEXTBOOK.replacen("53.", "531", 1)]));
    let run = sandbox.run("solve p.txt -s anneal --timeout none").expect(1, "p.txt:2");
    assert_eq!(run.column("status"), ["solved", "timeout"]);
    assert_eq!(run.column("error"), ["", "the solver gave up"]);
    sandbox.run("solve p.txt -s anneal:seed-1 --limit 2").expect(2, "its limit must be 1");
    assert!(sandbox.run("solvers").stdout.contains("`all` leaves out anneal"));
}
