//! Files that are easily misread: each gives the right result, or an error that names the cause.

use crate::{
    input::samples,
    sandbox::{Run, Sandbox, TEXTBOOK, TEXTBOOK_SOLVED},
};

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    samples("misread").for_each(|(name, bytes)| sandbox.write(&name, bytes));
    sandbox
}

/// Runs each command, and asserts its exit code and a part of its summary or its error.
fn assert_runs(cases: &[(&str, i32, &str)]) {
    let sandbox = with_samples();
    for &(command, code, message) in cases {
        let Run { code: found, stderr, .. } = sandbox.run(command);
        assert!(found == code && stderr.contains(message), "{command}: exit {found}: {stderr}");
    }
}

#[test]
fn check_scores_only_the_answer() {
    assert_runs(&[
        ("check gold-last.jsonl", 1, "(1 of 4 puzzles)"),
        ("check gold-last.jsonl --input-format text", 1, "(1 of 4 puzzles)"),
        ("check puzzle-in-prompt.jsonl", 1, "2 correct, 1 rule_broken"),
        ("check puzzle-in-prompt.jsonl --column question --answer-column response", 1, "2 correct"),
        ("check answer-tags.jsonl", 1, "1 correct, 2 malformed"),
        ("check answer-wording.jsonl", 1, ":1: the answer: it only repeats the puzzle"),
        ("check json-rows-16.json", 0, "(8 of 8 puzzles)"),
    ]);
    let errors = with_samples().run("check answer-wording.jsonl").column("error");
    assert_eq!(errors[1], "the clue in r1c3 was erased");
}

#[test]
fn a_reference_is_not_scored_in_place_of_missing_answers() {
    for reference in ["ground_truth", "gold", "expected_output", "correct_answer", "target"] {
        let record = format!(
            r#"{{"puzzle": "{TEXTBOOK}", "completion": "I give up.", "{reference}": "{TEXTBOOK_SOLVED}"}}"#
        );
        let alone = record.replace(r#""completion": "I give up.", "#, "");
        Sandbox::new().pipe("check", &alone).expect(2, "is named as a reference");
        Sandbox::new()
            .pipe(&format!("check --answer-column {reference}"), &alone)
            .expect(0, "1 correct");
        for command in ["check", "check --input-format text"] {
            let run = Sandbox::new().pipe(command, format!("{record}\n").repeat(3));
            assert!(run.code != 0 && !run.stdout.contains(",correct,"), "{reference}: {run:?}");
        }
    }
}

#[test]
fn other_sizes_are_read_in_the_layouts_of_classic_puzzles() {
    assert_runs(&[
        ("solve text-4.json --size 4 --input-format text", 0, "6 unique"),
        ("solve json-rows-16.json", 0, "8 unique"),
        ("solve json-indented-6.json", 0, "3 unique"),
        ("solve no-top-digit.txt", 0, "1 multiple"),
        ("solve no-top-digit.txt --blanks 0", 0, "1 multiple"),
        ("solve unsorted-candidates.txt", 0, "1 unique"),
        ("solve cell-columns-4.parquet", 0, "5 unique"),
        ("solve size-line-in-string.jsonl", 0, "3 unique"),
    ]);
}

#[test]
fn a_refusal_names_the_cause_and_the_flag() {
    assert_runs(&[
        ("clean jigsaw-unnamed.csv", 2, "--rules jigsaw"),
        ("solve jigsaw-unnamed.csv --rules jigsaw", 0, "12 unique"),
        ("clean tall-boxes.csv", 2, "--box 3x2"),
        ("solve tall-boxes.csv --box 3x2", 0, "12 unique"),
        ("solve short-row-25.txt", 2, "row 4: 24 cells where a row has 25\n"),
        ("solve side-100.txt", 2, "it is 100×100, and the largest side is 64\n"),
        ("solve regions-first.txt --rules jigsaw", 2, "no regions follow the cells"),
        ("solve 4x4-as-integers.parquet", 1, "leading zeros may have been lost"),
        ("solve one-hot.json", 2, "one-hot arrays"),
    ]);
}

#[test]
fn a_grid_in_a_sheet_is_found_where_it_stands() {
    assert_runs(&[
        ("solve one-bad-sheet.xlsx", 1, "2 unique, 1 malformed"),
        ("solve centred-blanks.xlsx", 0, "3 unique"),
        ("solve font-only-cells.xlsx", 0, "1 unique"),
        ("solve sheet-with-margin.csv", 0, "1 unique"),
        ("solve unsaved-formula.xlsx", 2, "the formula in C1 has no saved value"),
        ("solve unsaved-formula-column.xlsx", 1, ":3: the formula in A3 has no saved value"),
    ]);
    let puzzles = with_samples().run("solve no-borders.xlsx").column("puzzle");
    assert!(puzzles[0].starts_with(".........6.....3.2") && puzzles[1].starts_with(".74..1..."));
}

#[test]
fn a_copied_record_is_whole_and_consistent() {
    assert_runs(&[
        ("shuffle one-hot-labels.parquet -o a.parquet", 2, "which would no longer fit"),
        ("shuffle float16-mask.parquet -o b.parquet", 0, "Wrote"),
        ("shuffle decimal-cells.parquet -o c.parquet", 0, "Wrote"),
        ("solve c.parquet", 0, "unique"),
        (
            "clean durations-ns.parquet durations-us.parquet -o d.parquet",
            2,
            "column \"t\" differs in type",
        ),
        ("clean damaged-levels.parquet -o e.parquet", 2, "cut off or damaged"),
        ("shuffle with-solutions.txt -o f.txt", 0, "Wrote"),
        ("check f.txt", 0, "3 correct"),
    ]);
    let sandbox = with_samples();
    let typed = sandbox.run("clean many-types.parquet");
    let values = ["inf", "ns", "bin", "empty"].map(|name| typed.column(name).remove(0));
    assert_eq!(values, ["inf", "2023-11-14T22:13:20.123456789", "89504e47ff", "[]"]);
    assert_eq!(sandbox.run("dedupe range-index.parquet").column("pid"), ["1000", "1002", "1003"]);
}

#[test]
fn larger_grids_beside_the_puzzle_do_not_set_the_size() {
    let marks = String::from_iter(TEXTBOOK.chars().flat_map(|clue| {
        ('1'..='9').map(move |digit| if clue == '.' || clue == digit { digit } else { '.' })
    }));
    let table = format!("puzzle,candidates\n{TEXTBOOK},{marks}\n");
    assert_eq!(Sandbox::new().pipe("solve", &table).column("solution"), [TEXTBOOK_SOLVED]);
    Sandbox::new().pipe("shuffle", &table).expect(2, "column \"candidates\"");
    let one_hot = |digit| Vec::from_iter(('1'..='9').map(|it| u8::from(it == digit)));
    let labels = Vec::from_iter(TEXTBOOK_SOLVED.chars().map(one_hot));
    let record = format!(r#"{{"puzzle": "{TEXTBOOK}", "label": {labels:?}}}"#);
    Sandbox::new().pipe("shuffle", record).expect(2, "column \"label\"");
}

const SMALL: &str = "....14...2.....4";
const SMALL_ROWS: &str = r"0 0 0 0\n1 4 0 0\n0 2 0 0\n0 0 0 4";
const RIGHT: &str = r"2 3 4 1\n1 4 3 2\n4 2 1 3\n3 1 2 4";
const WRONG: &str = r"3 2 4 1\n1 4 3 2\n4 2 1 3\n3 1 2 4";

#[test]
fn a_reply_is_scored_without_its_reasoning() {
    for (reply, verdict) in [
        (format!(r#""<thinking>{RIGHT}</thinking>No idea""#), "malformed"),
        (format!(r#""{RIGHT}\n<answer></answer>""#), "malformed"),
        (format!(r#""<answer>{RIGHT}</answer> The <answer> block is final.""#), "correct"),
        (format!(r#"[{{"content": "{WRONG}", "reasoning_content": "{RIGHT}"}}]"#), "rule_broken"),
        (format!(r#"["{WRONG}", "{RIGHT}"]"#), "correct"),
    ] {
        let run = Sandbox::new()
            .pipe("check", format!(r#"{{"puzzle": "{SMALL}", "response": {reply}}}"#));
        assert_eq!(run.column("verdict"), [verdict], "{reply}");
    }
}

#[test]
fn a_chat_is_scored_and_not_the_solution_beside_it() {
    let chat = format!(
        r#""messages": [{{"content": "Use <answer></answer> for\n{SMALL_ROWS}"}}, {{"content": "Sure\n{WRONG}"}}]"#
    );
    Sandbox::new().pipe("check", format!("{{{chat}}}")).expect(1, "1 rule_broken");
    let record = format!(r#"{{{chat}, "solution": "{RIGHT}"}}"#);
    Sandbox::new().pipe("check", &record).expect(2, "--answer-column");
    Sandbox::new().pipe("check --answer-column messages", &record).expect(1, "1 rule_broken");
}

#[test]
fn shuffle_refuses_what_would_go_stale_and_moves_any_mask() {
    let with = |extra: &str| {
        Sandbox::new()
            .pipe("shuffle --seed 1", format!(r#"{{"puzzle": "{SMALL}", "extra": {extra}}}"#))
    };
    for extra in [
        "[0, 0, 2]",
        r#"{"row": 0, "col": 0}"#,
        r#""A1=2 A2=3 A3=4""#,
        r#""Row 1 is easy""#,
        r#""234132413312""#,
        r#""| | |\n|1|4| | |\n| |2| | |\n| |4|""#,
    ] {
        with(extra).expect(2, "column \"extra");
    }
    for extra in ["[2, 2]", r#""from a book of 2024""#, r#"["easy", "small", "new"]"#] {
        assert!(with(extra).expect(0, "").stdout.contains(extra));
    }
    let moved: serde_json::Value =
        serde_json::from_str(&with(r#""TTTTFFTTTFTTTTTF""#).stdout).unwrap();
    let mask = moved["puzzle"].as_str().unwrap().replace('.', "T").replace(char::is_numeric, "F");
    assert_eq!(moved["extra"], mask);
}

#[test]
fn labels_regions_and_sorted_keys_are_not_taken_for_cells() {
    let cells = SMALL.replace('.', "0");
    let mut keys =
        Vec::from_iter(cells.chars().zip(0..).map(|(cell, at)| format!(r#""cell_{at}": {cell}"#)));
    keys.sort();
    let rows = (0..8).map(|row| format!("{row},{},0,0,0,0,0,0,0\n", row + 1));
    let map = r"1 1 1 2\n1 3 2 2\n3 3 4 2\n3 4 4 4";
    for (text, cause) in [
        (format!("{{{}}}", keys.join(", ")), "the cells must come row by row"),
        (format!(",0,1,2,3,4,5,6,7\n{}", String::from_iter(rows)), "columns are numbered"),
        (format!(r#"{{"prompt": "Solve:\n{SMALL_ROWS}\nRegions:\n{map}"}}"#), "--rules jigsaw"),
        (
            format!("{SMALL_ROWS}\n\naaab\nacbb\nccdb\ncddd\n").replace(r"\n", "\n"),
            "--rules jigsaw",
        ),
    ] {
        Sandbox::new().pipe("solve", text).expect(2, cause);
    }
}

#[test]
fn small_grids_keep_their_size() {
    let puzzle = "..4....141...3..";
    let floats = Vec::from_iter(
        puzzle.replace('.', "0").chars().map(|it| format!("{it}.000000000000000000e+00")),
    );
    for text in [
        format!("{}\n", floats.join(" ")).repeat(2),
        ",,4,,,\n,,,1,,\n4,1,,,,\n,3,,,,\n,,,,,\n,,,,,\n".into(),
    ] {
        assert_eq!(Sandbox::new().pipe("solve", text).column("puzzle")[0], puzzle);
    }
}

#[test]
fn shuffle_refuses_the_number_of_a_cell() {
    let table = |name| format!("puzzle,{name}\n{TEXTBOOK},40\n{TEXTBOOK},2\n");
    for name in ["cell", "cell_index", "nextMove", "action"] {
        Sandbox::new().pipe("shuffle", table(name)).expect(2, &format!("column \"{name}\" has"));
    }
    for name in ["cell_count", "moves", "seconds_per_move", "position"] {
        Sandbox::new().pipe("shuffle", table(name)).expect(0, "2 puzzles");
    }
}

#[test]
fn shuffle_transforms_grids_that_tags_alone_keep_apart() {
    let (puzzle, solution) =
        (r"0 0 0 0\n1 4 0 0\n0 2 0 0\n0 0 0 4", r"2 3 4 1\n1 4 3 2\n4 2 1 3\n3 1 2 4");
    let reply = format!("<think>{puzzle}</think><answer>{solution}</answer>");
    let record = format!(r#"{{"puzzle": "....14...2.....4", "response": "{reply}"}}"#);
    let shuffled = Sandbox::new().pipe("shuffle --seed 1 --copies 5", record).stdout;
    Sandbox::new().pipe("check", shuffled).expect(0, "5 correct");
}
