//! `ninefold generate`.

use ninefold_core::{Difficulty, Generator, Symmetry};

use crate::sandbox::*;

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for (count, options) in
        [(1500, "minimal"), (9000, "easy"), (300, "minimal --difficulty medium")]
    {
        let [one, three] = [1, 3].map(|threads| {
            let arguments = format!("generate -n {count} --seed 5 -j {threads} --kind {options}");
            sandbox.run(&arguments).expect(0, "from seed 5").stdout
        });
        assert_eq!(one.lines().count(), count);
        assert_eq!(one, three);
    }
}

#[test]
fn the_options_reach_the_generator() {
    let generator = Generator::new(8).with_difficulty(Difficulty::Hard);
    let puzzles = generator.with_symmetry(Symmetry::Rotate90).puzzles(7..10).unwrap();
    let options = "-n 3 --skip 7 --seed 8 --difficulty hard --symmetry rotate90 -q";
    let run = Sandbox::new().run(&format!("generate {options}"));
    assert_eq!(run.stdout, puzzles.iter().map(|grid| format!("{grid}\n")).collect::<String>());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[test]
fn a_number_of_clues_is_exact_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let command = "generate -n 70 --seed 1 --clues 26 --difficulty hard --symmetry rotate180";
    let [one, three] = [1, 3].map(|threads| sandbox.run(&format!("{command} -j {threads}")).stdout);
    assert_eq!(one, three);
    let rated = sandbox.pipe("rate", one).expect(0, "hard     70 100.0%");
    assert_eq!(rated.column("clues"), ["26"; 70]);
    sandbox.run("generate -n 99 --size 16 --clues 40").expect(2, "puzzle 1: that number of clues");
}

#[test]
fn a_seed_that_was_picked_is_told_and_makes_the_same_puzzles_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("generate -n 3 -q").expect(0, "--seed");
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(sandbox.run(&format!("generate -n 3 --seed {seed}")).stdout, first.stdout);
    assert_ne!(sandbox.run("generate -n 3").stdout, first.stdout);
}

#[test]
fn a_file_gets_the_puzzles_and_standard_output_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("generate -n 40 --seed 1 -o p.txt").expect(0, "40 puzzles").stdout, "");
    assert_eq!(sandbox.run("solve p.txt").column("status"), ["unique"; 40]);
    sandbox.run("generate -n 0 -o p.txt").expect(0, "0 puzzles");
    assert_eq!(sandbox.read("p.txt"), "");
}

#[test]
fn a_request_that_cannot_be_met_is_refused_and_leaves_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    for (options, message) in [
        ("--kind easy --difficulty expert", "kind easy do not come in the difficulty expert"),
        ("--kind hard --difficulty easy", "kind hard do not come in the difficulty easy"),
        ("--kind multiple --difficulty extreme", "kind multiple do not come in"),
        ("--clues 16", "fewer than 17 clues"),
        ("--clues 26 --symmetry rotate90", "try 25 or 28"),
        ("--symmetry spiral", "rotate180"),
        ("--skip 5", "--seed"),
        ("--seed 1 --skip 18446744073709551615", "a seed has only"),
    ] {
        sandbox.run(&format!("generate {options} -o p.txt")).expect(2, message);
        assert_eq!(sandbox.read("p.txt"), TEXTBOOK);
        assert!(!sandbox.path("p.txt.partial").exists());
    }
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_an_endless_run() {
    let script = "ninefold generate -n 18446744073709551615 --seed 1 | head -n 2";
    let run = Sandbox::new().shell(script);
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (2, ""));
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_keeps_its_first_puzzles_beside_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", TEXTBOOK);
    let child = sandbox.spawn("generate -n 1000000000 --seed 1 -o p.txt --force");
    wait_until(|| sandbox.path("p.txt.partial").metadata().is_ok_and(|file| file.len() > 0));
    signal(child, "INT").expect(BY_CTRL_C, "kept in p.txt.partial");
    assert_eq!(sandbox.read("p.txt"), TEXTBOOK);
    let kept = sandbox.read("p.txt.partial");
    assert_eq!(sandbox.run(&format!("generate -n {} --seed 1", kept.lines().count())).stdout, kept);
}

#[test]
fn solutions_stand_beside_the_same_puzzles() {
    let sandbox = Sandbox::new();
    let puzzles = sandbox.run("generate -n 3 --seed 1").stdout;
    let solved = sandbox.pipe("solve", &puzzles).expect(0, "3 unique");
    let table = sandbox.run("generate -n 3 --seed 1 --solutions").expect(0, "");
    assert!(table.stdout.starts_with("puzzle,solution\n"));
    for column in ["puzzle", "solution"] {
        assert_eq!(table.column(column), solved.column(column));
    }
    sandbox.run("generate -n 3 --seed 1 --solutions -o p.jsonl").expect(0, "");
    assert_eq!(sandbox.run("check p.jsonl").column("verdict"), ["correct"; 3]);
}
