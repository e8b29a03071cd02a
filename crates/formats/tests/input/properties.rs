//! Puzzles written in any layout read back the same, in whatever pieces the text arrives.

use std::io::{self, Cursor, Read};

use ninefold_core::{Grid, Random, Transform};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{Reader, Request};

const SAMPLES: &str = include_str!("../fixtures/expected.txt");

/// The text before the records, a record from its cells and solution, the text between records,
/// and the text after them.
type Style = (&'static str, fn(&str, &str) -> String, &'static str, &'static str);

const STYLES: [Style; 20] = [
    ("# 17 clues\n", |p, _| p.into(), "\n", ""),
    ("My 2 lists\n\n", |p, s| format!("9a1f {} {s} 1.5", p.replace('.', "_")), "\n", "\n"),
    ("", |p, s| format!("{s}:1:{p}"), "\n\n", "\n"),
    ("", |p, _| p.replace('.', "０").replace('1', "１"), "\n", "\n"),
    ("quizzes,solutions\n", |p, s| format!("{},{s}", p.replace('.', "0")), "\n", "\n"),
    ("Title;;\nA;Note;B\n", |p, s| format!("{s};\"x;\n\"\"y\";\"{p}\""), "\n;;\n", ""),
    ("", |p, s| format!("n\t{p}\t{s}\t5\" board"), "\n", "\n"),
    ("", |p, _| spaced(p, ",").replace('.', ""), "\n", "\n"),
    ("", |p, _| rows(p, str::to_owned, "\n"), "\n", ""),
    ("", |p, _| format!("Grid 7\n{}", rows(p, str::to_owned, "\n")), "\n", "\n"),
    ("", |p, _| rows(&p.replace('.', "-"), |row| spaced(row, " "), "\n"), "\n\n", "\n"),
    ("", |p, _| rows(p, |row| spaced(row, ",").replace('.', ""), "\n"), "\n\n", "\n"),
    ("", |p, _| rows(p, |row| format!("|{row}|"), "\n+---+\n"), "\n\n", "\n"),
    ("", |p, _| rows(p, str::to_owned, "\n\n"), "\n\n\n", "\n"),
    (
        "",
        |p, s| format!(r#"{{"solution": "{s}", "note": "}}\"", "board": {}}}"#, list(p)),
        "\n",
        "",
    ),
    ("[", |p, _| list(p), ",", "]"),
    (
        "{\"tags\": [1], \"all\": [\n",
        |p, _| format!("{{\"id\": 1,\n\"puzzle\": \"{p}\"}}"),
        ",\n",
        "]}",
    ),
    ("puzzles = [ # [\n", |p, _| format!("  '{p}'"), ",\n", "\n]\n"),
    ("import numpy as np\n", |p, _| format!("a = np.array({}, dtype=int)", list(p)), "\n", "\n"),
    (
        "<opensudoku><!-- <game/> -->",
        |p, _| format!("<game n='>' data=\"{p}\"/>"),
        "",
        "</opensudoku>",
    ),
];

fn spaced(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// The last row takes what is left over.
fn rows(cells: &str, row: impl Fn(&str) -> String, separator: &str) -> String {
    let end = |index: usize| if index == 8 { cells.len() } else { index * 9 + 9 };
    (0..9).map(|index| row(&cells[index * 9..end(index)])).collect::<Vec<_>>().join(separator)
}

fn list(cells: &str) -> String {
    format!("[{}]", rows(&cells.replace('.', "0"), |row| format!("[{}]", spaced(row, ", ")), ", "))
}

/// Gives its bytes a few at a time.
struct Trickle(Cursor<Vec<u8>>, Random, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.1.below(self.2));
        self.0.read(&mut buffer[..most])
    }
}

type Outcome = Result<Vec<(u64, Vec<u8>, Result<Grid, String>)>, String>;

fn read(text: &[u8], piece: usize) -> Outcome {
    let source = Trickle(Cursor::new(text.into()), Random::new(1, 0), piece);
    let reader = Reader::of_stream(source, &Request::default());
    let mut rows = Vec::new();
    for chunk in reader.map_err(|_| "refused")? {
        for record in chunk.map_err(|error| error.to_string())?.parse().unwrap().iter() {
            rows.push((
                record.line(),
                record.text().into(),
                record
                    .puzzle()
                    .map_err(Into::into)
                    .and_then(|it| it.classic().copied().ok_or(it.to_string())),
            ));
        }
    }
    Ok(rows)
}

fn samples(count: usize, seed: u64) -> Vec<[Grid; 2]> {
    let sample = |(line, stream): (&str, u64)| {
        let transform = Transform::random(&mut Random::new(seed, stream));
        [&line[..81], &line[84..]].map(|text| transform.apply(&text.parse().unwrap()))
    };
    SAMPLES.lines().cycle().zip(0..).map(sample).take(count).collect()
}

/// With each line end drawn from `ends`.
fn write(style: usize, samples: &[[String; 2]], ends: &[&str]) -> String {
    let (before, record, between, after) = STYLES[style];
    let records: Vec<_> =
        samples.iter().map(|[puzzle, solution]| record(puzzle, solution)).collect();
    let text = [before, &records.join(between), after].concat();
    let mut ends = ends.iter().cycle();
    text.split_inclusive('\n').map(|line| line.replace('\n', ends.next().unwrap())).collect()
}

fn line_ends() -> impl Strategy<Value = &'static [&'static str]> {
    const ENDS: [&[&str]; 4] = [&["\n"], &["\r\n"], &["\r"], &["\r", "\r\n", "\n"]];
    prop::sample::select(ENDS.to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_layout_reads_back(
        style in 0..STYLES.len(),
        count in prop_oneof![60 => 1..6_usize, 1 => 200..230_usize],
        seed: u64,
        ends in line_ends(),
    ) {
        let samples = samples(count, seed);
        let texts: Vec<_> = samples.iter().map(|pair| pair.map(|grid| grid.to_string())).collect();
        let rows = read(write(style, &texts, ends).as_bytes(), usize::MAX).unwrap();
        prop_assert!(rows.iter().map(|row| row.2.as_ref()).eq(samples.iter().map(|pair| Ok(&pair[0]))), "{rows:?}");
    }

    #[test]
    fn a_damaged_record_spares_the_others(
        style in 0..STYLES.len(),
        bad in 0..4_usize,
        place in 0..81_usize,
        damage in prop::sample::select(&["", "77", "q"][..]),
        seed: u64,
    ) {
        let samples = samples(4, seed);
        let mut texts: Vec<_> = samples.iter().map(|pair| pair.map(|grid| grid.to_string())).collect();
        texts[bad][0].replace_range(place..=place, damage);
        let rows = read(write(style, &texts, &["\n"]).as_bytes(), usize::MAX).unwrap();
        let wanted = samples.iter().enumerate().map(|(at, pair)| (at != bad).then_some(&pair[0]));
        prop_assert!(rows.iter().map(|row| row.2.as_ref().ok()).eq(wanted), "{rows:?}");
    }
}

/// Detection reads 200 lines or a long one at once, so only what follows shows a cutter's edges.
#[test]
fn the_pieces_of_the_text_change_nothing() {
    let texts: Vec<_> = samples(240, 1).iter().map(|pair| pair.map(|it| it.to_string())).collect();
    for style in 0..STYLES.len() {
        let text = write(style, &texts, &["\r\n", "\n", "\r\n", "\r"]);
        let whole = read(text.as_bytes(), usize::MAX).unwrap();
        assert_eq!(whole.len(), texts.len(), "style {style}");
        assert!(read(text.as_bytes(), 150).unwrap() == whole, "style {style}");
    }
}

/// These faults show only by looking ahead, where the text may stop at any place.
#[test]
fn the_pieces_of_the_text_change_no_fault_among_grids() {
    let large = "1.A.B...C..2...3\n".repeat(16);
    let record = |([puzzle, _], number): ([Grid; 2], usize)| match number % 5 {
        2 => format!("Grid {number}\r\n"),
        4 => format!("Grid {number}\n{large}"),
        _ => format!("Grid {number}\n{}\n", rows(&puzzle.to_string(), str::to_owned, "\r\n")),
    };
    let text: String = samples(100, 1).into_iter().zip(0..).map(record).collect();
    let whole = read(text.as_bytes(), usize::MAX).unwrap();
    assert!(whole.iter().map(|row| row.2.is_err()).eq((0..100).map(|at| matches!(at % 5, 2 | 4))));
    assert!(read(text.as_bytes(), 30).unwrap() == whole);
}

/// After a plain first line, notes are learned while cutting.
#[test]
fn the_pieces_of_the_text_change_no_title_or_note() {
    let styles: [fn(String) -> String; 3] = [
        |p| format!("Round 7\r\n\n{p}\n"),
        |p| format!("{p}\nClues: 24\r\nLevel: easy\n"),
        |p| format!("{}\n\nClues: 24\r\n", rows(&p, str::to_owned, "\n")),
    ];
    let samples = samples(120, 1);
    for style in styles {
        let text: String = samples.iter().map(|[puzzle, _]| style(puzzle.to_string())).collect();
        let whole = read(text.as_bytes(), usize::MAX).unwrap();
        assert!(whole.iter().map(|row| row.2.as_ref()).eq(samples.iter().map(|it| Ok(&it[0]))));
        assert!(read(text.as_bytes(), 30).unwrap() == whole);
    }
}
