//! No command destroys a file that is not its own, or writes one format under another's name.

use crate::{compare::*, sandbox::*};

const WRITERS: [&str; 11] = [
    "solve p.csv -o",
    "solve p.csv --format lines -o",
    "rate p.csv -o",
    "check p.csv -o",
    "merge shard.csv -o",
    "clean p.csv --dropped",
    "dedupe p.csv -o",
    "shuffle p.csv --seed 1 -o",
    "generate --seed 1 -o",
    "solutions p.csv -o",
    "explain p.csv -o",
];

fn sandbox() -> Sandbox {
    let sandbox = sandbox_with_puzzles();
    sandbox.write("p.csv", format!("puzzle,solution\n{TEXTBOOK},{TEXTBOOK_SOLVED}\n"));
    sandbox.run("solve p.txt --shard 1/1 -o shard.csv").expect(0, "");
    sandbox
}

/// Every file in a folder, with a hash of its contents.
fn contents(sandbox: &Sandbox, folder: &str) -> String {
    sandbox
        .shell(&format!(
            "find {folder} -type f ! -name '*.partial*' ! -name '*-lock' | sort | xargs cksum"
        ))
        .stdout
}

#[test]
fn a_file_of_the_user_is_replaced_only_by_force() {
    let sandbox = sandbox();
    for command in WRITERS {
        sandbox.write("mine", FIVE_SOLUTIONS);
        let before = contents(&sandbox, ".");
        sandbox.run(&format!("{command} mine")).expect(2, "mine is not").expect(2, "--force");
        assert_eq!(contents(&sandbox, "."), before, "{command}");
        assert!(!sandbox.path("mine.partial").exists());
        sandbox.run(&format!("{command} mine --force")).expect(0, "");
        assert_ne!(sandbox.read("mine"), FIVE_SOLUTIONS, "{command}");
        sandbox.shell("rm mine*").expect(0, "");
    }
    sandbox.run("solve p.txt -o p.txt --force").expect(2, "is also an input");
}

#[test]
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn a_command_replaces_an_empty_file_and_its_own_output_until_that_is_edited() {
    let sandbox = sandbox();
    for (number, command) in WRITERS.iter().enumerate() {
        sandbox.write(&format!("out{number}"), "");
        (0..2).for_each(|_| _ = sandbox.run(&format!("{command} out{number}")).expect(0, ""));
    }
    for name in ["rows.jsonl", "rows.parquet"] {
        sandbox.run(&format!("solve p.csv -o {name}")).expect(0, "");
        sandbox
            .shell(&format!("cp {name} copy-{name}; ninefold rate p.csv -o copy-{name}"))
            .expect(0, "");
    }
    sandbox.run("generate -o made.txt").expect(0, "");
    sandbox.run("solve p.txt -o made.txt").expect(2, "--force");
    sandbox
        .shell("echo '# Mine now' >>made.txt; ninefold generate -o made.txt")
        .expect(2, "--force");
}

#[test]
fn neither_an_old_manifest_nor_a_header_lets_the_wrong_command_replace_a_file() {
    let sandbox = sandbox();
    sandbox.run("generate -o shard.csv").expect(2, "--force");
    for format in ["lines", "csv"] {
        sandbox.run(&format!("solve p.txt --format {format} -o mine --force")).expect(0, "");
        sandbox.shell("cp -p p.txt mine").expect(0, "");
        sandbox.run("solve p.txt -o mine").expect(2, "--force");
        sandbox.run("solve p.txt -o mine --resume").expect(2, "cannot resume");
        assert_eq!(sandbox.read("mine"), sandbox.read("p.txt"));
    }
}

#[test]
#[cfg(unix)]
fn the_lines_of_a_killed_run_are_replaced() {
    let sandbox = sandbox();
    let mut child = sandbox.spawn("solve --format lines -o out");
    let puzzles = lines(&[TEXTBOOK; 5000]);
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), puzzles.as_bytes()).unwrap();
    wait_until(|| sandbox.path("out").metadata().is_ok_and(|it| it.len() > 0));
    child.kill().and_then(|()| child.wait()).unwrap();
    sandbox.run("solve p.csv --format lines -o out").expect(0, "");
}

#[test]
fn new_rows_go_through_a_link_and_never_stand_beside_an_old_report() {
    let sandbox = sandbox();
    let race = "ninefold compare p.txt -o out -s mrv -j 1 --repeats 1 --budget 10ms";
    let link = "mv out/results.csv rows.csv && ln -s ../rows.csv out/results.csv";
    sandbox.shell(&format!("{race} && {link} && {race} --sample 1")).expect(0, "");
    assert!(sandbox.path("out/results.csv").is_symlink());
    assert_eq!(sandbox.read("rows.csv").lines().count(), 2);
    let left = sandbox.shell(&format!("{race} --shard 1/2 && find out ! -type d | sort")).stdout;
    assert_eq!(left, "out/plan.toml\nout/results.csv\nout/results.csv.manifest.json\n");
}

#[test]
fn a_name_gets_its_format_or_a_refusal() {
    let sandbox = sandbox();
    sandbox.write("p.jsonl", format!("{{\"puzzle\": \"{TEXTBOOK}\"}}\n"));
    sandbox.write("tabs.csv", sandbox.read("p.csv").replace(',', "\t"));
    for (command, name, outcome) in [
        ("clean p.csv", "b.jsonl", Err("would hold CSV: name it .csv")),
        ("clean p.jsonl", "b.csv", Err("would hold JSON Lines")),
        ("clean p.jsonl", "b.json", Err("would hold JSON Lines")),
        ("shuffle p.csv", "b.TSV", Err("would hold CSV")),
        ("generate --solutions", "b.tsv", Err("would hold CSV")),
        ("generate", "b.jsonl", Err("would hold plain text")),
        ("solve p.txt", "b.arrow", Err("would hold CSV")),
        ("solve p.txt", "b.npy", Err("would hold CSV")),
        ("solve p.txt --format csv", "b.jsonl", Err("would hold CSV")),
        ("solve p.txt --format grid", "b.csv", Err("would hold plain text")),
        ("rate p.txt", "b.html", Err("would hold CSV")),
        ("explain p.csv", "b.csv", Err("would hold plain text")),
        ("explain p.csv", "steps.jsonl", Ok("{\"dataset\":")),
        ("explain p.csv --format json", "steps.json", Ok("{\"dataset\":")),
        ("solve p.txt", "rows.pq", Ok("PAR1")),
        ("clean tabs.csv", "tabs.tsv", Ok("puzzle\tsolution")),
        ("clean tabs.csv", "same.csv", Ok("puzzle\tsolution")),
    ] {
        let run = sandbox.run(&format!("{command} -o {name}"));
        match outcome {
            Ok(start) => assert!(sandbox.read(name).starts_with(start), "{command}: {run:?}"),
            Err(message) => {
                assert!(run.expect(2, message).stdout.is_empty() && !sandbox.path(name).exists())
            }
        }
    }
}

#[test]
fn a_study_does_not_replace_the_users_files() {
    for (name, text) in [
        ("results.csv", "name,result\n"),
        ("marks.csv", "solver,puzzles,mark\n"),
        ("summary.csv", "mine\n"),
        ("report.html", "<!DOCTYPE html><p>Mine"),
    ] {
        let sandbox = sandbox();
        sandbox.shell("mkdir out").expect(0, "");
        let (path, solver) =
            (format!("out/{name}"), "x=touch ran; while read p; do echo timeout; done");
        sandbox.write(&path, text);
        let race = format!("ninefold compare p.txt {BRIEF} -s mrv --limit 1 --external '{solver}'");
        sandbox.shell(&race).expect(2, &format!("{path} is not")).expect(2, "--force");
        assert!(sandbox.read(&path) == text && !sandbox.path("ran").exists());
        sandbox.shell(&format!("{race} --force")).expect(0, "");
        sandbox.shell(&race).expect(0, "");
    }
}

#[test]
fn a_report_keeps_a_figure_or_a_sheet_that_the_user_has_made_their_own() {
    for change in
        ["echo '<svg/>' >out/figures/p-throughput.svg", "sed -i.old '1s/$/,mine/' out/summary.csv"]
    {
        let sandbox = sandbox();
        sandbox.shell(&format!("ninefold report shard.csv -o out && {change}")).expect(0, "");
        let before = contents(&sandbox, "out");
        sandbox.run("report shard.csv -o out").expect(2, "--force");
        assert_eq!(contents(&sandbox, "out"), before);
        sandbox.run("report shard.csv -o out --force").expect(0, "");
    }
}

#[test]
#[cfg(unix)]
fn a_study_stays_whole_until_the_next_one_is_complete() {
    let sandbox = sandbox();
    sandbox.run(&format!("compare p.txt {BRIEF} -s mrv")).expect(0, "");
    let (before, draft) = (contents(&sandbox, "out"), sandbox.path("out/results.csv.partial"));
    for (name, code) in [("KILL", -9), ("INT", BY_CTRL_C)] {
        let _ = std::fs::remove_file(&draft);
        let child = sandbox.spawn("compare p.txt -o out -s dlx --repeats 100000 --budget 10h");
        wait_until(|| draft.metadata().is_ok_and(|file| file.len() > 1000));
        signal(child, name).expect(code, "");
        assert_eq!(contents(&sandbox, "out"), before);
    }
    sandbox.run("report out/results.csv.partial -o out/partial").expect(1, "rows are missing");

    let run = sandbox.run(&format!("compare p.txt {BRIEF} -s dlx")).expect(0, "");
    assert!(sandbox.read("out/plan.toml").contains("dlx") && rows_of(&sandbox, "dlx").len() == 12);
    assert!(sandbox.manifest(RESULTS)["finished"] == true && !draft.exists());
    assert!(!(run.stdout + &sandbox.read("out/report.html")).contains("partial"));
}

#[test]
fn a_kept_solution_is_checked() {
    let sandbox = sandbox();
    for name in ["t.csv", "t.jsonl"] {
        let solve = format!("solve p.txt -o {name} --resume");
        sandbox.run(&solve).expect(0, "");
        let rows = sandbox.read(name);
        for solution in ["1".repeat(81), String::new()] {
            sandbox.write(name, rows.replacen(TEXTBOOK_SOLVED, &solution, 1));
            sandbox.run(&solve).expect(2, "this is not the solution of p.txt:1");
        }
    }
    let race = format!("compare p.txt {BRIEF} -s mrv --as-given --resume");
    sandbox.run(&race).expect(0, "Measured");
    sandbox.write(RESULTS, sandbox.read(RESULTS).replacen(TEXTBOOK_SOLVED, &"1".repeat(81), 1));
    sandbox.run(&race).expect(0, "Measured");
}
