//! Damaged copies of the sample files are read and written back without a panic.
//!
//! `SEEDS=1000 cargo test -p ninefold-formats fuzz` makes a longer search of it.

use std::{fs, panic::catch_unwind, sync::Arc};

use ninefold_core::Random;
use ninefold_formats::{
    Carry, Copies, Form, Input, InputFormat, Reader, Request, Splicer, has_loose_grids,
};

use crate::{
    fixture,
    layouts::{every_text, rounds},
};

const TOKENS: [&str; 30] = [
    "\n",
    "\r",
    "\n\n",
    "\"",
    "'",
    ",",
    ";",
    "\t",
    " ",
    "[",
    "]",
    "{",
    "}",
    ":",
    "=",
    "#",
    "@",
    "+",
    "-1",
    ".0",
    "null",
    "\\",
    "\\u",
    "<game ",
    "<answer>",
    "０",
    "\u{feff}",
    "x@",
    "E+80",
    ",,,,,,,,\n",
];

fn mutate(text: &mut Vec<u8>, others: &[Vec<u8>], random: &mut Random) {
    let at = random.below(text.len() + 1);
    let longest = [1, 4, 30, 400][random.below(4)];
    let span = at..text.len().min(at + 1 + random.below(longest));
    let (other, token) = (&others[random.below(others.len())], TOKENS[random.below(TOKENS.len())]);
    match random.below(7) {
        0 => drop(text.drain(span)),
        1 => drop(text.splice(at..at, text[span].to_vec())),
        2 => drop(text.splice(span, [random.below(256) as u8])),
        3 => drop(text.splice(at..at, token.bytes())),
        4 => {
            drop(text.splice(
                span,
                other.iter().copied().skip(random.below(other.len() + 1)).take(longest),
            ))
        }
        5 => text.truncate(at),
        _ => {
            let old = text.get(at).copied();
            *text = Vec::from_iter(text.split(|&byte| Some(byte) == old)).join(token.as_bytes());
        }
    }
}

fn random_request(random: &mut Random) -> Request {
    let carry = [Carry::Nothing, Carry::Others, Carry::All, Carry::AllInPlace][random.below(4)];
    let mut request = Request { carry, pairs: random.below(4) == 0, ..Request::default() };
    match random.below(12) {
        0 => request.format = Some(InputFormat::ALL[random.below(InputFormat::ALL.len())]),
        1 => request.format = Some(InputFormat::Text),
        2 | 3 => request.shape = "jigsaw".parse().unwrap(),
        4 => request.shape.side = Some([4, 6, 16, 64][random.below(4)]),
        5 => request.column = Some(["1", "2", "puzzle"][random.below(3)].into()),
        6 => request.symbols = Some("012345678".into()),
        _ => {}
    }
    request
}

/// Does with the records what the commands do, and counts the puzzles.
fn exercise(text: &[u8], request: &Request) -> usize {
    let Ok(reader) =
        Reader::open(&Input::from_bytes("test", text.into()), request, &Arc::default())
    else {
        return 0;
    };
    let (plan, mut puzzles) = (reader.plan().clone(), 0);
    let (mut splicer, mut written) = (Splicer::new(Some(&plan)), Form::Layout.header(&plan));
    for mut records in reader.map_while(|chunk| chunk.ok()?.parse().ok()) {
        plan.columns.answers(None).iter().for_each(|place| records.read_answers(place));
        for (at, record) in records.iter().enumerate() {
            puzzles += usize::from(record.puzzle().is_ok());
            written.extend(record.id());
            (0..plan.columns.carried().count()).for_each(|at| written.extend(&*record.field(at)));
            if request.carry == Carry::All && plan.has_more_than_puzzles() && !plan.is_assembled {
                let _ = Copies::default().transform(
                    record,
                    Form::Layout,
                    &mut Random::new(1, 0),
                    &mut written,
                );
                plan.columns
                    .stray_solutions()
                    .into_iter()
                    .for_each(|at| drop(record.full_grid_in(at)));
            }
            if !plan.is_paired {
                splicer.between(records.text_before(at));
                if at % 2 == 0 { splicer.drop_record() } else { splicer.keep(record.text()) }
            }
        }
        has_loose_grids(&records);
    }
    puzzles
}

#[test]
fn damaged_text_gives_records_or_an_error() {
    let files = ["ordinary", "faulty", "misread"]
        .into_iter()
        .flat_map(|it| fs::read_dir(fixture(it)).unwrap());
    let mut texts = Vec::from_iter(
        files.map(|entry| fs::read(entry.unwrap().path()).unwrap()).chain(every_text()),
    );
    texts
        .retain(|text| text.len() < 6000 && !text.starts_with(b"PK") && !text.starts_with(b"PAR1"));
    let (mut puzzles, mut failures) = (0, Vec::new());
    for seed in 0..rounds() * 300 {
        let random = &mut Random::new(seed, 0);
        let (mut text, request) =
            (texts[random.below(texts.len())].clone(), random_request(random));
        (0..=random.below(4)).for_each(|_| mutate(&mut text, &texts, random));
        match catch_unwind(|| exercise(&text, &request)) {
            Ok(count) => puzzles += count,
            Err(_) => failures.push(seed),
        }
    }
    assert!(
        failures.is_empty() && puzzles > 100,
        "{puzzles} puzzles, and panics at seeds {failures:?}"
    );
}
