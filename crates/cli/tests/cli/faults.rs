//! Nothing is lost when a run goes wrong.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};

use crate::{sandbox::*, solve::mixed};

fn rows_in(sandbox: &Sandbox, name: &str) -> usize {
    std::fs::read_to_string(sandbox.path(name)).unwrap_or_default().lines().skip(1).count()
}

#[test]
fn a_signal_inside_a_slow_puzzle_leaves_whole_rows() {
    for (name, code) in [("INT", BY_CTRL_C), ("TERM", 130)] {
        let sandbox = Sandbox::new();
        sandbox.write("p.txt", lines(&[TEXTBOOK, STALLS_NAIVE, TEXTBOOK]));
        let child = sandbox.spawn("solve p.txt -s naive --timeout none -j 1 -o t.csv");
        wait_until(|| sandbox.path("t.csv.manifest.json").exists());
        signal(child, name).expect(code, "--resume");
        let statuses = column(&sandbox.read("t.csv"), "status");
        assert!(statuses.is_empty() || statuses == ["unique"], "{statuses:?}");
        assert_eq!(sandbox.manifest("t.csv")["finished"], false);
        assert_eq!(sandbox.manifest("t.csv")["rows"], statuses.len());
    }
}

#[test]
fn rows_follow_a_slow_pipe_and_a_signal_ends_the_wait() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("solve -o t.csv");
    child.stdin.as_mut().unwrap().write_all(lines(&[TEXTBOOK; 300]).as_bytes()).unwrap();
    wait_until(|| rows_in(&sandbox, "t.csv") == 300);
    signal(child, "INT").expect(BY_CTRL_C, "Interrupted after 300 rows");
    assert_eq!(sandbox.manifest("t.csv")["finished"], false);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(20_000));
    let mut child = sandbox.spawn("solve p.txt");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[test]
fn a_full_disk_leaves_whole_rows_marked_unfinished() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", mixed(20_000));
    // A limit on the file's size fails a write part of the way, as a full disk does.
    let script = "ulimit -f 3000; ninefold solve p.txt -o t.csv";
    sandbox.shell(script).expect(2, "cannot write t.csv: ");
    let kept = rows(&sandbox.read("t.csv")).len();
    assert!(kept < 20_000 && sandbox.read("t.csv").ends_with('\n'));
    assert_eq!(sandbox.manifest("t.csv")["finished"], false);
    assert_eq!(sandbox.manifest("t.csv")["rows"], kept);
}

#[test]
fn an_output_that_is_an_input_is_refused_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    sandbox.shell("ln p.txt hard && ln -s p.txt soft && ln p.txt t.manifest.json").expect(0, "");
    for command in [
        "p.txt -o ./p.txt",
        "p.txt -o hard",
        "soft -o p.txt",
        "-o p.txt <p.txt",
        "p.txt >>p.txt",
        "p.txt -o t",
    ] {
        sandbox.shell(&format!("ninefold solve {command}")).expect(2, "is also an input");
        assert_eq!(sandbox.read("p.txt"), TEXTBOOK);
    }
    sandbox.run("clean t.manifest.json -o t").expect(2, "is also an input");
}

#[test]
fn a_run_that_cannot_start_leaves_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    sandbox.write("empty.txt", "");
    sandbox.run("solve p.txt -o t.csv").expect(0, "");
    let before = (sandbox.read("t.csv"), sandbox.manifest("t.csv"));
    for arguments in ["missing.txt", "p.txt empty.txt", "p.txt --keep-columns --format lines"] {
        sandbox.run(&format!("solve {arguments} -o t.csv")).expect(2, "error: ");
        assert_eq!((sandbox.read("t.csv"), sandbox.manifest("t.csv")), before);
    }
    sandbox.run("solve p.txt -o no/t.csv").expect(2, "cannot write no/t.csv");
}

#[test]
fn devices_and_named_pipes_get_rows_and_no_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    sandbox.run("solve p.txt -o /dev/null").expect(0, "1 unique");
    let run = sandbox.shell("mkfifo pipe; cat pipe & ninefold solve p.txt -o pipe; wait");
    assert_eq!(run.column("solution"), [TEXTBOOK_SOLVED]);
    let run = sandbox.shell("ninefold solve p.txt -o /dev/stdout >out && cat out");
    assert_eq!(run.column("solution"), [TEXTBOOK_SOLVED]);
    for name in ["/dev/null", "/dev/stdout", "pipe"] {
        assert!(!sandbox.path(&format!("{name}.manifest.json")).exists());
    }
}

#[test]
fn a_link_stays_although_its_file_is_new() {
    let script =
        format!("ln -s new link; ninefold solutions {TEXTBOOK} -o link; test -L link && cat new");
    assert_eq!(Sandbox::new().shell(&script).stdout.trim(), TEXTBOOK_SOLVED);
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let script = format!(
        "touch out; chmod 600 out; ninefold solutions {TEXTBOOK} -o out; ls -l out; cat out"
    );
    let run = Sandbox::new().shell(&script);
    assert!(
        run.stdout.starts_with("-rw-------") && run.stdout.contains(TEXTBOOK_SOLVED),
        "{run:?}"
    );
}

#[test]
fn every_command_takes_the_same_reservation() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", format!("{TEXTBOOK} {TEXTBOOK_SOLVED}"));
    let commands = ["solve", "rate", "check", "clean", "dedupe", "shuffle --seed 1", "solutions"];
    for (first, begun) in [("solve", "o.manifest.json"), ("rate", "o.partial")] {
        let mut child = sandbox.spawn(&format!("{first} -o o"));
        child.stdin.as_mut().unwrap().write_all(lines(&[TEXTBOOK]).as_bytes()).unwrap();
        wait_until(|| sandbox.path(begun).exists());
        let seconds =
            commands.iter().map(|it| format!("{it} p.txt")).chain(["generate -n 1".into()]);
        let runs: Vec<_> = seconds.map(|it| sandbox.run(&format!("{it} -o ./o"))).collect();
        Run::from(child.wait_with_output().unwrap()).expect(0, "");
        runs.into_iter().for_each(|run| _ = run.expect(2, "another run is writing"));
        assert_eq!(column(&sandbox.read("o"), "status"), ["unique"]);
    }
    // The manifest of `solve` has gone with its rows.
    assert_eq!(sandbox.shell("ls -A").stdout, "o\np.txt\n");
}

#[test]
fn the_dropped_records_cannot_take_the_place_of_the_draft() {
    let sandbox = Sandbox::new();
    sandbox.write("d.txt", "earlier");
    for files in ["--dropped d.txt.partial -o d.txt", "--dropped d.txt -o d.txt.partial"] {
        sandbox.pipe(&format!("dedupe {files}"), TEXTBOOK).expect(2, "the same file");
        assert_eq!(sandbox.read("d.txt"), "earlier");
    }
}

#[test]
fn an_input_that_changes_during_the_run_is_an_error() {
    let sandbox = Sandbox::new();
    for (command, change) in [("solve", ": >p.txt"), ("rate", "echo 123 1<>p.txt")] {
        sandbox.write("p.txt", mixed(100_000));
        sandbox.shell("touch -t 200001010000 p.txt").expect(0, "");
        // The run waits on a full pipe until the input has been changed.
        let mut child = sandbox.spawn(&format!("{command} p.txt -j 1"));
        let mut output = BufReader::new(child.stdout.take().unwrap());
        output.read_line(&mut String::new()).unwrap();
        sandbox.shell(change).expect(0, "");
        std::io::copy(&mut output, &mut std::io::sink()).unwrap();
        Run::from(child.wait_with_output().unwrap()).expect(2, "was changed during the run");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_wrong_answer() {
    let sandbox = Sandbox::new();
    for (answer, code) in [(TEXTBOOK, 1), (TEXTBOOK_SOLVED, 0)] {
        sandbox.write(
            "a.csv",
            format!("puzzle,answer\n{}", format!("{TEXTBOOK},{answer}\n").repeat(5000)),
        );
        let mut child = sandbox.spawn("check a.csv");
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        Run::from(child.wait_with_output().unwrap()).expect(code, "");
    }
}
