use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
};

use ninefold_core::Grid;

use crate::sandbox::*;

fn empty() -> String {
    ".".repeat(81)
}

#[test]
fn five_solutions_are_five_lines_or_five_grids() {
    let run =
        Sandbox::new().run(&format!("solutions {FIVE_SOLUTIONS}")).expect(0, "5 solutions in ");
    let puzzle: Grid = FIVE_SOLUTIONS.parse().unwrap();
    let listed: BTreeSet<Grid> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((listed.len(), run.stdout.lines().count()), (5, 5));
    assert!(listed.iter().all(|solution| puzzle.verify(solution).is_ok()));
    let drawn = Sandbox::new().run(&format!("solutions {FIVE_SOLUTIONS} --grid")).stdout;
    assert_eq!(drawn.lines().count(), 5 * 13);
}

#[test]
fn each_record_gets_its_count_or_its_block() {
    let input = lines(&[FIVE_SOLUTIONS, UNSOLVABLE, &TEXTBOOK[1..], TEXTBOOK]);
    let counts = Sandbox::new().pipe("solutions --count", &input).expect(1, "stdin:3: ");
    assert_eq!(counts.stdout, "5\n0\nmalformed\n1\n");
    let listing = Sandbox::new().pipe("solutions", &input).expect(1, "6 solutions of 3 puzzles");
    assert!(listing.stdout.ends_with(&format!("\n\n\nmalformed\n\n{TEXTBOOK_SOLVED}\n")));
}

#[test]
fn a_likely_misread_gets_its_warning_from_commands_that_read_on_one_thread() {
    let input = lines(&[TEXTBOOK, TEXTBOOK_SOLVED, TEXTBOOK, TEXTBOOK_SOLVED]);
    for command in ["solutions --count", "compare - -o study --solvers band --budget 10ms"] {
        Sandbox::new().pipe(command, &input).expect(0, "every second record fills in");
    }
}

#[test]
fn threads_share_a_count_without_changing_it() {
    let four_rows = format!("{:.<81}", &TEXTBOOK_SOLVED[..37]);
    let listed = Sandbox::new().run(&format!("solutions {four_rows}")).stdout.lines().count();
    assert!(listed > 50_000);
    for threads in [1, 2, 9] {
        let run = Sandbox::new().run(&format!("solutions {four_rows} --count -j {threads}"));
        assert_eq!(run.stdout, format!("{listed}\n"));
    }
}

#[test]
fn a_limit_makes_a_lower_bound_only_if_there_are_more() {
    let run = |arguments: &str| Sandbox::new().run(&format!("solutions {arguments}"));
    assert_eq!(
        run(&format!("{} --limit 3000", empty())).expect(0, "lower bound").stdout.lines().count(),
        3000
    );
    assert_eq!(
        run(&format!("{} --limit 70000 --count", empty())).expect(0, "At least 70,000").stdout,
        "70000\n"
    );
    assert!(run(&format!("{FIVE_SOLUTIONS} --limit 5")).stderr.starts_with("5 solutions in "));
}

#[test]
fn a_closed_pipe_ends_the_empty_grid() {
    let mut child = Sandbox::new().spawn(&format!("solutions {}", empty()));
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    Run::from(child.wait_with_output().unwrap()).expect(0, "lower bound");
}

#[test]
#[cfg(unix)]
fn an_interrupted_count_is_a_lower_bound() {
    let sandbox = Sandbox::new();
    let child = sandbox.spawn(&format!("solutions {} --count -o n", empty()));
    wait_until(|| sandbox.path("n.partial").exists());
    signal(child, "INT").expect(BY_CTRL_C, "Interrupted: the count is a lower bound");
    assert!(!sandbox.path("n").exists());
}
