use ninefold_report::Report;

use crate::fixture::*;

fn sample() -> String {
    csv_text(&rows("a", 3, 1, fast))
}

fn load_text(content: impl AsRef<[u8]>) -> Result<Report, String> {
    let desk = Desk::new();
    load(&[desk.write("r.csv", content)], None).map_err(|error| error.to_string())
}

#[test]
fn a_foreign_file_is_refused_with_line_and_cause() {
    for (content, message) in [
        (&b"quizzes,solutions\n1,2\n"[..], "r.csv: line 1: the header has no `dataset` column"),
        (b"\x1f\x8b\x08\0\xff\"", "plain CSV is needed; unpack it with `gzip -dk`"),
        (b"\x28\xb5\x2f\xfd", "plain CSV is needed; unpack it with `zstd -d`"),
        (b"{\"dataset\":\"a\"}\n", "this is JSON, but plain CSV is needed"),
        (b"", "r.csv: line 1: the file is empty"),
        (csv_text(&[]).as_bytes(), "r.csv: line 2: no rows follow the header"),
    ] {
        assert_has(&load_text(content).unwrap_err(), message);
    }
}

#[test]
fn a_bad_field_is_named_with_its_line_whatever_the_line_ends() {
    for (good, bad, message) in [
        (
            ",1,unique,1,22",
            ",1,fine,1,22",
            "line 3: `status` should be a known status, but is \"fine\"",
        ),
        (",11494,", ",-4,", "line 3: `time_ns` should be a whole number, but is \"-4\""),
        (",1,22,", ",1,82,", "line 3: `clues` should be from 0 to 81"),
        (".2,", "x2,", "line 3: `puzzle` should be 81 digits and dots"),
        ("set,2,", "set,2,,", "line 3: the header has 15 fields, but this row has 16"),
        ("set,2,,a,1", "\nset,2,\"x\ny\",a,?", "line 4: `repeat` should be"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let content = sample().replace(good, bad).replace('\n', line_end);
            assert_has(&load_text(content).unwrap_err(), message);
        }
    }
}

#[test]
fn a_cut_anywhere_inside_the_last_row_is_noticed() {
    let last = Row { id: "a, b".into(), error: "it, too".into(), ..row("a", 2, 1, 5) };
    let whole = csv_text(&[row("a", 1, 1, 5), last]);
    let start = whole.trim_end().rfind('\n').unwrap() + 1;
    let last_field = whole.len() - 1;
    // With an empty last field, the row is as whole as any other.
    for end in (start + 1..whole.len()).filter(|end| !(last_field..=last_field + 1).contains(end)) {
        assert_has(&load_text(&whole[..end]).unwrap_err(), "line 3: the file is cut off in field");
    }
}

#[test]
fn an_endless_row_is_refused() {
    let content = sample() + "\"" + &"x".repeat(33 << 20);
    assert_has(&load_text(content).unwrap_err(), "line 5: no result row is over 32 MB long");
}

#[test]
fn other_ways_of_saving_change_nothing() {
    let table = |content: &[u8]| {
        load_text(content).unwrap().ranking().split_once("\n\n").unwrap().1.to_owned()
    };
    let each_line = |change: fn(&str) -> String| sample().lines().map(change).collect::<String>();
    let mut legacy_id = sample().replace("set,2,", "set,2,?").into_bytes();
    legacy_id.iter_mut().filter(|byte| **byte == b'?').for_each(|byte| *byte = 0xe9);
    for content in [
        format!("\u{feff}{}\n\n", sample()).into_bytes(),
        sample().trim_end().into(),
        each_line(|line| format!("{line}\r\n")).into(),
        each_line(|line| format!("{line},status,\"kept\ncolumn\"\n")).into(),
        each_line(|line| format!("index,{line}\n")).into(),
        legacy_id,
    ] {
        assert_eq!(table(&content), table(sample().as_bytes()));
    }
}

#[test]
fn malformed_records_are_counted_and_not_timed() {
    let bad = "set,9,,,1,malformed,,,,,,,,80 cells,\n";
    let ranking = load_text(sample() + bad).unwrap().ranking();
    assert_has(
        &ranking,
        "set has 1 malformed record, which no figure includes. The first is on line 9: 80 cells.",
    );
    assert_has(&ranking, " all 3 ");

    let desk = Desk::new();
    let report = desk.publish(&[desk.write("r.csv", csv_text(&[]) + bad)], None);
    assert_has(&report.ranking(), "No record was a puzzle");
}

#[test]
fn a_missing_file_and_an_unrelated_folder_are_named() {
    let desk = Desk::new();
    let error = |name| load(&[desk.path(name)], None).unwrap_err().to_string();
    assert_has(&error("gone.csv"), "gone.csv: ");
    assert_has(&error("."), "this folder has no results.csv");
}

#[test]
fn doubled_rows_are_noticed_although_the_count_is_right() {
    let (desk, mut all) = (Desk::new(), rows("mrv", 30, 1, fast));
    assert!(!desk.report(&all).ranking().contains("doubled"));
    all.drain(5..8);
    all.extend_from_within(24..);
    assert_has(&desk.report(&all).ranking(), "has 3 doubled rows");
    all.insert(2, all[2].clone());
    assert_has(&desk.report(&all).ranking(), "has 4 doubled rows");
    all.iter_mut().for_each(|row| row.line = 2);
    assert!(!desk.report(&all).ranking().contains("doubled"), "records may share a line");
}
