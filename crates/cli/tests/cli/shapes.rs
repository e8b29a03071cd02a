//! Other sizes and rules, through every command.

use std::collections::BTreeSet;

use crate::{compare::*, sandbox::*};

const SHAPES: [&str; 7] = [
    "--size 4",
    "--size 6 --box 3x2",
    "--size 7 --rules jigsaw",
    "--rules x",
    "--rules jigsaw+windoku",
    "--size 16 --kind singles",
    "--size 36 --kind random --clues 1270",
];

fn generated(shape: &str, count: usize) -> String {
    Sandbox::new().run(&format!("generate --seed 1 -n {count} {shape}")).expect(0, "").stdout
}

fn distinct(values: Vec<String>) -> Vec<String> {
    BTreeSet::from_iter(values).into_iter().collect()
}

/// The textbook puzzle, with one more digit ruled out.
fn pencil_marks() -> String {
    let marks = |clue| ('1'..='9').map(move |it| if clue == '.' || clue == it { it } else { '.' });
    let mut marks = String::from_iter(TEXTBOOK.chars().flat_map(marks));
    marks.replace_range(18..19, ".");
    marks
}

#[test]
fn what_is_generated_is_solved_shuffled_checked_and_cleaned_without_a_flag() {
    for puzzles in SHAPES.map(|shape| generated(shape, 3)).into_iter().chain([pencil_marks()]) {
        let (sandbox, count) = (Sandbox::new(), puzzles.lines().count());
        sandbox.write("p.txt", &puzzles);
        sandbox.run("solve p.txt -o rows.csv").expect(0, "");
        let rows = sandbox.read("rows.csv");
        assert_eq!(column(&rows, "puzzle"), Vec::from_iter(puzzles.lines()));
        assert_eq!(distinct(column(&rows, "status")), ["unique"], "{puzzles}");
        assert_eq!(sandbox.manifest("rows.csv")["format_version"], 3);

        // The solutions move with their puzzles.
        sandbox.run("shuffle rows.csv --seed 1 --copies 4 -o copies.csv").expect(0, "");
        assert!(distinct(column(&sandbox.read("copies.csv"), "puzzle")).len() > 3 * count);
        let verdicts = sandbox.run("check copies.csv --answer-column solution").expect(0, "");
        assert_eq!(verdicts.column("verdict"), vec!["correct"; 4 * count]);
        let cleaned = sandbox.run("clean copies.csv --keep-duplicates").expect(0, "");
        assert_eq!(cleaned.stdout, sandbox.read("copies.csv"));
    }
}

#[test]
fn the_default_solver_has_its_own_name_in_the_rows() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("solve {TEXTBOOK} -o rows.csv")).expect(0, "");
    assert_eq!(column(&sandbox.read("rows.csv"), "solver"), ["lanes"]);
}

#[test]
fn the_rules_decide_the_count() {
    let count = |flags: &str| {
        let command = format!("solutions --count{flags} ................");
        Sandbox::new().run(&command).expect(0, "").stdout
    };
    assert_eq!([count(""), count(" --rules x")], ["288\n", "48\n"]);
    let listed = Sandbox::new().run("solutions x@................").expect(0, "").stdout;
    assert_eq!(BTreeSet::from_iter(listed.lines()).len(), 48);
}

#[test]
fn the_check_knows_the_rules() {
    let table = "puzzle,answer\n1...............,1234341221434321\n";
    assert_eq!(Sandbox::new().pipe("check", table).column("verdict"), ["correct"]);
    let run = Sandbox::new().pipe("check --rules x", table).expect(1, "");
    assert_eq!(run.column("verdict"), ["rule_broken"]);
    assert!(run.column("error")[0].contains("diagonal"));
}

#[test]
fn shuffled_copies_are_duplicates_and_leaks_in_every_shape() {
    let large = ["8", "10", "12", "25"].map(|side| format!("--size {side} --kind singles"));
    let shapes = SHAPES.into_iter().skip(1).chain(large.iter().map(String::as_str));
    let marks = lines(&[&format!("1.3......{}", "123456789".repeat(80))]);
    for puzzles in shapes.map(|shape| generated(shape, 3)).chain([marks]) {
        let (sandbox, count) = (Sandbox::new(), puzzles.lines().count());
        sandbox.write("p.txt", &puzzles);
        let copies = sandbox.run("shuffle p.txt --seed 1 --copies 5").stdout;
        let run = sandbox.pipe("dedupe", copies.repeat(2)).expect(0, "");
        assert!(run.stdout.lines().eq(copies.lines().step_by(5)), "{puzzles}");
        sandbox.pipe("dedupe --against p.txt", &copies).expect(0, &format!("{} leaks", 5 * count));
        let forms = sandbox.pipe("canonical", &copies).expect(0, "").stdout;
        let wanted = sandbox.run("canonical p.txt").stdout;
        assert!(forms.lines().eq(wanted.lines().flat_map(|form| [form; 5])), "{puzzles}");
    }
}

#[test]
fn shards_merge_and_a_cut_run_resumes() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", generated("--size 6 --rules jigsaw", 9));
    for (part, output) in [("", "all"), (" --shard 1/2", "1"), (" --shard 2/2", "2")] {
        sandbox.run(&format!("solve p.txt -o {output}.csv{part}")).expect(0, "");
    }
    let whole = sandbox.read("all.csv");
    sandbox.run("merge 1.csv 2.csv -o merged.csv").expect(0, "");
    assert_eq!(without_times(&sandbox.read("merged.csv")), without_times(&whole));
    sandbox.run("report merged.csv -o report").expect(0, "");

    let mut manifest = sandbox.manifest("all.csv");
    manifest["finished"] = false.into();
    sandbox.write("all.csv.manifest.json", manifest.to_string());
    sandbox.write("all.csv", &whole[..whole.len() / 2]);
    sandbox.run("solve p.txt -o all.csv --resume --rules x").expect(2, "");
    sandbox.run("solve p.txt -o all.csv --resume").expect(0, "");
    assert_eq!(without_times(&sandbox.read("all.csv")), without_times(&whole));
}

#[test]
fn explain_names_the_houses_and_draws_the_grid() {
    let run = Sandbox::new().pipe("explain", generated("--rules jigsaw+x", 3)).expect(0, "");
    for words in ["the region of r", "the diagonal from r", "+---"] {
        assert!(run.stdout.contains(words), "{words}");
    }
}

#[test]
fn what_needs_a_classic_puzzle_says_so_before_it_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", generated("--size 6", 2));
    for command in ["solve p.txt -s lanes -o out", "compare p.txt -s lanes -o out"] {
        sandbox.run(command).expect(2, "6×6");
        assert!(!sandbox.path("out").exists(), "{command}");
    }
    sandbox.run("generate --size 6 --kind hard").expect(2, "only classic");
    sandbox.run("generate --size 7").expect(2, "jigsaw");
}

#[test]
fn input_past_the_limits_is_refused_and_the_largest_grid_is_taken() {
    let sandbox = Sandbox::new();
    sandbox.pipe("solve --size 65", "").expect(2, "4 to 64");
    sandbox.pipe("solve", "0 ".repeat(65 * 65)).expect(2, "the largest, 64×64");
    sandbox.pipe("solve", ".".repeat(10 << 20)).expect(2, "1 MiB");
    let empty = sandbox.pipe("solve -s mrv --max-guesses 10", "0 ".repeat(64 * 64)).expect(1, "");
    assert_eq!(empty.column("status"), ["timeout"]);
}

#[test]
fn a_race_leaves_out_who_cannot_take_a_shape() {
    let sandbox = sandbox_with_puzzles();
    sandbox.write("six.txt", generated("--size 6 --rules jigsaw", 5));
    let run = sandbox.run(&format!("compare p.txt six.txt {BRIEF}")).expect(0, "left out");
    assert!(!run.stdout.contains("no rows from") && sandbox.path("out/report.html").is_file());
    assert_eq!(distinct(column(&sandbox.read(RESULTS), "status")), ["unique"]);
    assert_eq!(["lanes", "sat"].map(|solver| rows_of(&sandbox, solver).len()), [12, 17]);
}

#[cfg(unix)]
#[test]
fn a_program_gets_the_notation_and_displaces_our_solver_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", generated("--size 6 --rules jigsaw+x", 3));
    let answer = r#"echo "$(ninefold solve -q --format lines "$line") count=1 guesses=7777""#;
    sandbox.write("solver.sh", format!("while read -r line; do {answer}; done"));
    let race = format!(
        "ninefold compare p.txt {BRIEF} --limit 1 --startup 1min --external 'sat=sh solver.sh'"
    );
    sandbox.shell(&race).expect(0, "");
    let rows = rows_of(&sandbox, "sat");
    assert_eq!([values(&rows, "status"), values(&rows, "guesses")], [["solved"; 3], ["7777"; 3]]);
}

#[cfg(unix)]
#[test]
fn a_plug_in_gets_pencil_marks() {
    let sandbox = crate::plugin::sandbox();
    sandbox.write("p.txt", pencil_marks());
    let race = format!("compare p.txt {BRIEF} -s dlx --startup 1min --plugin c=plugin.so:marks");
    sandbox.run(&race).expect(0, "");
    assert_eq!(values(&rows_of(&sandbox, "c"), "status"), ["unique"]);
    sandbox.write("p.txt", generated("--size 6", 1));
    sandbox.run(&race).expect(2, "6×6");
}
