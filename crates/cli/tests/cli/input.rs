//! The sample files through the binary.

use std::{fs, path::PathBuf};

use crate::sandbox::*;

fn fixtures() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../formats/tests/fixtures")
}

/// Each file of a folder: its name and its bytes.
pub(crate) fn samples(folder: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    fs::read_dir(fixtures().join(folder)).unwrap().map(|entry| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    })
}

/// The three puzzles that the samples hold, and their solutions.
pub(crate) fn expected() -> [Vec<String>; 2] {
    let text = fs::read_to_string(fixtures().join("expected.txt")).unwrap();
    [0, 84].map(|start| text.lines().map(|line| line[start..start + 81].into()).collect())
}

#[test]
fn ordinary_files_are_solved_from_a_path_and_from_a_pipe() {
    let (sandbox, [_, solutions]) = (Sandbox::new(), expected());
    for (name, bytes) in samples("ordinary") {
        sandbox.write(&name, &bytes);
        let run = sandbox.run(&format!("solve {name}")).expect(0, &format!("Read     {name}: "));
        assert_eq!(run.column("solution"), solutions, "{name}");
        let piped = sandbox.pipe("solve", bytes);
        if name.ends_with(".zip") {
            piped.expect(2, "give its path");
        } else {
            assert_eq!(piped.expect(0, "").column("solution"), solutions, "{name}");
        }
    }
}

#[test]
fn faulty_files_give_a_malformed_row_or_an_error() {
    let sandbox = Sandbox::new();
    for (name, bytes) in samples("faulty") {
        let run = sandbox.pipe("solve", bytes);
        if name.starts_with("no-puzzles") {
            assert_eq!(run.expect(2, "error: stdin").stdout, "");
        } else {
            let statuses = run.expect(1, "warning: stdin:").column("status");
            assert_eq!(statuses, ["unique", "malformed", "unique"], "{name}");
        }
    }
}

#[test]
fn results_read_back() {
    let (sandbox, [puzzles, _]) = (Sandbox::new(), expected());
    let table = format!("id,puzzle\n=1,{}\nb,oops\nc,{}\n", puzzles[0], puzzles[1]);
    for format in ["csv", "jsonl"] {
        let results = sandbox.pipe(&format!("solve --format {format}"), &table).stdout;
        let again = sandbox.pipe("solve", results).expect(1, "\"puzzle\"");
        assert_eq!(again.column("puzzle"), [&puzzles[0], "", &puzzles[1]], "{format}");
        assert_eq!(again.column("id"), ["'=1", "b", "c"], "{format}");
    }
}

#[test]
fn the_detected_layout_can_be_overridden() {
    let (sandbox, [puzzles, _]) = (Sandbox::new(), expected());
    let table = format!("{},{}\n", puzzles[0], puzzles[1]);
    sandbox.pipe("solve", &table).expect(2, "choose one with --column");
    assert_eq!(sandbox.pipe("solve --column 2", &table).column("puzzle"), [&*puzzles[1]]);
    sandbox.pipe("solve --input-format lines", &table).expect(2, "two puzzles on one line");
    sandbox.pipe("solve --input-format xml", &table).expect(2, "no puzzle found");
}

#[test]
fn a_ragged_row_is_named_wherever_its_columns_matter() {
    let good = format!("{TEXTBOOK},{TEXTBOOK_SOLVED}");
    let (short, long) = (format!("{good},n"), format!("{good},Times, The,n"));
    for rows_before in [2, 3000] {
        let above = format!("{good},web,n\n").repeat(rows_before);
        let table =
            format!("puzzle,solution,source,note\n{above}{short}\n{good},Smith, J,\n{long}\n");
        let line = rows_before + 2;
        for command in ["solve --keep-columns", "rate --keep-columns", "check", "shuffle --seed 1"]
        {
            let run = Sandbox::new().pipe(&format!("{command} --quiet"), &table);
            run.expect(
                0,
                &format!("warning: stdin:{line}: 3 rows from here on with more or fewer"),
            );
        }
        assert_eq!(Sandbox::new().pipe("solve --quiet", &table).expect(0, "").stderr, "");
        let run = Sandbox::new().pipe("clean --keep-duplicates", &table).expect(1, "3 malformed");
        run.expect(1, &format!("stdin:{line}: 3 fields where the other rows have 4"));
    }
}

#[test]
fn a_solution_that_a_spreadsheet_wrote_out_is_called_rounded() {
    let table = format!("puzzle,solution\n{TEXTBOOK},{:0<81}\n", &TEXTBOOK_SOLVED[..15]);
    for command in ["check", "shuffle --seed 1"] {
        Sandbox::new().pipe(command, &table).expect(1, "rounded by a spreadsheet to 15 digits");
    }
}

#[test]
fn digits_from_zero_stop_the_run_and_name_the_flag_that_reads_them() {
    let lower = |c: char| c.to_digit(10).map_or("null".into(), |digit| (digit - 1).to_string());
    let list = format!("[{}]", Vec::from_iter(TEXTBOOK.chars().map(lower)).join(", "));
    let (sandbox, text) = (Sandbox::new(), format!("# Top 10\nall = [{list}]\n"));
    sandbox.pipe("clean -q", &text).expect(2, "digits may start at 0").expect(2, "--symbols");
    assert_eq!(
        sandbox.pipe("solve --symbols 012345678", &text).column("solution"),
        [TEXTBOOK_SOLVED]
    );
    let solution = Vec::from_iter(TEXTBOOK_SOLVED.chars().map(lower)).join(", ");
    let object = format!(r#"{{"puzzle": {list}, "solution": [{solution}]}}"#);
    sandbox.pipe("check --symbols 012345678", object).expect(0, "1 correct");
    let lettered = format!("# Top 10\n{}\n", TEXTBOOK.replace('.', "x"));
    for (flags, text) in
        [("--symbols 012345678", &text), ("--blanks x --symbols 987654321", &lettered)]
    {
        assert_eq!(&sandbox.pipe(&format!("clean {flags}"), text).expect(0, "").stdout, text);
    }
}
