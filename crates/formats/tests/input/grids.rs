//! Grids of nine rows, in files and typed.

use ninefold_formats::TypedGrid;

use crate::*;

fn rows(puzzle: usize) -> Vec<&'static str> {
    (0..9).map(|row| &expected()[0][puzzle][row * 9..][..9]).collect()
}

/// The three grids with `between` them, and the rows of one changed.
fn edited(between: &str, bad: usize, edit: fn(&mut Vec<&str>)) -> String {
    let mut grids = [0, 1, 2].map(rows);
    edit(&mut grids[bad]);
    grids.map(|rows| rows.join("\n")).join(between)
}

#[test]
fn a_bad_grid_never_shifts_its_neighbours() {
    let edits: [fn(&mut Vec<&str>); 7] = [
        |rows| _ = rows.remove(4),
        |rows| rows.insert(4, rows[4]),
        |rows| rows[0] = "12345678",
        |rows| rows[8] = "1234567890",
        |rows| rows[4] = "12",
        |rows| rows[0] = "1234x6789",
        |rows| rows[4] = "12xyz6789",
    ];
    for between in [
        "\n",
        "\n\n",
        "\nGrid 02\n",
        "\nGrid 10002\n",
        "\nNo. 123456\n",
        "\nid_10002\n",
        "\n7\n",
        "\n=====\n",
    ] {
        for (edit, bad) in edits.into_iter().flat_map(|edit| [0, 1, 2].map(|bad| (edit, bad))) {
            let mut wanted = String::from("123");
            wanted.replace_range(bad..=bad, "x");
            assert_reads(&[(&edited(between, bad, edit), &wanted)]);
        }
    }
}

#[test]
fn a_long_run_recovers_from_a_missing_row() {
    for bad in [3, 97, 99, 100, 150] {
        let mut all: Vec<_> = (0..240).flat_map(|grid| rows(grid % 3)).collect();
        all.remove(bad * 9 + 4);
        let mut wanted = "123".repeat(80);
        wanted.replace_range(bad..=bad, "x");
        assert_eq!(outline(&read_text(&all.join("\n"), &Default::default()).unwrap()), wanted);
    }
}

#[test]
fn gaps_rules_and_titles_are_not_rows() {
    let [a, b, c] = [0, 1, 2].map(rows);
    let banded =
        |rows: &[&str], rule| rows.chunks(3).map(|it| it.join("\n")).collect::<Vec<_>>().join(rule);
    let fields = |rows: &[&str]| {
        let row = |row: &&str| row.chars().map(String::from).collect::<Vec<_>>().join(",");
        rows.iter().map(row).collect::<Vec<_>>().join("\n")
    };
    let spaced_out = [&a, &b, &c].map(|rows| fields(rows)).join("\n,,,,,,,,\n");
    assert_reads(&[
        (&[&a, &b].map(|rows| banded(rows, "\n\n")).join("\n\n"), "12"),
        (&[&a, &b].map(|rows| banded(rows, "\n---------\n")).join("\n"), "12"),
        (&format!("10000\n{}\n\n2024-01-02\n{}\nP3", a.join("\n"), b.join("\n")), "123"),
        (&format!("[Puzzle]\n{}", banded(&a, "\n├───┼───┤\n")), "1"),
        (&spaced_out, "123"),
        (
            &format!(
                "Monday,,,,,,,,,\n,,,,,,,,,\n{},",
                fields(&a).replace('\n', ",\n").replace('.', "")
            ),
            "1",
        ),
        (
            &(fields(&a).replace('.', "0").replace(',', ".00e+00 ").replace('\n', ".00e+00\n")
                + ".00e+00"),
            "1",
        ),
        (&format!("```text\n{}\n```", a.join("\n")), "1"),
        (&spaced_out.replace('.', ""), "123"),
    ]);
}

#[test]
fn a_typed_row_can_be_corrected() {
    let mut typed = TypedGrid::default();
    for (count, row) in rows(0).into_iter().enumerate() {
        assert_eq!(typed.push_line("1 2 3"), Err("3 cells where a row has 9".into()));
        assert_eq!((typed.push_line("------+------"), typed.rows()), (Ok(None), count));
        let grid = typed.push_line(&format!("| {} | {} |", &row[..3], &row[3..])).unwrap();
        assert_eq!(grid.map(|grid| grid.to_string()), (count == 8).then(|| filled("P1")));
    }
    assert_eq!(typed.push_line(&filled("P2")[1..]), Err("80 cells where a grid has 81".into()));
    assert_eq!(typed.push_line(&filled("P2")).unwrap().unwrap().to_string(), filled("P2"));
}

/// A grid of another size, in which most cells are blank.
fn other_grid(size: usize, cell: fn(usize) -> String, blank: &str, between: &str) -> Vec<String> {
    let cell = |row: usize, column: usize| match (row * 7 + column * 3) % 5 {
        0 | 1 => cell((row * 4 + column) % size),
        _ => blank.into(),
    };
    let row = |row| (0..size).map(|column| cell(row, column)).collect::<Vec<_>>().join(between);
    (0..size).map(row).collect()
}

#[test]
fn a_grid_of_another_size_is_malformed_and_spares_its_neighbours() {
    let number = |value: usize| (value + 1).to_string();
    let letter = |value: usize| char::from(b'A' + value as u8).to_string();
    let [a, b] = [0, 1].map(|puzzle| rows(puzzle).join("\n"));
    for (band, grid) in [
        (4, other_grid(16, |value| format!("{value:X}"), ".", "")),
        (4, other_grid(16, number, "0", " ")),
        (4, other_grid(16, number, "", ",")),
        (4, other_grid(16, letter, "-", " ")),
        (5, other_grid(25, letter, ".", "")),
        (3, other_grid(12, number, ".", " ")),
        (2, other_grid(6, number, ".", "")),
        (2, other_grid(4, number, ".", " ")),
    ] {
        let bands: Vec<_> = grid.chunks(band).map(|rows| rows.join("\n")).collect();
        for other in ["\n", "\n\n", "\n----+----\n"].map(|rule| bands.join(rule)) {
            for gap in ["\n", "\n\n", "\nGrid 02\n"] {
                let text = [&*a, &other, &b, &other, &a].join(gap);
                let rows = read_text(&text, &Default::default()).unwrap();
                let mut found: Vec<_> = outline(&rows).chars().collect();
                found.dedup_by(|a, b| (*a, *b) == ('x', 'x'));
                assert_eq!(String::from_iter(found), "1x2x1", "{text}");
            }
        }
    }
    let mut damaged = other_grid(16, number, "0", " ");
    damaged[5].push_str(" 0");
    damaged.remove(9);
    assert_reads(&[(&format!("{a}\n\n{}\n\n{b}", damaged.join("\n")), "1x2")]);
}

const EMPTY_ROW: &str = ",,,,,,,,\n";

/// Rows as a spreadsheet writes them, with an empty field for a blank.
fn sheet(rows: &[&str]) -> String {
    let row = |row: &&str| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n";
    rows.iter().map(row).collect::<String>().replace('.', "")
}

#[test]
fn another_size_shifts_no_grid_and_takes_no_title() {
    let [a, b, c] = [0, 1, 2].map(|puzzle| sheet(&rows(puzzle)));
    let large = "1,,A,,,C,,7,,G,,,3,,,9\n".repeat(16);
    let sheet = [a, large, b, c].join(&EMPTY_ROW.repeat(2));
    let found = outline(&read_text(&sheet, &Default::default()).unwrap());
    assert!(found.ends_with("x23") && !found.contains('?'), "{found}");
    for small in ["1..4\n".repeat(4), ".2.5.6\n".repeat(6)] {
        let rows = read_text(&drawn(&format!("1\nG1\n2\n{small}3\nG3")), &Default::default());
        assert_eq!(
            rows.unwrap().last().map(|row| (&*row.id, row.puzzle.is_ok())),
            Some(("3", true))
        );
    }
}

#[test]
fn a_sheets_empty_rows_are_no_grid() {
    let grids = [0, 1, 2].map(|puzzle| sheet(&rows(puzzle)));
    for filler in [1, 2, 5, 9, 20, 1000].map(|count| EMPTY_ROW.repeat(count)) {
        assert_reads(&[(&(grids[0].clone() + &filler), "1")]);
        for between in ["", "\n", EMPTY_ROW, &EMPTY_ROW.repeat(2), &EMPTY_ROW.repeat(9)] {
            assert_reads(&[(&(grids.join(between) + &filler), "123")]);
        }
    }
}

#[test]
fn an_odd_row_between_spacers_shifts_no_grid() {
    let good = format!("{}{EMPTY_ROW}", sheet(&rows(0))).repeat(7);
    let (b, c) = (rows(1), sheet(&rows(2)));
    for (middle, wanted) in [
        (sheet(&b) + &sheet(&b[..1]) + EMPTY_ROW, "x"),
        (sheet(&b[..8]) + EMPTY_ROW, "x"),
        (sheet(&b) + EMPTY_ROW + EMPTY_ROW, "2"),
        (sheet(&b), "2"),
    ] {
        let text = format!("{good}{middle}{c}{EMPTY_ROW}{c}");
        assert_reads(&[(&text, &format!("1111111{wanted}33"))]);
    }
}

/// `text` with `G1` to `G3` replaced by the sample puzzles in nine rows.
fn drawn(text: &str) -> String {
    (0..3).fold(text.into(), |text, at| text.replace(&format!("G{}", at + 1), &rows(at).join("\n")))
}

#[test]
fn a_title_without_its_grid_is_a_record() {
    for (text, wanted) in [
        ("Grid 01\nGrid 02\nG2", "x2"),
        ("Grid 01\nG1\nGrid 02\n\nGrid 03 (hard)\nGrid 04\nG3", "1xx3"),
        ("Grid 01\nG1\nGrid 02", "1x"),
        ("1\nG1\n2\n3\nG3\n4\n", "1x3x"),
        ("Puzzle\nG1\nPuzzle\nPuzzle\nG3", "1x3"),
        ("Escargot\nG1\nEaster Monster\nGolden Nugget\nG3\nFata Morgana\n", "1x3x"),
        ("Grid 1\nby Ann\nG1\nGrid 2\nby Bo\nGrid 3\nby Cy\nG3", "1x3"),
        ("Grid 1\nG1\nGrid 2\nGrid 3\nP3\nGrid 4\nG2", "1x32"),
    ] {
        assert_reads(&[(&drawn(text), wanted)]);
    }
    let unfilled = format!("Grid 1\n{}Grid 2\n{}", sheet(&rows(0)), EMPTY_ROW.repeat(9));
    assert_reads(&[(&unfilled, "1x")]);
    let rows = read_text(&drawn("Grid 1\nG1\n\nGrid 2\nGrid 3\nG3"), &Default::default()).unwrap();
    let found: Vec<_> = rows.iter().map(|row| (row.line, &*row.id)).collect();
    assert_eq!(found, [(2, "Grid 1"), (12, "Grid 2"), (14, "Grid 3")]);
    assert_eq!(puzzles(&rows)[1], "a title with no grid below it");
}

#[test]
fn headings_and_remarks_are_no_lost_grids() {
    for text in [
        "My puzzles\nGrid 01\nG1\nSection 2\nGrid 02\nG2\nGrid 03\nRating 3\nG3\nThe end",
        "3\n1\nG1\n2\nG2\n3\nG3",
        "Famous ones\nEscargot\nG1\nEaster Monster\nA hard one.\nG2\nNugget\nG3\nEnjoy!",
        "Easy\nG1\n\nG2\n\nG3\nEasy",
    ] {
        assert_reads(&[(&drawn(text), "123")]);
    }
    let text = drawn("Famous ones\nEscargot\nG1\nNugget\nG2");
    assert_eq!(described(&text), "grids of nine rows, below 1 title line");
}

#[test]
fn a_stray_blank_line_does_not_spoil_a_grid() {
    assert_reads(&[
        (&edited("\n\n", 0, |rows| rows.insert(1, "")), "123"),
        (&edited("\n\n", 1, |rows| rows.insert(3, "  ")), "123"),
        (&edited("\nGrid 02\n", 2, |rows| rows.insert(8, "")), "123"),
    ]);
    let [a, b] = [0, 1].map(rows);
    let halves = format!("{}\n\n{}\n\n{}", a[..4].join("\n"), b[4..].join("\n"), a.join("\n"));
    assert_reads(&[(&halves, "xx1")]);
}

#[test]
fn notes_that_recur_below_grids_name_none() {
    let noted =
        |notes: [&str; 3]| format!("G1\n\n{}\nG2\n\n{}\nG3\n\n{}\n", notes[0], notes[1], notes[2]);
    let stats =
        noted(["Clues: 24\nLevel: easy", "Clues: 25\nLevel: hard", "Clues: 26\nLevel: odd"]);
    let solved: String =
        (0..9).map(|row| format!("{}\n", &expected()[1][0][row * 9..][..9])).collect();
    for (text, wanted) in [
        (stats.clone(), "123".to_owned()),
        (stats.repeat(20), "123".repeat(20)),
        (noted(["Rating 3", "Rating 1", "Rating 2"]), "123".into()),
        (noted(["It is unique."; 3]), "123".into()),
        (format!("G1\n\n{solved}\nClues: 24\n").repeat(2), "1?1?".into()),
        (stats.replace("G2", ""), "1x3".into()),
    ] {
        let rows = read_text(&drawn(&text), &Default::default()).unwrap();
        assert_eq!(outline(&rows), wanted, "{text}");
        assert!(rows.iter().all(|row| row.id.is_empty()), "{rows:?}");
    }
    assert_eq!(described(&drawn(&stats)), "grids of nine rows, with notes below each");
}

#[test]
fn titles_are_no_notes_where_only_the_first_is_lost() {
    for count in [4, 40] {
        let titled: String = (2..=count).map(|number| format!("Grid {number}\nG2\n")).collect();
        let rows = read_text(&drawn(&format!("G1\n{titled}Grid 99")), &Default::default()).unwrap();
        assert_eq!((&*rows[1].id, outline(&rows).pop()), ("Grid 2", Some('x')));
    }
}
