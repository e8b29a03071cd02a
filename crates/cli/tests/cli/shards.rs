use std::fs;

use crate::sandbox::*;

/// Two inputs whose sizes are no multiple of three, with one malformed record.
fn with_puzzles() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 22 --seed 1 --kind easy -o a.txt").expect(0, "");
    sandbox.write("b.txt", lines(&[TEXTBOOK, &TEXTBOOK[1..], FIVE_SOLUTIONS, UNSOLVABLE]));
    fs::create_dir(sandbox.path("s")).unwrap();
    sandbox
}

fn solve_shards(sandbox: &Sandbox, count: usize) {
    for number in 1..=count {
        let run =
            sandbox.run(&format!("solve a.txt b.txt --shard {number}/{count} -o s/{number}.csv"));
        assert!(run.code < 2, "{run:?}");
    }
}

const COMPARE: &str = "compare a.txt b.txt -s mrv,dlx --repeats 2 -j 1 --timeout none --budget 1h";

#[test]
fn merged_shards_are_the_rows_of_one_run_in_order() {
    for count in [1, 3, 30] {
        let sandbox = with_puzzles();
        solve_shards(&sandbox, count);
        let whole = sandbox.run("solve a.txt b.txt").expect(1, "").stdout;
        let merged = sandbox.run("merge s").expect(0, "Merged 26 rows").stdout;
        assert_eq!(without_times(&merged), without_times(&whole));
        for number in 1..=count {
            let size = rows(&sandbox.read(&format!("s/{number}.csv"))).len();
            assert_eq!(size, 26 / count + usize::from(number <= 26 % count));
        }
    }
}

#[test]
fn the_shards_of_a_rating_merge_in_either_format() {
    for format in ["csv", "jsonl"] {
        let (sandbox, rate) = (with_puzzles(), format!("rate a.txt b.txt --format {format}"));
        for number in 1..=3 {
            sandbox.run(&format!("{rate} --shard {number}/3 -o s/{number}.{format}"));
        }
        let merged = sandbox.run("merge s").expect(0, "Merged 26 rows").stdout;
        assert_eq!(merged, sandbox.run(&rate).expect(1, "").stdout);
    }
}

#[test]
fn a_report_of_shards_counts_as_one_run_does() {
    let sandbox = with_puzzles();
    solve_shards(&sandbox, 3);
    sandbox.run("solve a.txt b.txt -o whole.csv").expect(1, "");
    let [whole, split] = ["whole.csv", "s/3.csv s/1.csv s/2.csv"].map(|results| {
        sandbox.run(&format!("report {results} -o out")).expect(0, "");
        let summary = sandbox.read("out/summary.csv");
        ["dataset", "rounds", "puzzles", "attempts", "finished", "mean_guesses"]
            .map(|name| column(&summary, name))
    });
    assert_eq!(split, whole);
}

#[test]
fn a_shard_resumes_after_its_own_rows() {
    let sandbox = with_puzzles();
    let solve = "solve a.txt b.txt --shard 2/3 -o r.csv --resume";
    sandbox.run(solve).expect(0, "");
    let whole = sandbox.read("r.csv");
    assert_eq!(sandbox.manifest("r.csv")["shard"], "2/3");
    for kept in [1, 7, 8] {
        let length: usize = whole.split_inclusive('\n').take(1 + kept).map(str::len).sum();
        sandbox.write("r.csv", &whole[..length + 9]);
        sandbox.run(solve).expect(0, &format!("after {kept} row"));
        assert_eq!(without_times(&sandbox.read("r.csv")), without_times(&whole));
    }
    sandbox.run(&solve.replace("2/3", "1/3")).expect(2, "--shard was 2/3 and is now 1/3");
}

#[test]
fn the_shards_of_a_comparison_hold_the_grids_of_one_run() {
    let sandbox = with_puzzles();
    sandbox.run(&format!("{COMPARE} --sample 7 -o whole")).expect(1, "");
    for number in 1..=3 {
        let run = sandbox.run(&format!("{COMPARE} --sample 7 --shard {number}/3 -o s/{number}"));
        assert!(run.code < 2 && run.stdout.is_empty(), "{run:?}");
    }
    let sorted = |csv: &str| {
        let mut rows = without_times(csv);
        rows.sort();
        rows
    };
    let merged = sorted(&sandbox.run("merge s").expect(0, "").stdout);
    assert_eq!(merged, sorted(&sandbox.read("whole/results.csv")));
    assert_eq!(merged.len(), (7 + 3) * 2 * 2 + 1);
    sandbox.run("report s -o out").expect(0, "");
    assert_eq!(column(&sandbox.read("out/summary.csv"), "rounds"), ["2"; 4]);
    assert!(sandbox.read("out/report.html").contains("<dt>timed by</dt><dd>dlx and mrv: "));
}

#[test]
fn a_comparison_keeps_a_finished_shard_even_an_empty_one() {
    let sandbox = with_puzzles();
    let compare = format!("{COMPARE} --sample 1 --shard 3/3 -o c --resume").replace(" b.txt", "");
    sandbox.run(&compare).expect(0, "Measured 0 rows");
    sandbox.run(&compare).expect(0, "Kept the 0 rows");
    sandbox.run(&format!("{compare} --seed 2")).expect(2, "--seed was 1 and is now 2");
    let manifest = "c/results.csv.manifest.json";
    sandbox.write(manifest, sandbox.read(manifest).replace("hed\": true", "hed\": false"));
    sandbox.run(&compare).expect(0, "Measured 0 rows");
}

#[test]
fn merge_writes_nothing_unless_it_has_the_whole_job() {
    let sandbox = with_puzzles();
    solve_shards(&sandbox, 3);
    sandbox.run("merge s/2.csv -o all.csv").expect(2, "Shards 1,3 of 3 are missing");
    sandbox.run("merge s a.txt -o all.csv").expect(2, "a.txt: no manifest");
    sandbox.run("merge s -o s/1.csv").expect(2, "also an input");
    if cfg!(target_os = "linux") {
        sandbox.shell("ninefold merge s >>s/1.csv").expect(2, "also an input");
    }
    let shard = sandbox.read("s/3.csv");
    let rows: Vec<_> = shard.split_inclusive('\n').collect();
    sandbox.write("s/3.csv", [&rows[..2], &rows[3..4], &rows[3..]].concat().concat());
    sandbox.run("merge s -o all.csv").expect(2, "a row is missing or doubled");
    sandbox.write("s/3.csv", shard.split_inclusive('\n').take(3).collect::<String>());
    sandbox.run("merge s -o all.csv").expect(2, "it has 2 rows, but its manifest says 8");
    assert_eq!(sandbox.shell("ls").stdout, "a.txt\nb.txt\ns\n");
}

#[test]
fn a_bad_shard_is_refused() {
    for shard in ["0/3", "4/3", "1/0", "2", "a/b", "1/2/3"] {
        Sandbox::new().run(&format!("solve --shard {shard}")).expect(2, "with K from 1 to N");
    }
}

#[test]
fn two_runs_do_not_write_one_file() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", STALLS_NAIVE);
    let solve = "solve p.txt -s naive --timeout 1min -o r.csv --resume";
    let first = sandbox.spawn(solve);
    wait_until(|| sandbox.path("r.csv.manifest.json").exists());
    let second = sandbox.run(solve);
    signal(first, "INT").expect(BY_CTRL_C, "");
    second.expect(2, "another run is writing r.csv");
}

#[test]
fn a_slurm_task_succeeds_only_if_its_shard_is_finished() {
    let sandbox = with_puzzles();
    sandbox.write("task.sh", include_str!("../../../../scripts/shards_slurm.sh"));
    let task =
        |number, job| sandbox.shell(&format!("SLURM_ARRAY_TASK_ID={number} bash task.sh 2 {job}"));
    task(2, "'a b' solve b.txt").expect(0, "1 malformed");
    assert_eq!(column(&sandbox.read("a b/shard-2.csv"), "line"), ["2", "4"]);
    task(2, "r rate b.txt").expect(0, "Rated");
    task(3, "'a b' solve b.txt").expect(2, "with K from 1 to N");
    task(1, "c compare b.txt -s mrv --budget 10ms").expect(0, "Measured");
    assert_eq!(sandbox.manifest("c/shard-1/results.csv")["shard"], "1/2");
}

#[test]
fn the_parallel_script_takes_odd_names_and_makes_up_for_a_failed_task() {
    let sandbox = with_puzzles();
    if sandbox.shell("command -v parallel").code != 0 {
        assert!(std::env::var_os("CI").is_none(), "CI must install GNU parallel");
        // Past the test runner's capture, so that the skip is seen.
        let notice = b"SKIPPED: shards_parallel.sh needs GNU parallel\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    }
    let (input, folder) = ("-it's {} $(a) \"*\"\n.txt", "-a {.} b");
    sandbox.write(input, sandbox.read("a.txt") + &sandbox.read("b.txt"));
    sandbox.write("run.sh", include_str!("../../../../scripts/shards_parallel.sh"));
    let run = format!("PARALLEL_HOME=s bash run.sh 3 '{folder}' solve -s mrv -- -it*");
    let blocked = sandbox.path(&format!("{folder}/shard-2.csv"));
    fs::create_dir_all(&blocked).unwrap();
    sandbox.shell(&run).expect(1, "shard 2:");
    let first = sandbox.read(&format!("{folder}/shard-1.csv"));
    fs::remove_dir(blocked).unwrap();
    sandbox.shell(&run).expect(0, "");
    assert_eq!(sandbox.read(&format!("{folder}/shard-1.csv")), first);
    let [merged, whole] = ["merge -- -a*", "solve -s mrv -- -it*"]
        .map(|command| without_times(&sandbox.shell(&format!("ninefold {command}")).stdout));
    assert_eq!((merged.len(), &merged), (26, &whole));
}
