//! The sample files, which all hold the same three puzzles.

use std::{fs, io::Write};

use crate::*;

fn names(folder: &str) -> Vec<String> {
    let name = |entry: fs::DirEntry| format!("{folder}/{}", entry.file_name().to_string_lossy());
    fs::read_dir(fixture(folder)).unwrap().map(|entry| name(entry.unwrap())).collect()
}

#[test]
fn every_ordinary_file_gives_the_three_puzzles() {
    assert_eq!(names("ordinary").len(), 34);
    for name in names("ordinary") {
        let rows = read_fixture(&name).unwrap();
        assert_eq!(puzzles(&rows), expected()[0], "{name}");
    }
}

#[test]
fn a_bad_second_record_is_named_and_spares_its_neighbours() {
    for (name, line, cause) in [
        ("bad-bytes.txt", 2, "stray byte 0xFF in r3c3"),
        ("grid-missing-row.txt", 12, "8 rows where a grid has 9"),
        ("leading-zeros-lost.csv", 3, "78 cells where a grid has 81: leading zeros may"),
        ("long-line.txt", 2, "82 cells where a grid has 81"),
        ("pencil-marks.txt", 2, "729 cells where a grid has 81: a pencil-mark puzzle"),
        ("rounded-by-spreadsheet.csv", 3, "4.30021E+78 is a number rounded by a spreadsheet"),
        ("short-line.txt", 2, "80 cells where a grid has 81"),
        ("stray-letter.txt", 2, "stray character 'q' in r5c5"),
    ] {
        let rows = read_fixture(&format!("faulty/{name}")).unwrap();
        let [first, second, third] = puzzles(&rows)[..] else { panic!("{name}: {rows:?}") };
        assert_eq!([first, third], [expected()[0][0], expected()[0][2]], "{name}");
        assert!(second.starts_with(cause), "{name}: {second}");
        assert_eq!(rows[1].line, line, "{name}");
    }
}

#[test]
fn a_file_without_puzzles_is_an_error() {
    for (name, cause) in
        [("no-puzzles-empty.txt", "it is empty"), ("no-puzzles-lfs-pointer.csv", "Git LFS pointer")]
    {
        let error = read_fixture(&format!("faulty/{name}")).unwrap_err();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn the_layout_is_described() {
    for (name, phrase) in [
        ("archive.zip", r#"CSV with a header, column "quizzes", zip"#),
        ("count-first.txt", "one puzzle a line, below a count of 3"),
        ("no-header.csv", "CSV without a header, column 1"),
        ("81-columns.csv", "CSV without a header, a cell in each of columns 1 to 81"),
        ("records.jsonl", r#"JSON Lines, key "puzzle""#),
        ("utf16.txt", "one puzzle a line, UTF-16"),
        ("barred.ss", "grids of nine rows"),
        ("python-lists.py", "Python lists"),
    ] {
        let input = &Input::resolve([fixture("ordinary").join(name)]).unwrap()[0];
        let reader = Reader::open(input, &Request::default(), &Default::default()).unwrap();
        assert_eq!(reader.plan().to_string(), phrase);
    }
}

#[test]
fn records_have_their_own_lines_and_ids() {
    for (name, lines, ids) in [
        ("spreadsheet-semicolons.csv", [4, 6, 8], ["Zoë", "=1+1", "<b>三</b>"]),
        ("mixed-line-ends.txt", [3, 5, 6], ["", "", ""]),
        ("hash-puzzle-rating.txt", [1, 2, 3], ["00015097c6c3", "001234567890", "0a1b2c3d4e5f"]),
        ("pandas-index.csv", [2, 3, 4], ["0", "1", "2"]),
        ("records.jsonl", [1, 2, 3], ["0", "1", "2"]),
        ("titled-grids.txt", [2, 12, 22], ["Grid 01", "Grid 02", "Grid 03"]),
        ("python-lists.py", [1, 12, 23], ["board1", "board2", "board3"]),
        ("games.opensudoku", [4, 5, 6], ["", "", ""]),
    ] {
        let rows = read_fixture(&format!("ordinary/{name}")).unwrap();
        let found: Vec<_> = rows.iter().map(|row| (row.line, row.id.as_str())).collect();
        assert_eq!(found, lines.into_iter().zip(ids).collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn every_encoding_and_compression_reads_the_same() {
    for name in names("ordinary") {
        let Ok(text) = fs::read_to_string(fixture(&name)) else { continue };
        let text = text.trim_start_matches('\u{feff}');
        let marked = format!("\u{feff}{text}");
        let two_members = [gzip(&text.as_bytes()[..99]), gzip(&text.as_bytes()[99..])].concat();
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            zstd::encode_all(&wide[..], 1).unwrap(),
            marked.clone().into(),
            two_members,
        ] {
            let rows = read(&Input::from_bytes(&name, bytes), &Request::default());
            assert_eq!(rows, read_fixture(&name), "{name}");
        }
    }
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
