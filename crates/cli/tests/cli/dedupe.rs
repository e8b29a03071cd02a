use crate::{
    input::{expected, samples},
    sandbox::*,
};

/// [`TEXTBOOK`] with its digits 1 and 2 exchanged.
pub(crate) fn disguised() -> String {
    TEXTBOOK.replace('1', "x").replace('2', "1").replace('x', "2")
}

#[test]
fn the_first_of_each_class_stays_as_it_was() {
    let zeros = TEXTBOOK.replace('.', "0");
    let kept = format!("id;puzzle\r\n=1; {zeros}\r\n");
    let table = format!("{kept}2;{TEXTBOOK}\r\n3;{}\r\n4;oops\r\n5;\"{UNSOLVABLE}\"", disguised());
    let run = Sandbox::new().pipe("dedupe", table).expect(1, "2 duplicates: 1 exact, 1 disguised");
    assert_eq!(run.stdout, format!("{kept}5;\"{UNSOLVABLE}\""));
    run.expect(1, "warning: stdin:5: stray").expect(1, "Dropped  1 malformed");
}

#[test]
fn shuffled_copies_fall_back_into_their_classes() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 40 --seed 1 -o in.txt").expect(0, "");
    sandbox.run("shuffle in.txt --seed 1 --copies 100 -o copies.txt").expect(0, "");
    let copies = sandbox.read("copies.txt");
    let firsts: Vec<_> = copies.lines().step_by(100).collect();
    let run = sandbox.run("dedupe copies.txt -j 3").expect(0, "Kept     40 of 4,000");
    assert_eq!(run.stdout, lines(&firsts));
}

#[test]
fn every_layout_stays_valid_whichever_records_go() {
    let (sandbox, [puzzles, _]) = (Sandbox::new(), expected());
    for (name, bytes) in samples("ordinary") {
        sandbox.write(&name, &bytes);
        let whole = sandbox.run(&format!("dedupe {name}")).expect(0, "Kept     3 of 3").stdout;
        let is_text = str::from_utf8(&bytes).is_ok() && name != "count-first.txt";
        assert!(!is_text || whole.as_bytes() == bytes, "{name}");
        for dropped in [&[0][..], &[1], &[2], &[0, 1]] {
            let against: String =
                dropped.iter().map(|&at| format!(" --against {}", puzzles[at])).collect();
            let rest = sandbox.run(&format!("dedupe {name}{against}")).expect(0, "leak").stdout;
            let wanted = (0..3).filter(|at| !dropped.contains(at)).map(|at| &*puzzles[at]);
            let again = sandbox.pipe("dedupe --lines", &rest).expect(0, "");
            assert_eq!(again.stdout, lines(&wanted.collect::<Vec<_>>()), "{name}");
            assert!(
                !name.ends_with(".json")
                    || serde_json::from_str::<serde_json::Value>(&rest).is_ok()
            );
        }
    }
}

#[test]
fn documents_lose_only_a_record_and_its_comma() {
    let fill = |text: &str| text.replace('A', TEXTBOOK).replace('B', UNSOLVABLE);
    for (before, after) in [
        (
            r#"{"a": ["A", "A"], "b": ["A", "A", "B"], "c": ["B"]}"#,
            r#"{"a": ["A"], "b": [ "B"], "c": []}"#,
        ),
        ("x = [\n 'A', # one,\n 'A', 'B',\n]", "x = [\n 'A', # one,\n  'B',\n]"),
        (
            "<opensudoku>\n <game data='A'/>\n <game data='A'></game>\n</opensudoku>",
            "<opensudoku>\n <game data='A'/>\n</opensudoku>",
        ),
    ] {
        assert_eq!(Sandbox::new().pipe("dedupe", fill(before)).stdout, fill(after));
    }
}

#[test]
fn leaks_are_listed_with_the_lines_that_they_match() {
    let sandbox = Sandbox::new();
    sandbox.write("train.txt", lines(&["# train", UNSOLVABLE, TEXTBOOK]));
    let test = format!("id,puzzle\na,{}\nb,{FIVE_SOLUTIONS}\nc,{FIVE_SOLUTIONS}\n", disguised());
    let run = sandbox.pipe("dedupe --against train.txt --dropped m.csv", test);
    assert_eq!(run.expect(0, "1 leak: 0 exact, 1 disguised").column("id"), ["b"]);
    let listed = ["stdin,2,a,leak,disguised,train.txt,3,", "stdin,4,c,duplicate,exact,stdin,3,"];
    assert_eq!(sandbox.read("m.csv").lines().skip(1).collect::<Vec<_>>(), listed);
}

#[test]
fn several_inputs_make_one_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("id,puzzle\n1,{TEXTBOOK}"));
    sandbox.write("b.csv", format!("id,puzzle\n2,{TEXTBOOK}\n3,{UNSOLVABLE}\n"));
    sandbox.write("c.txt", lines(&[FIVE_SOLUTIONS]));
    assert_eq!(sandbox.run("dedupe a.csv b.csv").expect(0, "").column("id"), ["1", "3"]);
    sandbox.run("dedupe a.csv c.txt").expect(2, "differ in shape, layout");
    assert_eq!(
        sandbox.run("dedupe --lines a.csv c.txt").stdout,
        lines(&[TEXTBOOK, FIVE_SOLUTIONS])
    );
}

#[test]
fn no_input_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", TEXTBOOK);
    sandbox.write("b.txt", format!("{TEXTBOOK},{UNSOLVABLE}"));
    sandbox.run("dedupe a.txt --against b.txt").expect(2, "choose one with --against-column");
    sandbox
        .run("dedupe a.txt --against b.txt --against-column 1 -o b.txt")
        .expect(2, "also an input");
    sandbox.run("dedupe a.txt --dropped a.txt").expect(2, "also an input");
    sandbox.run("dedupe a.txt --dropped m -o ./m").expect(2, "the same file");
    assert_eq!(sandbox.read("a.txt"), TEXTBOOK);
}

#[test]
fn a_list_of_solutions_is_not_left_out_of_step() {
    let twice = |grid| format!("[\"{grid}\", \"{grid}\"]");
    let text =
        format!("{{\"puzzles\": {}, \"solutions\": {}}}", twice(TEXTBOOK), twice(TEXTBOOK_SOLVED));
    Sandbox::new().pipe("dedupe", &text).expect(2, "would no longer pair up");
    assert_eq!(Sandbox::new().pipe("dedupe --lines", &text).stdout, lines(&[TEXTBOOK]));
}

#[test]
fn a_malformed_record_to_check_against_drops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("train.txt", lines(&[UNSOLVABLE, &TEXTBOOK[1..]]));
    let run = sandbox.pipe("dedupe --against train.txt", TEXTBOOK);
    let run = run.expect(1, "Missed   any leak from 1 record to check against");
    assert!(run.stdout == TEXTBOOK && !run.stderr.contains("Dropped  1"), "{run:?}");
}

#[test]
fn rows_are_not_dropped_from_under_their_labels() {
    let split = format!(r#"{{"index":[0,1],"data":[["{TEXTBOOK}",1],["{TEXTBOOK}",2]]}}"#);
    Sandbox::new().pipe("dedupe", split).expect(2, "--lines writes the puzzles alone");
}

#[test]
fn free_text_is_not_written_again_with_holes() {
    let text = format!("Solve {TEXTBOOK} and then {TEXTBOOK} too");
    Sandbox::new().pipe("dedupe --input-format text", &text).expect(2, "--lines");
    assert_eq!(
        Sandbox::new().pipe("dedupe --input-format text --lines", &text).stdout,
        lines(&[TEXTBOOK])
    );
}

#[test]
fn a_grid_goes_with_its_title_and_its_note() {
    let grid = |number, puzzle: &str, level| {
        let rows = Vec::from_iter((0..9).map(|row| &puzzle[row * 9..][..9])).join("\n");
        format!("\nPuzzle {number}\n{rows}\nLevel: {level}\n")
    };
    let [a, b, c] =
        [grid(1, TEXTBOOK, "easy"), grid(2, TEXTBOOK, "medium"), grid(3, FIVE_SOLUTIONS, "hard")];
    assert_eq!(Sandbox::new().pipe("dedupe", format!("{a}{b}{c}")).stdout, a + &c);
}
