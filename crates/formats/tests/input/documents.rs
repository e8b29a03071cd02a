//! JSON, JSON Lines, Python lists and XML.

use crate::*;

fn list(grid: &str) -> String {
    let digits: Vec<_> = filled(grid).bytes().map(|cell| cell.saturating_sub(b'0')).collect();
    format!("{:?}", digits.chunks(9).collect::<Vec<_>>())
}

#[test]
fn puzzles_are_found_at_any_depth() {
    let [a, b, solved] = ["P1", "P2", "S1"].map(list);
    assert_reads(&[
        (&a, "1"),
        (r#"[["P1", "S1"], ["S2", "P2"], ["S3"]]"#, "12x"),
        (&a.replace(", ", " ").replace("] ", "]\n "), "1"),
        (&a.replace("], [", ", ").replace("[[", "[").replace("]]", "]"), "1"),
        (
            &a.replace("[[", "[\"").replace("], [", "\",\"").replace("]]", "\"]").replace(", ", ""),
            "1",
        ),
        (&format!("{a}\n{}\n", b.replace('0', "null")), "12"),
        (&format!("n = 9\nboard = {a}\nsolution = {solved}\nprint(board[0][1])\n"), "1"),
        (r#"{"solutions": ["S1"], "easy": ["P1"], "tags": ["a"], "hard": ["P2", "P3"]}"#, "123"),
        (r#"{"a": "P1", "b": "P2", "c": "P3", "d": "P1", "e": "P2"}"#, "12312"),
        (r#"{"easy": "P1", "hard": "P2"}"#, "needs a column"),
        ("{\"id\": 1, \"data\": {\"puzzle\": \"P1\"}}\n{\"data\": {\"puzzle\": \"P2\"}}", "12"),
        ("{\n\"puzzle\": \"P1\"\n}\n{\n\"puzzle\": null\n}\n{\n\"puzzle\": \"P3\"\n}", "1x3"),
    ]);
}

#[test]
fn a_broken_record_spares_its_neighbours() {
    let [a, b, c] = ["P1", "P2", "P3"].map(list);
    assert_reads(&[
        (r#"["oops", "P2", 7, "P3"]"#, "x2x3"),
        (
            "{\"puzzle\": \"P1\n{\"puzzle\": \"P2\"}\noops\n{\"id\": 1}\n{\"puzzle\": \"P3\"}",
            "x2xx3",
        ),
        (&format!("[{a}, {}, {c}]", b.replacen("], [0, ", ", 0], [", 1)), "1x3"),
        ("<opensudoku><game/><game data=\"P1/>\n<game data='P2'></game></opensudoku>", "xx2"),
    ]);
}

#[test]
fn a_missing_bracket_is_an_error_after_the_records_before_it() {
    let [a, b, c] = ["P1", "P2", "P3"].map(list);
    let (unclosed, open_row) = (&b[..b.len() - 1], b.replacen(']', "", 1));
    for text in [
        r#"[["P1", "S1"], ["P2", "S2", ["P3", "S3"]]"#,
        r#"[{"puzzle": "P1"}, {"puzzle": "P2", {"puzzle": "P3"}]"#,
        &format!("[{a}, {unclosed}, {c}]"),
        &format!("[{a}, {open_row}, {c}]"),
        &format!("a = {a}\nb = {unclosed}\nc = {c}\n"),
    ] {
        let input = Input::from_bytes("test", filled(text).into());
        let (rows, error) = read_until_error(&input, &Request::default());
        assert!(["1", "1x", "12"].contains(&&*outline(&rows)), "{text}");
        assert!(error.unwrap().contains("a bracket is never closed"), "{text}");
    }
}

#[test]
fn a_cut_off_document_is_an_error_after_its_whole_records() {
    for text in [r#"["P1", "P2", "#, r#"<opensudoku><game data="P1"/><game data="P2"/>"#] {
        let input = Input::from_bytes("test", filled(text).into());
        let (rows, error) = read_until_error(&input, &Request::default());
        assert_eq!(outline(&rows), "12");
        assert!(error.unwrap().ends_with("the file is cut off"));
    }
}

#[test]
fn nesting_is_limited() {
    let deep = |inner: &str| format!("{}{inner}{}", "[".repeat(20_000), "]".repeat(20_000));
    assert_reads(&[
        (&deep("\"P1\""), "deeper than the limit of 64"),
        (&format!("{{\"puzzle\": \"P1\"}}\n{{\"puzzle\": {}}}", deep("")), "1x"),
    ]);
}

#[test]
fn a_document_on_one_long_line_streams() {
    let note = "x".repeat(2000);
    let json = format!("[{}]", vec![format!(r#"{{"puzzle":"P1","n":"{note}"}}"#); 2000].join(","));
    let xml =
        format!("<opensudoku>{}</opensudoku>", format!("<game data='P1'/>{note}").repeat(2000));
    for text in [json, xml] {
        assert_eq!(outline(&read_text(&text, &Request::default()).unwrap()), "1".repeat(2000));
    }
}

#[test]
fn an_attribute_without_a_value_spoils_nothing() {
    assert_reads(&[(r#"<opensudoku><game solved data="P1"/></opensudoku>"#, "1")]);
}

/// A game in which the player has filled in every blank. `middle` is what each cell has between
/// its value and its last field.
fn saved_game(version: u8, middle: &str) -> String {
    let cell = |(clue, value)| format!("{value}|{middle}|{}|", u8::from(clue == '.'));
    let cells: String = filled("P1").chars().zip(filled("S1").chars()).map(cell).collect();
    format!("version: {version}&#10;{cells}")
}

#[test]
fn a_saved_game_gives_its_clues_in_every_version() {
    for (version, middle) in
        [(1, "-"), (1, "1,2,"), (2, "511|"), (3, "0"), (4, "3|0"), (5, "0|7|2")]
    {
        let game = saved_game(version, middle);
        for attribute in
            [format!("data='{game}'"), format!("cells_data='{}'", game.replace("&#10;", "\n"))]
        {
            assert_reads(&[(
                &format!("<opensudoku><game time='0' {attribute}/></opensudoku>"),
                "1",
            )]);
        }
    }
}

#[test]
fn a_damaged_saved_game_is_malformed() {
    let game = saved_game(1, "-");
    for (damaged, cause) in [
        (game.replacen("-|", "", 1), "242 fields where a saved game has 243"),
        (game.replacen("-|0|", "-|2|", 1), "\"2\" where 0 or 1 says if a cell is editable"),
        (saved_game(6, "-"), "a saved game of version \"6\", where 1 to 5 are read"),
    ] {
        let text = format!("<opensudoku><game data='{damaged}'/><game data='P2'/></opensudoku>");
        assert_eq!(
            puzzles(&read_text(&text, &Request::default()).unwrap()),
            [cause, &filled("P2")]
        );
    }
}

#[test]
fn a_row_may_have_other_values_beside_its_puzzle() {
    let split = r#"{"columns":["n","puzzle"],"index":[0,1,2],"data":[[3,"P1"],[1,"P2"],[7,"P3"]]}"#;
    assert_reads(&[
        (split, "123"),
        (&split.replace("\"P1\"", "null"), "x23"),
        (r#"[["a", "P1", 1, 2, 3, 4, 5, 6, 7], ["b", "P2", 1, 2, 3, 4, 5, 6, 7]]"#, "12"),
        (r#"[["P1", "oops"], ["P2", "P3"]]"#, "1x23"),
    ]);
}

#[test]
fn a_short_table_by_index_is_no_single_object() {
    assert_reads(&[(r#"{"0":{"puzzle":"P1"},"1":{"puzzle":"P2"}}"#, "12")]);
}

/// An object whose keys count its values.
fn numbered(values: impl Iterator<Item = String>) -> String {
    let members: Vec<_> = values.enumerate().map(|(key, it)| format!("\"{key}\":{it}")).collect();
    format!("{{{}}}", members.join(","))
}

/// A cell of the sample puzzles, as pandas writes it in a column that has NaN.
fn cell(row: usize, column: usize) -> String {
    match &expected()[0][row % 3][column..=column] {
        "." => "null".into(),
        digit => format!("{digit}.0"),
    }
}

fn by_column(rows: usize) -> String {
    numbered((0..81).map(|column| numbered((0..rows).map(|row| cell(row, column)))))
}

#[test]
fn a_table_with_a_key_for_each_cell_is_read_either_way_round() {
    // With 81 rows, only the clues tell rows from columns.
    for count in [3, 81] {
        let rows: Vec<_> =
            (0..count).map(|row| numbered((0..81).map(|at| cell(row, at)))).collect();
        let by_index = numbered(rows.iter().cloned());
        for text in [by_column(count), by_index, format!("[{}]", rows.join(",")), rows.join("\n")] {
            let wanted = "123".repeat(count / 3);
            assert_reads(&[(&text, &wanted), (&text.replace(',', ",\n"), &wanted)]);
        }
    }
}

#[test]
fn a_table_by_column_keeps_its_keys_and_other_columns() {
    let text = by_column(2).replacen('{', r#"{"level":{"0":"easy","1":"hard"},"#, 1);
    let rows = read_text(&text, &Request { carry: Carry::Others, ..Request::default() }).unwrap();
    let found: Vec<_> = rows.iter().map(|row| [&row.id, &row.others[0]]).collect();
    assert_eq!(found, [["0", "easy"], ["1", "hard"]]);
    assert_eq!(outline(&rows), "12");
}

#[test]
fn a_table_by_column_is_never_misread() {
    let text = by_column(3);
    assert_reads(&[
        (&text.replacen("\"1\":null", "\"1\":77", 1), "1x3"),
        (&text.replacen("\"2\":", "\"9\":", 1), r#"map "1" has other keys than map "0""#),
        (&text[..text.len() - 1], "the file is cut off"),
        (&by_column(250).replace(',', ",\n"), "is read only up to 1 MiB and 20,000 lines"),
        (&numbered((0..81).map(|_| "5".into())), "most have clues that clash"),
    ]);
}

#[test]
fn the_digits_of_small_objects_add_up_to_no_grid() {
    let settings = vec![r#"{"level": 1}"#; 81].join(", ");
    assert_reads(&[(&format!("settings = [{settings}]\nP1\nP2"), "x12")]);
}

#[test]
fn an_object_with_too_many_keys_names_the_limit() {
    let text = format!(r#"{{"puzzle":"P1"{}}}"#, r#","a":"""#.repeat(10_000));
    assert_reads(&[(&text, "more than the limit of 10,000 keys")]);
}
