use crate::{sandbox::*, solve::mixed};

/// Leaves the files as `kill -9` would, with the output cut after `bytes`.
fn cut(sandbox: &Sandbox, name: &str, whole: &str, bytes: usize) {
    let mut manifest = sandbox.manifest(name);
    (manifest["finished"], manifest["rows"]) = (false.into(), ().into());
    sandbox.write(&format!("{name}.manifest.json"), manifest.to_string());
    sandbox.write(name, &whole.as_bytes()[..bytes]);
}

#[test]
fn a_cut_anywhere_loses_and_doubles_no_row() {
    let sandbox = Sandbox::new();
    let records = [TEXTBOOK, "12", UNSOLVABLE].map(|puzzle| format!("{puzzle},\"two\nlines\"\n"));
    sandbox.write("p.csv", format!("puzzle,note\n{}", records.concat()));
    let command = "solve p.csv -o t.csv --keep-columns --resume";
    sandbox.run(command).expect(1, "");
    let whole = sandbox.read("t.csv");
    let line_ends = whole.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
    for bytes in (0..whole.len()).step_by(61).chain(line_ends) {
        cut(&sandbox, "t.csv", &whole, bytes);
        sandbox.run(command).expect(1, "1 unique, 1 unsolvable, 1 malformed");
        assert_eq!(without_times(&sandbox.read("t.csv")), without_times(&whole), "{bytes}");
        assert_eq!(sandbox.manifest("t.csv")["finished"], true);
    }
}

#[test]
fn earlier_rows_stay_as_they_were_across_inputs_and_formats() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", mixed(3000));
    sandbox.write("b.txt", mixed(5000));
    for (format, header_lines) in [("csv", 1), ("jsonl", 0)] {
        let command = format!("solve a.txt b.txt -o t --format {format}");
        sandbox.run(&command).expect(1, "");
        let whole = sandbox.read("t");
        cut(&sandbox, "t", &whole, whole.len() / 2);
        sandbox.run(&format!("{command} --resume -j 3")).expect(1, "Resumed");
        let resumed = sandbox.read("t");
        assert!(resumed.starts_with(&whole[..whole[..whole.len() / 2].rfind('\n').unwrap()]));
        assert_eq!(resumed.lines().count(), 8000 + header_lines);
        assert_eq!(sandbox.manifest("t")["inputs"][1]["records"], 5000);
    }
}

#[test]
fn a_killed_run_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(30_000));
    let mut child = sandbox.spawn("solve p.txt -o t.csv");
    wait_until(|| sandbox.path("t.csv").metadata().is_ok_and(|file| file.len() > 1000));
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox.run("solve p.txt -o t.csv --resume").expect(1, "30,000 rows");
    assert!(
        without_times(&sandbox.read("t.csv")) == without_times(&sandbox.run("solve p.txt").stdout)
    );
}

#[test]
fn a_finished_run_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    sandbox.run("solve p.txt -o t.csv").expect(0, "");
    let before = (sandbox.read("t.csv"), sandbox.manifest("t.csv"));
    sandbox.run("solve p.txt -o t.csv --resume").expect(0, "1 unique");
    assert_eq!((sandbox.read("t.csv"), sandbox.manifest("t.csv")), before);
}

#[test]
fn any_change_is_refused_and_named() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[TEXTBOOK, TEXTBOOK]));
    sandbox.run("solve p.txt -o t.csv").expect(0, "");
    let whole = sandbox.read("t.csv");
    cut(&sandbox, "t.csv", &whole, whole.len() - 9);
    let refused = |extra: &str, message: &str| {
        let before = sandbox.read("t.csv");
        sandbox.pipe(&format!("solve {extra} -o t.csv --resume"), TEXTBOOK).expect(2, message);
        assert_eq!(sandbox.read("t.csv"), before);
    };
    refused("p.txt --limit 3", "--limit was 2 and is now 3");
    refused("p.txt -s mrv", "--solver was lanes and is now mrv");
    refused("p.txt --timeout 1s", "--timeout was 10s and is now 1s");
    refused("p.txt --format jsonl", "t.csv would hold JSON Lines");
    refused("p.txt --format lines", "only rows in a file can be resumed");
    refused("p.txt --blanks x", "--blanks was none and is now x");
    refused("-", "stdin is a stream");
    sandbox.write("t.csv", whole.replacen("unique", "edited", 1));
    refused("p.txt", "line 2: this is not the row of p.txt:1");
    sandbox.write("p.txt", lines(&[TEXTBOOK, UNSOLVABLE]));
    refused("p.txt", "p.txt has changed");
    std::fs::remove_file(sandbox.path("t.csv.manifest.json")).unwrap();
    refused("p.txt", "it has no manifest");
}

#[test]
fn rows_that_are_not_those_of_the_input_are_refused_with_their_line() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(200));
    for command in ["solve p.txt -o t.csv --resume", "rate p.txt -o t.jsonl --resume"] {
        let name = command.split(' ').nth(3).unwrap();
        sandbox.run(command).expect(0, "");
        let whole = sandbox.read(name);
        let rows: Vec<_> = whole.split_inclusive('\n').collect();
        let [above, below] = [&rows[..50], &rows[51..]].map(<[_]>::concat);
        let zeroed = format!("{}{}\n", &rows[50][..30], "\0".repeat(rows[50].len() - 31));
        for middle in ["", &zeroed, rows[49]] {
            let edited = format!("{above}{middle}{below}");
            sandbox.write(name, &edited);
            sandbox.run(command).expect(2, &format!("cannot resume {name}: line 51: "));
            assert_eq!(sandbox.read(name), edited);
        }
        sandbox.write(name, format!("{whole}{}", rows[50]));
        sandbox.run(command).expect(2, "the input has no record for this row");
    }
}

#[test]
fn a_rating_goes_on_and_only_then_has_a_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(100));
    sandbox.run("rate p.txt -o plain.csv").expect(0, "");
    assert!(!sandbox.path("plain.csv.manifest.json").exists());
    sandbox.run("rate p.txt -o t.csv --resume").expect(0, "");
    let whole = sandbox.read("plain.csv");
    cut(&sandbox, "t.csv", &whole, whole.len() / 2);
    sandbox.run("rate p.txt -o t.csv --resume").expect(0, "Resumed");
    assert_eq!(sandbox.read("t.csv"), whole);
    assert_eq!(sandbox.manifest("t.csv")["finished"], true);
    sandbox.run("solve p.txt -o t.csv --resume").expect(2, "the command was rate");
}
