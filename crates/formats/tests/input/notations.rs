//! Other symbols and blanks: given, or found.

use ninefold_formats::PairCount;

use crate::*;

/// A way to write cells: the flags, then the blank and the nine digits.
const NOTATIONS: [(Option<&str>, Option<&str>, &str); 7] = [
    (Some("012345678"), None, ". 0 1 2 3 4 5 6 7 8"),
    (Some("012345678"), Some("9"), "9 0 1 2 3 4 5 6 7 8"),
    (Some("012345678"), Some("-1"), "-1 0 1 2 3 4 5 6 7 8"),
    (Some("2,3,4,5,6,7,8,9,10"), Some("1"), "1 2 3 4 5 6 7 8 9 10"),
    (Some("ABCDEFGHI"), None, ". a b c d e f g h i"),
    (Some("一二三四五六七八九"), Some("□"), "□ 一 二 三 四 五 六 七 八 九"),
    (None, Some("x?"), "? 1 2 3 4 5 6 7 8 9"),
];

fn request(symbols: Option<&str>, blanks: Option<&str>) -> Request {
    Request {
        symbols: symbols.map(Into::into),
        blanks: blanks.map(Into::into),
        ..Request::default()
    }
}

fn spelled(grid: &str, marks: &str) -> Vec<String> {
    let marks: Vec<_> = marks.split(' ').collect();
    grid.chars().map(|c| marks[c.to_digit(10).unwrap_or(0) as usize].into()).collect()
}

/// The sample puzzles in each layout, and whether they have their ids, 17 to 19.
fn layouts(marks: &str) -> Vec<(String, bool)> {
    let is_narrow = marks.split(' ').all(|mark| mark.chars().count() == 1);
    let gap = if is_narrow { "" } else { " " };
    let all = |above: &str, record: &dyn Fn(u8, Vec<String>) -> String| {
        let records = expected()[0].into_iter().zip(17..);
        records.fold(above.to_owned(), |text, (grid, id)| {
            text + &record(id, spelled(grid, marks)) + "\n"
        })
    };
    let rows =
        |cells: &[String]| Vec::from_iter(cells.chunks(9).map(|row| row.join(" "))).join("\n");
    let numbers = Vec::from_iter((0..81).map(|number| number.to_string())).join(",");
    vec![
        (all("", &|_, cells| cells.join(gap)), false),
        (all("", &|id, cells| format!("{id} {}", cells.join(gap))), true),
        (all("id,puzzle\n", &|id, cells| format!("\"{id}\",{}", cells.join(gap))), true),
        (all(&format!("id,{numbers}\n"), &|id, cells| format!("{id},{}", cells.join(","))), true),
        (all("", &|_, cells| format!("{}\n", rows(&cells))), false),
        (all("", &|id, cells| format!(r#"{{"id": {id}, "puzzle": "{}"}}"#, cells.join(gap))), true),
        (all("", &|id, cells| format!(r#"{{"id": {id}, "puzzle": {cells:?}}}"#)), true),
    ]
}

#[test]
fn a_given_notation_is_read_in_every_layout_and_leaves_ids_alone() {
    for (symbols, blanks, marks) in NOTATIONS {
        for (text, has_ids) in layouts(marks) {
            let rows = read_text(&text, &request(symbols, blanks)).expect(&text);
            assert_eq!(puzzles(&rows), expected()[0], "{text}");
            let ids = Vec::from_iter(rows.iter().map(|row| &*row.id));
            assert_eq!(ids, if has_ids { ["17", "18", "19"] } else { [""; 3] }, "{text}");
        }
    }
}

#[test]
fn floats_and_nulls_go_with_other_symbols() {
    let cells = spelled(expected()[0][0], "null 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0");
    let rows = read_text(&format!("[[{}]]", cells.join(", ")), &request(Some("012345678"), None));
    assert_eq!(outline(&rows.unwrap()), "1");
}

#[test]
fn a_digit_that_is_no_symbol_is_malformed() {
    let text = spelled(expected()[0][0], NOTATIONS[0].2).concat() + "\nP2\n";
    let rows = read_text(&text, &request(Some("012345678"), None)).unwrap();
    assert_eq!(outline(&rows), "1x");
    assert!(puzzles(&rows)[1].contains("not among the symbols"), "{rows:?}");
}

#[test]
fn a_notation_that_cannot_be_read_is_refused() {
    for (symbols, blanks, cause) in [
        (Some("012"), None, "3 symbols were given"),
        (Some("112345678"), None, "\"1\" cannot stand for two"),
        (None, Some("5"), "\"5\" cannot stand for two"),
        (None, Some(" "), "may stand between cells"),
    ] {
        let error = read_text("P1", &request(symbols, blanks)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn one_mark_for_every_blank_needs_no_flag() {
    for mark in ["x", "X", "?", "□", "-1"] {
        for (text, _) in layouts(&format!("{mark} 1 2 3 4 5 6 7 8 9")) {
            assert_eq!(
                puzzles(&read_text(&text, &Request::default()).expect(&text)),
                expected()[0]
            );
            assert!(described(&text).contains(&format!("with {mark} for a blank")));
        }
    }
}

#[test]
fn a_mark_beside_other_blanks_is_a_stray() {
    let zero_based = spelled(expected()[0][0], NOTATIONS[2].2).join(" ");
    assert_reads(&[
        (&expected()[0][0].replacen('.', "x", 1), "stray character 'x'"),
        (&expected()[0][0].replacen('.', "x", 30), "stray character 'x'"),
        (&expected()[1][0].replacen('1', "x", 1), "stray character 'x'"),
        (&zero_based, "no puzzle found"),
    ]);
}

#[test]
fn digits_from_zero_stop_the_reading_wherever_they_show() {
    let first = |marks, gap| spelled(expected()[0][0], marks).join(gap);
    let zero_based = first(". 0 1 2 3 4 5 6 7 8", "");
    assert_reads(&[
        (&format!("[{}]", first("null 0 1 2 3 4 5 6 7 8", ", ")), "digits may start at 0"),
        (&format!("{}{zero_based}\n", "P1\n".repeat(5000)), "line 5001: 0 seems to be a digit"),
        (&spelled(expected()[1][0], ". 0 1 2 3 4 5 6 7 8").concat(), "digits may start at 0"),
        (&first("9 0 1 2 3 4 5 6 7 8", ""), "may mark the blanks"),
        (&first("0 1 1 1 1 1 1 1 1 1", ""), "only zeros and ones"),
        // Zeros that repeat in a row are blanks, although there is no 9.
        (&first("0 1 2 3 4 5 6 7 8 0", ""), "1"),
    ]);
}

#[test]
fn puzzles_and_their_solutions_in_turn_are_noticed() {
    let are_pairs = |text: &str| {
        let (input, mut pairs) =
            (Input::from_bytes("test", filled(text).into()), PairCount::default());
        let reader = Reader::open(&input, &Request::default(), &Default::default()).unwrap();
        reader.for_each(|chunk| pairs.add(&chunk.unwrap().parse().unwrap()));
        pairs.are_pairs()
    };
    assert!(are_pairs("P1\nS1\nP2\nS2\n"));
    for ordinary in ["P1\nP2\nP3\n", "P1\nP1\n", "S1\nS2\n", "P1\nS1\nP2\nP3\nP1\nP2\n"] {
        assert!(!are_pairs(ordinary), "{ordinary}");
    }
}
