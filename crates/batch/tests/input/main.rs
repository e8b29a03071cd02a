//! Reading puzzles: every layout, and every way in which a file goes wrong.

mod samples;

use std::{path::PathBuf, sync::atomic::AtomicBool};

use ninefold_batch::input::{Input, ReadOptions, Reader};

static NEVER: AtomicBool = AtomicBool::new(false);

#[derive(Debug, PartialEq)]
struct Row {
    line: u64,
    id: String,
    puzzle: Result<String, String>,
    others: Vec<String>,
}

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The puzzles and solutions that every sample file holds.
fn expected() -> [[&'static str; 3]; 2] {
    let lines: Vec<_> = include_str!("../fixtures/expected.txt").lines().collect();
    [0, 84].map(|start| [0, 1, 2].map(|line| &lines[line][start..start + 81]))
}

/// The rows that were read, and the error that stopped the reading.
fn read_until_error(input: &Input, options: &ReadOptions) -> (Vec<Row>, Option<String>) {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut rows = Vec::new();
    let outcome = Reader::open(input, options, &NEVER).and_then(|mut reader| {
        reader.try_for_each(|chunk| {
            rows.extend(chunk?.parse().iter().map(|record| Row {
                line: record.line(),
                id: text(record.id()),
                puzzle: record.puzzle().map(ToString::to_string).map_err(Into::into),
                others: record.other_columns().map(text).collect(),
            }));
            Ok(())
        })
    });
    (rows, outcome.err().map(|error| error.to_string()))
}

fn read(input: &Input, options: &ReadOptions) -> Result<Vec<Row>, String> {
    let (rows, error) = read_until_error(input, options);
    error.map_or(Ok(rows), Err)
}

fn read_fixture(name: &str) -> Result<Vec<Row>, String> {
    read(&Input::resolve(&[fixture(name).into()]).unwrap()[0], &ReadOptions::default())
}

fn puzzles(rows: &[Row]) -> Vec<&str> {
    rows.iter().map(|row| row.puzzle.as_ref().unwrap_or_else(|cause| cause).as_str()).collect()
}
