//! `rate`.

use crate::{
    explain::NEEDS_GUESSES,
    sandbox::{FIVE_SOLUTIONS, Sandbox, TEXTBOOK, TEXTBOOK_SOLVED, UNSOLVABLE, column, lines},
};

const ONE_OF_EACH_CLASS: [&str; 5] = [
    TEXTBOOK,
    ".....42....6.1..7...8.6.4..............1.6.9.93..7..482....5..9.5.3..7.........6.",
    ".26.5...8...82.3..9..6.....4.5.....2.....7.1..63........9........1...7.98....9.45",
    "1.....8.5..2.17....6.9.................83.....842...56....8.7.........8165....3.9",
    NEEDS_GUESSES,
];

#[test]
fn each_puzzle_gets_a_class_a_technique_and_an_effort() {
    let run =
        Sandbox::new().pipe("rate", lines(&ONE_OF_EACH_CLASS)).expect(0, "Rated    5 puzzles");
    let header =
        "dataset,line,id,status,clues,puzzle,difficulty,hardest_technique,effort,minimal,error";
    assert_eq!(run.stdout.lines().next(), Some(header));
    assert_eq!(run.column("puzzle"), ONE_OF_EACH_CLASS);
    assert_eq!(run.column("difficulty"), ["easy", "medium", "hard", "expert", "extreme"]);
    assert_eq!(
        run.column("hardest_technique"),
        ["naked-single", "locked-candidates", "xy-wing", "simple-colouring", "guess"]
    );
    let efforts: Vec<f64> = run.column("effort").iter().map(|text| text.parse().unwrap()).collect();
    assert!(efforts[0] == 0.0 && efforts[1..].iter().all(|&effort| effort >= 1.0), "{efforts:?}");
    run.expect(0, "  expert   1  20.0%  mean effort ");
}

#[test]
fn skipping_the_effort_changes_no_other_column() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&ONE_OF_EACH_CLASS));
    let whole = sandbox.run("rate in.txt").expect(0, "");
    let quick = sandbox.run("rate in.txt --skip-effort").expect(0, "  expert   1  20.0%\n");
    for name in ["status", "puzzle", "difficulty", "hardest_technique"] {
        assert_eq!(quick.column(name), whole.column(name));
    }
    assert_eq!(quick.column("effort"), [""; 5]);

    sandbox.run("rate in.txt -o out.csv --resume --skip-effort").expect(0, "");
    sandbox.run("rate in.txt -o out.csv --resume").expect(2, "--skip-effort");
}

#[test]
fn only_a_puzzle_with_one_solution_has_a_class() {
    let clash = format!("{:.<81}", "11");
    let input = lines(&[FIVE_SOLUTIONS, UNSOLVABLE, &clash, &TEXTBOOK[1..], TEXTBOOK_SOLVED]);
    let run = Sandbox::new().pipe("rate", input).expect(1, "warning: stdin:4: ");
    assert_eq!(run.column("status"), ["multiple", "unsolvable", "conflict", "malformed", "unique"]);
    assert_eq!(run.column("difficulty"), ["", "", "", "", "easy"]);
    assert_eq!(run.column("hardest_technique"), ["", "", "", "", "none"]);
    assert_eq!(run.column("effort"), ["", "", "", "", "0"]);
    run.expect(1, "Unrated  1 multiple, 1 conflict, 1 unsolvable, 1 malformed");
}

#[test]
fn the_rows_depend_on_neither_threads_nor_neighbours() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&ONE_OF_EACH_CLASS).repeat(200));
    let one = sandbox.run("rate in.txt -j 1").expect(0, "");
    sandbox.run("rate in.txt -j 3 -o out.csv").expect(0, "Wrote    1,000 rows to out.csv");
    assert_eq!(sandbox.read("out.csv"), one.stdout);
    let efforts = column(&one.stdout, "effort");
    assert!(efforts.chunks(5).all(|five| five == &efforts[..5]));
}

#[test]
fn a_puzzle_over_budget_is_a_timeout() {
    let input = lines(&[NEEDS_GUESSES, TEXTBOOK]);
    let run = Sandbox::new().pipe("rate --max-guesses 7", input).expect(1, "within 7 guesses");
    assert_eq!(run.column("status"), ["timeout", "unique"]);
    assert_eq!(run.column("difficulty"), ["", "easy"]);
}

#[test]
fn it_says_whether_a_puzzle_is_minimal() {
    let sandbox = Sandbox::new();
    let minimal = sandbox.run("generate --seed 1").stdout;
    sandbox.write("in.txt", minimal + &lines(&[TEXTBOOK, FIVE_SOLUTIONS]));
    let run = sandbox.run("rate in.txt").expect(0, "Minimal  1 of 2");
    assert_eq!(run.column("minimal"), ["true", "false", ""]);
    assert_eq!(sandbox.run("rate in.txt --skip-minimal").column("minimal"), [""; 3]);
    sandbox.run("rate in.txt -o out.csv --resume --skip-minimal").expect(0, "");
    sandbox.run("rate in.txt -o out.csv --resume").expect(2, "--skip-minimal");
}

#[test]
fn a_puzzle_keeps_its_class_if_only_the_test_of_minimality_times_out() {
    // Singles solve it before the clock is read twice, but its clues are tested on one budget.
    let run = Sandbox::new().pipe("rate --timeout 1ns", "....34.4..6...41...6..5........1.6.5");
    let run = run.expect(1, "whether it is minimal: no verdict");
    let row = ["status", "difficulty", "minimal"].map(|name| run.column(name).concat());
    assert_eq!(row, ["unique", "easy", ""]);
}

#[test]
fn every_shape_has_classes() {
    let sandbox = Sandbox::new();
    for shape in ["--size 6", "--size 16", "--rules jigsaw+x"] {
        let made = format!("generate -n 2 --seed 1 --difficulty medium --solutions {shape}");
        sandbox.write("in.csv", sandbox.run(&made).expect(0, "").stdout);
        let rated = sandbox.run("rate in.csv").expect(0, "  medium   2 100.0%  mean effort");
        assert!(rated.column("minimal").iter().all(|it| it.parse::<bool>().is_ok()));
        let checked = sandbox.run("check in.csv --by-difficulty").expect(0, "");
        assert_eq!(checked.column("group"), ["medium"; 2]);
        assert!(sandbox.run("explain in.csv --steps 1").stdout.contains("It is rated medium"));
    }
}

#[test]
fn an_id_stays_text() {
    let run = Sandbox::new().pipe("rate", format!("id,puzzle\n\"=1,2\",{TEXTBOOK}\n"));
    assert_eq!(run.column("id"), ["'=1,2"]);
}

#[test]
fn the_other_columns_can_follow() {
    let table = format!("id,puzzle,difficulty,note\na,{TEXTBOOK},0.1,\"x, y\"\nb,123,0.2,z\n");
    let run = Sandbox::new().pipe("rate --keep-columns", table).expect(1, "");
    assert_eq!(run.column("difficulty"), ["easy", ""]);
    assert_eq!(run.column("input_difficulty"), ["0.1", "0.2"]);
    assert_eq!(run.column("note"), ["x, y", "z"]);
}

#[test]
fn json_lines_have_the_same_columns_with_their_types() {
    let run = Sandbox::new().pipe("rate --format jsonl", lines(&[TEXTBOOK, "12"])).expect(1, "");
    let rows: Vec<serde_json::Value> = run.stdout.lines().map(|it| it.parse().unwrap()).collect();
    let first = serde_json::json!({
        "dataset": "stdin", "line": 1, "id": null, "status": "unique", "clues": 30, "puzzle": TEXTBOOK,
        "difficulty": "easy", "hardest_technique": "naked-single", "effort": 0.0, "minimal": false,
        "error": null,
    });
    assert_eq!(rows[0], first);
    assert!(rows[1]["status"] == "malformed" && rows[1]["effort"].is_null(), "{rows:?}");
}
