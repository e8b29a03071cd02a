use std::{collections::BTreeSet, fs};

use crate::sandbox::*;

/// One round on one thread, with a budget that no test reaches.
pub(crate) const BRIEF: &str = "-o out --repeats 1 --threads 1 --budget 1h";
pub(crate) const RESULTS: &str = "out/results.csv";

/// A puzzle with one solution, which any solver finds at once.
pub(crate) fn with_blanks(blanks: usize) -> String {
    let is_blank = |cell: usize| cell * 10 % 81 < blanks;
    TEXTBOOK_SOLVED
        .char_indices()
        .map(|(at, digit)| if is_blank(at) { '.' } else { digit })
        .collect()
}

/// Twelve puzzles in `p.txt`. The faulty test solvers fail on line 6, which has ten blanks.
pub(crate) fn sandbox_with_puzzles() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", (5..17).map(|blanks| with_blanks(blanks) + "\n").collect::<String>());
    sandbox
}

pub(crate) fn rows_of(sandbox: &Sandbox, solver: &str) -> Vec<Row> {
    let mut rows = rows(&sandbox.read(RESULTS));
    rows.retain(|row| row["solver"] == solver);
    rows.sort_by_key(|row| (row["repeat"].clone(), row["line"].parse::<u64>().unwrap()));
    rows
}

pub(crate) fn values(rows: &[Row], column: &str) -> Vec<String> {
    rows.iter().map(|row| row[column].clone()).collect()
}

/// Asserts that line 6 alone has lost its verdict, with this status and this text in its error.
#[track_caller]
pub(crate) fn assert_only_the_target_failed(rows: &[Row], status: &str, error: &str) {
    let mut expected = vec!["unique"; 12];
    expected[5] = status;
    assert_eq!(values(rows, "status"), expected, "{:?}", values(rows, "error"));
    assert!(rows[5]["error"].contains(error), "{}", rows[5]["error"]);
}

#[test]
fn every_solver_meets_the_same_grids_and_every_round_has_new_ones() {
    let sandbox = sandbox_with_puzzles();
    let run = sandbox
        .run("compare p.txt -o out -s mrv,again=mrv,lanes:portable -j 2,1 --repeats 2 --budget 1h")
        .expect(0, "drew 12 of 12 records");
    assert!(run.stdout.contains("lanes:portable") && sandbox.path("out/report.html").is_file());

    let [mrv, again, lanes] = ["mrv", "again", "lanes:portable"].map(|it| rows_of(&sandbox, it));
    let grids = values(&mrv, "puzzle");
    assert_eq!(grids.iter().collect::<BTreeSet<_>>().len(), 24);
    assert_eq!([values(&again, "puzzle"), values(&lanes, "puzzle")], [grids.clone(), grids]);
    assert_eq!(values(&mrv, "timing"), ["measured"; 24]);
    assert_eq!(values(&lanes, "timing"), ["amortised"; 24]);
    assert_eq!(values(&lanes, "status"), ["unique"; 24]);
    assert_eq!((&mrv[0]["clues"][..], &mrv[23]["clues"][..]), ("76", "65"));

    let manifest = sandbox.manifest(RESULTS);
    assert!(manifest["finished"] == true && manifest["rows"] == 72);
    assert!(manifest["inputs"][0]["records"] == 12 && manifest["threads"][1] == 2);
    // Other tests may have had the cores.
    let lists = ["throughput", "disturbed"].map(|key| manifest["comparison"][key].as_array());
    let passes = Vec::from_iter(lists.into_iter().flatten().flatten());
    let kinds =
        passes.iter().map(|it| ["solver", "threads", "repeat"].map(|key| it[key].to_string()));
    assert_eq!((passes.len(), kinds.collect::<BTreeSet<_>>().len()), (12, 12));
    assert!(
        passes.iter().all(|it| it["puzzles"] != 0 && it["elapsed_ns"] != 0 && it["failures"] == 0)
    );
}

#[test]
fn the_sample_depends_on_the_seed_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[with_blanks(9).as_str(); 30_000]));
    let draw = |options: &str| {
        let common = "compare p.txt -o out -s mrv --repeats 1 --budget 1h --sample 300";
        sandbox.run(&format!("{common} {options}")).expect(0, "drew 300 of 30,000");
        without_times(&sandbox.read(RESULTS))
    };
    let sample = draw("-j 1");
    assert_eq!(sample, draw("-j 3"));
    assert_ne!(values(&sample, "line"), values(&draw("-j 1 --seed 2"), "line"));

    // Each half of the order draws evenly from each third of the file.
    for half in sample.chunks(150) {
        let mut thirds = [0; 3];
        half.iter()
            .for_each(|row| thirds[(row["line"].parse::<usize>().unwrap() - 1) / 10_000] += 1);
        assert!(thirds.iter().all(|count| (30..70).contains(count)), "{thirds:?}");
    }
}

#[test]
fn puzzles_can_be_solved_as_given_and_to_any_limit() {
    let sandbox = Sandbox::new();
    let puzzles = [TEXTBOOK, FIVE_SOLUTIONS, UNSOLVABLE];
    sandbox.write("p.txt", lines(&puzzles));
    sandbox.run(&format!("compare p.txt {BRIEF} -s dlx --as-given --limit 9")).expect(0, "");
    let rows = rows_of(&sandbox, "dlx");
    assert_eq!(values(&rows, "puzzle"), puzzles);
    assert_eq!(values(&rows, "solutions"), ["1", "5", "0"]);
}

#[test]
fn a_solver_out_of_budget_has_done_the_first_puzzles_of_the_order() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[STALLS_NAIVE; 50]));
    let order = |options: &str| {
        let common = "compare p.txt -o out -s naive --as-given --repeats 1 -j 1 --timeout 2ms";
        sandbox.run(&format!("{common} {options}")).expect(0, "");
        rows(&sandbox.read(RESULTS))
    };
    let (all, few) = (order("--budget 1h"), order("--budget 20ms"));
    assert!(all.len() == 50 && (1..=5).contains(&few.len()), "{} and {}", all.len(), few.len());
    assert_eq!(values(&few, "line"), values(&all[..few.len()], "line"));
    assert_eq!(values(&all, "status"), ["timeout"; 50]);
    let pass = &sandbox.manifest(RESULTS)["comparison"]["throughput"][0];
    assert!(pass["failures"] == pass["puzzles"] && pass["puzzles"] != 0, "{pass}");
}

#[test]
fn a_budget_goes_to_more_puzzles_before_more_rounds() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[STALLS_NAIVE; 50]));
    let race = "compare p.txt -o out -s naive --as-given --repeats 5 -j 1 --timeout 2ms --budget";
    sandbox.run(&format!("{race} 100ms")).expect(0, "");
    let rows = rows_of(&sandbox, "naive");
    assert!(rows.len() < 50 && rows.iter().all(|row| row["repeat"] == "1"), "{rows:?}");
    sandbox.run(&format!("{race} none")).expect(0, "Measured 250 rows");
    assert!(sandbox.read("out/report.html").contains("<dt>budget</dt><dd>none</dd>"));
}

#[test]
fn without_a_clock_in_its_limits_a_race_has_the_same_rows_every_time() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[TEXTBOOK, STALLS_NAIVE, FIVE_SOLUTIONS, UNSOLVABLE]));
    let race = |threads| {
        let limits = "--budget none --timeout none --max-guesses 300 --repeats 2";
        sandbox.run(&format!("compare p.txt -o out {limits} -j {threads}")).expect(0, "");
        BTreeSet::from_iter(without_times(&sandbox.read(RESULTS)))
    };
    let rows = race(1);
    assert_eq!(rows, race(2));
    let stopped = Vec::from_iter(rows.iter().filter(|row| row["status"] == "timeout"));
    assert!(!stopped.is_empty() && stopped.iter().all(|row| row["guesses"] == "300"));
}

#[test]
fn a_solver_that_cannot_count_sets_the_limit_to_one() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[&with_blanks(9), UNSOLVABLE]));
    let race = format!("compare p.txt {BRIEF} -s dlx,anneal --timeout none");
    let run = sandbox.run(&race).expect(0, "anneal cannot count solutions");
    assert_eq!(values(&rows_of(&sandbox, "dlx"), "status"), ["solved", "unsolvable"]);
    assert_eq!(values(&rows_of(&sandbox, "anneal"), "status"), ["solved", "timeout"]);
    assert!(run.stdout.contains("1 of 2, by anneal"), "{}", run.stdout);
    sandbox
        .run(&format!("{race} --limit 2"))
        .expect(2, "anneal finds one solution and cannot tell");
}

#[test]
fn a_column_to_group_by_is_kept_in_the_rows() {
    let sandbox = sandbox_with_puzzles();
    let [a, b] = [3, 4].map(with_blanks);
    sandbox.write("r.csv", format!("puzzle;Source;clues\n{a};=web;x\n12;web;y\n{b};book;z\n"));
    let race = format!("compare r.csv p.txt {BRIEF} -s mrv --by");
    sandbox.run(&format!("{race} source,input_clues,size")).expect(1, "r.csv:3");
    assert!(
        sandbox.read(RESULTS).lines().next().unwrap().ends_with(",error,steps,source,input_clues")
    );
    let groups = sandbox.read("out/groups.csv");
    assert_eq!(column(&groups, "group"), ["'=web", "book", "", "x", "z", "", "9"]);
    assert_eq!(column(&groups, "puzzles"), ["1", "1", "12", "1", "1", "12", "14"]);
    sandbox
        .run(&format!("{race} rating"))
        .expect(2, "named rating; they can be grouped by difficulty, er, size, density, clues, dataset, Source, input_clues");
    sandbox.run("report out -o again").expect(0, "");
    assert_eq!(sandbox.read("again/groups.csv"), groups);
    sandbox.run(&format!("{race} Clues")).expect(1, "input_Clues stands for the input's column");
    sandbox.run("report out -o again --by rating").expect(2, "solve --keep-columns");
}

#[test]
fn a_malformed_record_has_one_row() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", format!("id,puzzle\na,{TEXTBOOK}\n\"b\n\"\"\",123\nc,{TEXTBOOK}\n"));
    let command = "compare p.csv -o out -s mrv,=1+1=dlx --repeats 2 -j 1 --budget none --sample 1";
    sandbox.run(command).expect(1, "warning: p.csv:3");
    let malformed = rows_of(&sandbox, "");
    let facts = ["status", "repeat", "id"].map(|column| values(&malformed, column));
    assert_eq!(facts, [["malformed"], ["1"], ["b\n\""]]);
    assert_eq!(rows_of(&sandbox, "'=1+1").len(), 2);
    assert_eq!(sandbox.manifest(RESULTS)["rows"], 5);
}

#[test]
fn a_run_that_cannot_start_leaves_an_earlier_folder_alone() {
    let sandbox = sandbox_with_puzzles();
    sandbox.write("empty.txt", "");
    sandbox.run(&format!("compare p.txt {BRIEF} -s mrv")).expect(0, "");
    let folder = || (sandbox.read(RESULTS), sandbox.manifest(RESULTS));
    let earlier = folder();
    for (arguments, message) in [
        ("missing.txt", "missing.txt"),
        ("empty.txt", "empty.txt"),
        ("out/results.csv", "is also an input"),
        ("-s mrv,dlx,mrv", "two solvers are named mrv"),
        ("--external x=cat --program x=cat", "two solvers are named x"),
        ("-s =mrv", "name is empty"),
        ("-s fast", "no solver is named"),
        ("-s none", "no solver to run"),
        ("-j 1,99999", "the most threads"),
        ("--external cat", "expected NAME=COMMAND"),
        ("--external x=no-such-command", "no-such-command"),
        ("--program x=no-such-command", "no-such-command"),
        ("--program x=cat --limit 2", "x finds one solution and cannot tell"),
        ("--program x=cat --layout y=rows", "there is none named y"),
        ("--program x=cat --layout diagonal", "the layouts are line-dots,"),
        ("--programs nowhere", "nowhere: "),
        ("--programs out", "no executable and no .py file"),
        ("--plugin x=lib.so", "expected NAME=LIBRARY:SYMBOL"),
        ("--plugin x=no-such.so:f", "solver x: cannot load it: no-such.so"),
    ] {
        sandbox.run(&format!("compare -o out p.txt {arguments}")).expect(2, message);
        assert_eq!(folder(), earlier, "{arguments}");
    }
}

#[test]
fn an_interrupted_run_leaves_whole_rows_and_says_so() {
    let sandbox = sandbox_with_puzzles();
    let child = sandbox.spawn("compare p.txt -o out -s mrv,lanes --repeats 1000 --budget 10h");
    wait_until(|| fs::metadata(sandbox.path(RESULTS)).is_ok_and(|file| file.len() > 1000));
    signal(child, "INT").expect(BY_CTRL_C, "");
    assert!(sandbox.read(RESULTS).ends_with('\n') && !rows_of(&sandbox, "mrv").is_empty());
    assert_eq!(sandbox.manifest(RESULTS)["finished"], false);
    assert!(!sandbox.path("out/report.html").exists());
}

#[test]
fn a_solver_of_the_user_displaces_a_later_built_in_one() {
    let sandbox = Sandbox::new();
    let race =
        "compare -s all,sat=naive --repeats 1 -j 1 --budget 10ms --as-given --shard 1/1 -o out";
    sandbox.pipe(race, TEXTBOOK).expect(0, "");
    let rows = rows(&sandbox.read("out/results.csv"));
    let guesses =
        |name: &str| rows.iter().find(|row| row["solver"] == name).unwrap()["guesses"].clone();
    assert_eq!(guesses("sat"), guesses("naive"));
    assert_eq!(sandbox.manifest("out/results.csv")["solvers"].as_array().unwrap().len(), 10);
}
