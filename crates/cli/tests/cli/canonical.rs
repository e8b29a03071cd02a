use crate::{dedupe::disguised, sandbox::*};

/// A 17-clue puzzle, and its row minlex as MinLex9X9SR1 gives it.
const SPARSE: [&str; 2] = [
    "....1.3.8.745..............9...3.1.............6....7.319.............528........",
    ".................1.....2.3......3.2...1.4......5....6..3......4.7..8...962...7...",
];

#[test]
fn lines_stay_in_step_with_the_records() {
    let [puzzle, form] = SPARSE;
    let run = Sandbox::new().pipe("canonical", lines(&[puzzle, &puzzle[1..], form]));
    let run = run.expect(1, "warning: stdin:2").expect(1, "Found    2 forms");
    assert_eq!(run.stdout, lines(&[form, "malformed", form]));
}

#[test]
fn rows_have_the_form_beside_the_record() {
    let sandbox = Sandbox::new();
    let table =
        format!("id,puzzle,split\na,{TEXTBOOK},x\nb,{},y\nc,{},z\n", disguised(), SPARSE[0]);
    sandbox.write("t.csv", table);
    let run = sandbox.run("canonical t.csv --keep-columns").expect(0, "");
    let forms = run.column("canonical");
    assert!(forms[0] == forms[1] && forms[2] == SPARSE[1], "{forms:?}");
    assert_eq!([run.column("id"), run.column("split")], [["a", "b", "c"], ["x", "y", "z"]]);

    for (name, start) in [("f.txt", &*forms[0]), ("f.csv", "dataset,"), ("f.jsonl", "{")] {
        // The second run replaces the output of the first.
        for _ in 0..2 {
            sandbox.run(&format!("canonical t.csv -o {name}")).expect(0, "Wrote    3");
        }
        assert!(sandbox.read(name).starts_with(start), "{name}");
    }
    sandbox.run("canonical t.csv -o f.parquet").expect(0, "");
    let again = sandbox.run("canonical f.parquet --column canonical").expect(0, "");
    assert_eq!(Vec::from_iter(again.stdout.lines()), forms);
    sandbox.run("canonical t.csv --keep-columns --format lines").expect(2, "can keep columns");
}

#[test]
fn a_puzzle_with_the_solution_of_another_leaks() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 20 --seed 1 -o train.txt").expect(0, "");
    sandbox.run("generate -n 30 --seed 1 --kind easy -o test.txt").expect(0, "");
    sandbox.run("shuffle train.txt --seed 1 -o copies.txt").expect(0, "");
    for (against, copy) in [("train.txt", "exact"), ("copies.txt", "disguised")] {
        let run = sandbox.run(&format!("clean test.txt --against {against} --dropped d.csv"));
        let run = run.expect(0, "0 leaks").expect(0, "20 shared solutions");
        assert!(run.stdout.lines().eq(sandbox.read("test.txt").lines().skip(20)));
        let dropped = sandbox.read("d.csv");
        assert_eq!(column(&dropped, "reason"), ["shared_solution"; 20]);
        assert_eq!(column(&dropped, "copy"), [copy; 20]);
        assert_eq!(column(&dropped, "matched_line"), column(&dropped, "line"));
    }
    for (command, kept) in [
        ("clean test.txt --against train.txt --keep-duplicates", 10),
        ("clean test.txt --against train.txt --keep-shared-solutions", 30),
        ("dedupe test.txt --against train.txt", 30),
        ("clean test.txt train.txt", 50),
    ] {
        assert_eq!(sandbox.run(command).expect(0, "").stdout.lines().count(), kept, "{command}");
    }
    sandbox.run("clean copies.txt --against train.txt").expect(0, "20 leaks");
}

#[test]
fn solutions_leak_from_a_side_of_eight() {
    for (shape, kept) in
        [("6", 3), ("7 --rules jigsaw", 3), ("8", 0), ("9 --rules x", 0), ("16", 0)]
    {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("generate -n 3 --seed 1 --kind singles -o p.txt --size {shape}"))
            .expect(0, "");
        let puzzles = sandbox.read("p.txt");
        let solutions = sandbox.run("solve p.txt --format lines").stdout;
        // A solution is a puzzle too, once it has its rules.
        let full = puzzles.lines().zip(solutions.lines()).map(|(puzzle, solution)| {
            let cells = puzzle.split('@').find(|it| it.contains('.')).unwrap();
            puzzle.replace(cells, solution) + "\n"
        });
        let copies = sandbox.pipe("shuffle --seed 1", full.collect::<String>()).stdout;
        let run = sandbox.pipe("clean --against p.txt --keep-duplicates", copies).expect(0, "");
        assert_eq!(run.stdout.lines().count(), kept, "{shape}");
    }
}

#[test]
fn a_puzzle_without_one_solution_is_checked_against_as_it_stands() {
    let run = Sandbox::new().pipe(&format!("clean --against {FIVE_SOLUTIONS}"), TEXTBOOK);
    run.expect(0, "Kept     1 of 1").expect(0, "Missed   any shared solution from 1 puzzle");
}

/// Each box on the diagonal has rings of ones. All lines look alike until a ring has been followed.
#[test]
fn a_puzzle_beyond_the_bound_of_work_is_an_error_and_never_distinct() {
    let (mut cells, mut start) = (vec!["."; 64 * 64], 0);
    for length in [2, 2, 4, 2, 3, 3, 2, 6, 3, 5].repeat(2) {
        for line in 0..length {
            let row = &mut cells[64 * (start + line) + start..];
            (row[line], row[(line + 1) % length]) = ("1", "1");
        }
        start += length;
    }
    let sandbox = Sandbox::new();
    // The work depends on the order of the lines.
    let copies = sandbox.pipe("shuffle --seed 1 --copies 2", cells.join(" ")).stdout;
    let hard = copies.lines().nth(1).unwrap();
    let run = sandbox.pipe("canonical", hard).expect(1, "stdin:1: no canonical form");
    assert_eq!(run.stdout, "no_form\n");
    let run = sandbox.pipe("dedupe --dropped d.csv", hard).expect(1, "Kept     0 of 1");
    assert_eq!(column(&sandbox.read("d.csv"), "reason"), ["no_form"], "{run:?}");
}
