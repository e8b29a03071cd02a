use ninefold_core::{Grid, Lanes, Solver, Task};

use crate::sandbox::*;

/// `grid` with one cell replaced.
fn with(grid: &str, cell: usize, text: &str) -> String {
    [&grid[..cell], text, &grid[cell + 1..]].concat()
}

#[test]
fn each_row_gets_a_verdict_and_its_first_offending_cell() {
    let answers = [
        TEXTBOOK_SOLVED.into(),
        with(TEXTBOOK_SOLVED, 1, "9"),
        with(TEXTBOOK_SOLVED, 2, "5"),
        with(TEXTBOOK_SOLVED, 3, "0"),
        "I give up".into(),
    ];
    let rows: String = answers.iter().map(|answer| format!("{TEXTBOOK},{answer}\n")).collect();
    let run =
        Sandbox::new().pipe("check", format!("puzzle,answer\n{rows}oops,{TEXTBOOK_SOLVED}\n"));
    let verdicts =
        ["correct", "clue_changed", "rule_broken", "incomplete", "malformed", "malformed"];
    assert_eq!(run.column("verdict"), verdicts);
    assert_eq!(run.column("cell"), ["", "r1c2", "r1c3", "r1c4", "", ""]);
    assert_eq!(run.column("blanks_correct"), ["51", "51", "50", "50", "0", ""]);
    run.expect(1, "16.67% (1 of 6 puzzles)").expect(1, "79.22% (202 of 255 blank cells)");
}

#[test]
fn any_completion_is_correct_and_is_the_measure_of_a_near_miss() {
    let complete = |start: &str| {
        let outcome = Lanes::default().solve(&start.parse::<Grid>().unwrap(), &Task::default());
        outcome.solution().unwrap().to_string()
    };
    let empty = Grid::EMPTY.to_string();
    let [one, other] = [complete(&empty), complete(TEXTBOOK)];
    let text =
        [one, other.clone(), with(&other, 0, "3")].map(|answer| format!("{empty} {answer}\n"));
    let run = Sandbox::new().pipe("check", text.concat());
    assert_eq!(run.column("verdict"), ["correct", "correct", "rule_broken"]);
    assert_eq!(run.column("blanks_correct"), ["81", "81", "80"]);
}

#[test]
fn the_answer_column_is_found_or_asked_for() {
    let sandbox = Sandbox::new();
    let row = format!("{TEXTBOOK},{TEXTBOOK_SOLVED},{TEXTBOOK}\n");
    sandbox
        .pipe("check", format!("puzzle,solution,prediction\n{row}"))
        .expect(1, "Answers  column \"prediction\"");
    let models = format!("puzzle,big,small\n{row}");
    sandbox.pipe("check", &models).expect(2, "choose one with --answer-column");
    sandbox.pipe("check --answer-column big", &models).expect(0, "100.00% (1 of 1 puzzle)");
    sandbox.pipe("check --answer-column 3", &models).expect(1, "1 incomplete");
    sandbox.pipe("check --answer-column puzzle", &models).expect(2, "taken for the puzzle");
    sandbox
        .pipe("check --answer-column 2", format!("{TEXTBOOK},{TEXTBOOK}"))
        .expect(1, "1 incomplete");
    sandbox.pipe("check", TEXTBOOK).expect(2, "no answers found");
}

#[test]
fn solutions_are_not_scored_in_place_of_replies() {
    let (sandbox, pair) = (Sandbox::new(), format!("{TEXTBOOK},{TEXTBOOK_SOLVED}"));
    let sentence = format!("The answer is {TEXTBOOK_SOLVED}");
    for reply in [&*sentence, "I cannot do that", &TEXTBOOK_SOLVED[..70]] {
        for header in ["puzzle,solution,gpt4\n", ""] {
            let text = format!("{header}{pair},{reply}\n");
            sandbox.pipe("check", text).expect(2, "choose one with --answer-column");
        }
    }
    let described = format!("puzzle,solution,source,seconds\n{pair},The Daily News,1.5\n");
    sandbox.pipe("check", described).expect(0, "100.00%");
    let grouped = format!("puzzle,solution,paper\n{pair},The Daily News\n");
    sandbox.pipe("check --by paper", grouped).expect(0, "100.00%");
}

#[test]
fn accuracy_is_broken_down_by_a_column_or_by_class() {
    let sandbox = Sandbox::new();
    let table = format!(
        "size,puzzle,answer\n10,{TEXTBOOK},{TEXTBOOK_SOLVED}\n9,{TEXTBOOK},{TEXTBOOK}\n10,{UNSOLVABLE},{UNSOLVABLE}\n"
    );
    let last_lines = |options: &str| {
        let summary = sandbox.pipe(options, &table).stderr;
        let lines: Vec<_> =
            summary.lines().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        lines[lines.len() - 2..].to_vec()
    };
    assert_eq!(last_lines("check --by size"), ["9 1 0.00% 0.00%", "10 2 50.00% 49.04%"]);
    let by_class = ["easy 2 50.00% 50.00%", "unsolvable 1 0.00% 0.00%"];
    assert_eq!(last_lines("check --by-difficulty"), by_class);
    assert_eq!(last_lines("check --by difficulty"), by_class);
    sandbox.pipe("check --by level", &table).expect(2, "there is no column \"level\"");
}

#[test]
fn the_solutions_are_not_scored_for_a_model_that_said_nothing() {
    let table = |name| format!("puzzle,solution,{name}\n{TEXTBOOK},{TEXTBOOK_SOLVED},\n");
    Sandbox::new().pipe("check", table("model_text")).expect(2, "choose one with --answer-column");
    Sandbox::new().pipe("check", table("steps")).expect(2, "choose one with --answer-column");
    Sandbox::new().pipe("check", table("note")).expect(0, "1 correct");
}

#[test]
fn results_are_scored_by_their_solutions_although_other_columns_are_empty() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    for file in ["r.csv", "r.jsonl", "r.parquet"] {
        sandbox.run(&format!("solve p.txt -o {file}")).expect(0, "");
        sandbox.run(&format!("check {file}")).expect(0, "1 correct");
    }
}

#[test]
fn an_answer_is_the_last_whole_grid_that_is_no_echo() {
    let rows = Vec::from_iter((0..9).map(|row| &TEXTBOOK_SOLVED[row * 9..][..9])).join("\n");
    let wrong = with(TEXTBOOK_SOLVED, 2, "5");
    let column = |at| {
        format!(
            "Column {}: {}\n",
            at + 1,
            String::from_iter(TEXTBOOK_SOLVED.chars().skip(at).step_by(9))
        )
    };
    let replies = [
        (format!("{rows}\n\nTo be sure:\n{}", String::from_iter((0..9).map(column))), "correct"),
        (format!("You asked about {TEXTBOOK}. Here:\n```\n{rows}\n```\nEnjoy!"), "correct"),
        (format!("First {wrong}, no: <answer>{TEXTBOOK_SOLVED}</answer>"), "correct"),
        (format!("It is {TEXTBOOK_SOLVED}, which solves {TEXTBOOK}"), "correct"),
        (format!("Either {TEXTBOOK_SOLVED} or rather {wrong}."), "rule_broken"),
        (format!("I cannot solve {TEXTBOOK} today"), "malformed"),
        (format!("It starts with\n{}", &rows[..79]), "malformed"),
    ];
    let line = |(reply, _): &(String, _)| {
        format!("{}\n", serde_json::json!({"puzzle": TEXTBOOK, "response": reply}))
    };
    let run =
        Sandbox::new().pipe("check --format jsonl", String::from_iter(replies.iter().map(line)));
    let verdict = |row: &str| row.parse::<serde_json::Value>().unwrap()["verdict"].clone();
    assert_eq!(
        Vec::from_iter(run.stdout.lines().map(verdict)),
        replies.map(|(_, verdict)| verdict)
    );
}

#[test]
fn puzzles_and_answers_in_turn_are_scored_in_pairs() {
    let wrong = with(TEXTBOOK_SOLVED, 2, "5");
    let text = lines(&[TEXTBOOK, TEXTBOOK_SOLVED, TEXTBOOK, &wrong]).repeat(1000) + TEXTBOOK;
    let run = Sandbox::new().pipe("check", &text).expect(1, "the record below each puzzle");
    let verdicts = [&["correct", "rule_broken"].repeat(1000)[..], &["malformed"]].concat();
    assert_eq!(run.column("verdict"), verdicts);
    let run = Sandbox::new().pipe("solve -q", &text).expect(0, "fills in the one above");
    assert_eq!(run.column("line").len(), 4001);
}

#[test]
fn an_odd_reply_in_a_chat_shifts_no_other() {
    let wrong = with(TEXTBOOK_SOLVED, 2, "5");
    let replies = [
        (TEXTBOOK_SOLVED.to_owned(), "correct"),
        ("I cannot.".into(), "malformed"),
        (format!("For {TEXTBOOK} I get {TEXTBOOK_SOLVED}"), "correct"),
        (format!("{wrong}, no: {TEXTBOOK_SOLVED}, which solves {TEXTBOOK} I think"), "correct"),
        ("Sorry".into(), "malformed"),
        (wrong, "rule_broken"),
    ];
    let chat = |(reply, _): &(String, _)| {
        format!("{{\"ask\": \"Solve {TEXTBOOK}\", \"reply\": \"{reply}\"}}\n")
    };
    let run = Sandbox::new()
        .pipe("check --input-format text", String::from_iter(replies.iter().map(chat)));
    assert_eq!(run.column("verdict"), replies.map(|(_, verdict)| verdict));
}
