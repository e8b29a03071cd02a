//! Grids among prose, rules, fences, tags and brackets.

use ninefold_formats::{Hint, InputFormat};

use crate::*;

fn found(text: &str) -> String {
    let request = Request { format: Some(InputFormat::Text), ..Request::default() };
    read_text(text, &request).map_or(String::new(), |rows| outline(&rows))
}

/// The first puzzle, with `blank` for its dots, `gap` between cells and `row` around each row.
fn drawn(blank: &str, gap: &str, row: impl Fn(usize, &str) -> String) -> String {
    let cells = Vec::from_iter(expected()[0][0].chars().map(|c| c.to_string().replace('.', blank)));
    cells.chunks(9).zip(1..).map(|(cells, number)| row(number, &cells.join(gap))).collect()
}

#[test]
fn a_whole_grid_is_found_whatever_stands_around_it() {
    let rule =
        |number: usize| if number.is_multiple_of(3) { "------+-------+------\n" } else { "" };
    for grid in [
        "P1".into(),
        "**P1**".into(),
        drawn(".", " ", |_, row| format!("{row}\n")),
        drawn("0", " ", |number, row| format!("{row}\n{}", rule(number))),
        drawn("_", ", ", |_, row| format!("| {row}\n")),
        drawn("0", ", ", |_, row| format!("[{row}], ")),
        drawn("null", ",", |_, row| format!("[{row}],\n")),
        drawn(".", " ", |number, row| format!("Row {number}: {row}\n")),
        drawn("0", " | ", |number, row| format!("| {number} | {row} |\n")),
        drawn("0", "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>\n")),
        drawn("0", " & ", |_, row| format!("{row} \\\\ \\hline\n")),
        drawn("0", "", |_, row| format!("{row}\\n")),
        drawn("x", " ", |_, row| format!("{row}\n")),
        drawn("-1", ", ", |_, row| format!("[{row}],\n")),
        drawn("0", ".0, ", |_, row| format!("[{row}.0], ")),
        drawn(".", " ", |number, row| format!("Row {number}:\n{row}\n\n")),
        drawn("0", " ", |number, row| format!("{} {row}\n", number - 1)),
        drawn(".", r"\u00a0", |number, row| format!(r"\u7b2c{number}\u884c\uff1a{row}\n")),
        drawn("0", r"} & \color{red}{", |_, row| format!("{{{row}}} \\\\\n")),
    ] {
        for (before, after) in [
            ("", ""),
            ("Here is a 9x9 puzzle, number 12.\n\n```text\n", "\n```\nIt has 25 clues."),
            ("<answer>", "</answer>"),
            ("So row 9 is 9 8 7 6 5 4 3 2 1\n```\n", "\n```\nCheck row 1: 9 8 7 6 5 4 3 2 1"),
            ("Step 1: read it: ", " and that is all."),
        ] {
            assert_eq!(found(&format!("{before}{grid}{after}")), "1", "{before}{grid}{after}");
        }
    }
}

#[test]
fn grids_come_in_order_and_a_damaged_one_is_malformed() {
    assert_eq!(found("P1,P2;P3"), "123");
    assert_eq!(
        found(&format!("First P1, then\n{}\nand at last P3.", &expected()[0][1][1..])),
        "1x3"
    );
    assert_eq!(found("No grid: 1 2 3 4 5 6 7 8 9, and a rule.\n-------------"), "");
}

#[test]
fn a_long_text_loses_no_grid_at_the_edge_of_a_block() {
    let grid = drawn(".", " ", |_, row| format!("{row}\r\n"));
    assert_eq!(found(&format!("Try this one:\r\n{grid}").repeat(3000)), "1".repeat(3000));
}

#[test]
fn a_refusal_says_what_the_input_looks_like_and_what_would_read_it() {
    let rows = drawn("0", ",", |number, row| format!("<row n=\"{number}\">{row}</row>\n"));
    let keys = drawn("0", ",", |number, row| format!("\"row_{number}\": [{row}],"));
    let mut tar = format!("{:\0<257}ustar{:\0<250}P1\nP2\n", "p.txt", "");
    tar.push_str(&"\0".repeat(512));
    for (text, cause, hint) in [
        (format!("<sudoku>\n{rows}</sudoku>"), "this is XML", Some(Hint::FreeText)),
        (format!("{{{keys}\"n\": \"a\"}}"), "this is JSON", Some(Hint::FreeText)),
        (drawn(" ", "", |_, row| format!("{row}\n")), "nine rows of nine", None),
        (drawn("10", " ", |_, row| format!("{row}\n")), "no puzzle", Some(Hint::Notation)),
        (tar, "tar archive", None),
        ("BZh1".into(), "bzip2", None),
        ("ARROW1\0\0".into(), "Arrow", None),
    ] {
        let input = Input::from_bytes("test", filled(&text).into());
        let error =
            Reader::open(&input, &Request::default(), &Default::default()).err().expect(&text);
        assert!(error.to_string().contains(cause) && error.hint() == hint, "{error:?}");
    }
}
