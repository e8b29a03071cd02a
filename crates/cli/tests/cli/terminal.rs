//! What a person at a terminal sees. util-linux's `script` provides the terminal.
#![cfg(target_os = "linux")]

use crate::sandbox::*;

fn screen(sandbox: &Sandbox, command: &str, typed: &str) -> String {
    sandbox.write("typed", typed);
    sandbox.shell(&format!("script -qec '{command}' /dev/null <typed")).stdout
}

fn nine_rows(puzzle: &str) -> String {
    (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect()
}

#[test]
fn nine_typed_rows_get_a_grid_and_a_bad_row_is_asked_again() {
    let screen =
        screen(&Sandbox::new(), "ninefold solve", &format!("53x\n{}", nine_rows(TEXTBOOK)));
    assert!(screen.contains("type that row again") && screen.contains("row 9> "), "{screen}");
    assert!(screen.contains("| 3 4 5 | 2 8 6 | 1 7 9 |"), "{screen}");
}

#[test]
fn a_typed_puzzle_may_have_no_solution() {
    let screen = screen(&Sandbox::new(), "ninefold solve", &nine_rows(UNSOLVABLE));
    assert!(screen.contains("no solution") && !screen.contains("dataset"), "{screen}");
}

#[test]
fn many_puzzles_are_csv_with_control_characters_spelled_out() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.csv",
        format!("id,puzzle\n{}", format!("\u{1b}]0;x\u{7},{TEXTBOOK}\n").repeat(11)),
    );
    let screen = screen(&sandbox, "ninefold solve -q p.csv", "");
    assert!(screen.starts_with("dataset,line,") && screen.contains(r"\u{1b}]0;x\u{7}"), "{screen}");
    assert!(!screen.contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_long_run_shows_a_bar_on_a_terminal_only() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", STALLS_NAIVE);
    let command = "ninefold solve p.txt -s naive --timeout 700ms -o t.csv";
    assert!(screen(&sandbox, &format!("TERM=xterm {command}"), "").contains("/s, "));
    assert!(!sandbox.shell(command).stderr.contains("/s, "));
}

#[test]
fn no_color_takes_the_styles_out_of_help_and_errors() {
    let sandbox = Sandbox::new();
    for command in ["ninefold solve --help", "ninefold solve --limit 0"] {
        let is_styled = |setting| {
            let command = format!("TERM=xterm CLICOLOR=1 NO_COLOR={setting} {command}");
            screen(&sandbox, &command, "").contains('\u{1b}')
        };
        assert!(is_styled("") && !is_styled("1"), "{command}");
    }
}
