//! Each technique on a board that holds its pattern and nothing else, and on a near miss.

use super::*;
use crate::{
    Cell, Grid, cells::Cells, digits::Digits, solvers::logic::wording::Sentence, unit::Kind,
};

/// Cells written as row and column, such as `11 19`.
fn cells(text: &str) -> Cells {
    let named = |cell: Cell| format!("{}{}", cell.row() + 1, cell.column() + 1);
    Cell::all().filter(|&cell| text.split(' ').any(|name| name == named(cell))).collect()
}

fn digits(text: &str) -> Digits {
    text.bytes().fold(Digits::default(), |set, digit| set | Digits::only(digit - b'0'))
}

/// The empty grid, with these cells cut down to these candidates.
fn with_candidates(marks: &[(&str, &str)]) -> Board {
    let mut board = Board::new(&Grid::EMPTY).unwrap();
    marks.iter().for_each(|(cell, kept)| board.remove(!digits(kept), cells(cell)));
    board
}

/// The empty grid, where each unit of this kind that has some of `places` has no other place for
/// these digits.
fn confined(set: &str, kind: Kind, places: &str) -> Board {
    let mut board = with_candidates(&[]);
    for cell in cells(places).iter() {
        board.remove(digits(set), Cells::of(kind.around(cell)) - cells(places));
    }
    board
}

fn only(technique: Technique, board: &Board) -> Option<Move> {
    let on = Techniques::NONE.with(technique);
    single(on, board).or_else(|| elimination(on, board))
}

#[track_caller]
fn assert_removes(technique: Technique, board: Board, set: &str, victims: &str) -> String {
    let found = only(technique, &board).expect("the technique must fire");
    let mut expected = board;
    expected.remove(digits(set), cells(victims));
    assert_eq!((found.technique(), found.applied_to(board)), (Some(technique), expected));
    assert_eq!(only(technique, &expected), None, "nothing is left to remove");
    Sentence { what: &found, board: &board, guessed_in: 0 }.to_string()
}

#[test]
fn naked_single() {
    let found = only(NakedSingle, &with_candidates(&[("47", "6")]));
    assert_eq!(found, Some(Move::NakedSingle(Cell::at(33), 6)));
    assert_eq!(only(NakedSingle, &with_candidates(&[("47", "67")])), None);
}

#[test]
fn hidden_single() {
    for kind in Kind::ALL {
        let expected = Move::HiddenSingle(Cell::at(33), 6, kind.around(Cell::at(33)));
        assert_eq!(only(HiddenSingle, &confined("6", kind, "47")), Some(expected));
    }
    assert_eq!(only(HiddenSingle, &confined("6", Kind::Box, "47 58")), None);
}

#[test]
fn locked_candidates() {
    let check = |kind, places, victims| {
        assert_removes(LockedCandidates, confined("5", kind, places), "5", victims)
    };
    check(Kind::Box, "11 13", "14 15 16 17 18 19");
    check(Kind::Box, "11 21 31", "41 51 61 71 81 91");
    check(Kind::Column, "11 31", "12 13 22 23 32 33");
    assert_eq!(
        check(Kind::Row, "11 13", "21 22 23 31 32 33"),
        "remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3: the 5 of row 1 must be in r1c1 or \
         r1c3, so it is also the 5 of box 1"
    );
    assert_eq!(only(LockedCandidates, &confined("5", Kind::Box, "11 13 22")), None);
    assert_eq!(only(LockedCandidates, &confined("5", Kind::Row, "11 14")), None);
}

#[test]
fn naked_pair() {
    let pair = with_candidates(&[("11 19", "37")]);
    assert_removes(NakedPair, pair, "37", "12 13 14 15 16 17 18");
    assert_eq!(only(NakedPair, &with_candidates(&[("11", "37"), ("19", "38")])), None);
    assert_eq!(only(NakedPair, &with_candidates(&[("11 29", "37")])), None);
}

#[test]
fn naked_triple() {
    let with = |last| with_candidates(&[("11", "12"), ("41", "23"), ("71", last)]);
    assert_removes(NakedTriple, with("13"), "123", "21 31 51 61 81 91");
    assert_eq!(only(NakedTriple, &with("14")), None);
    assert_eq!(only(NakedPair, &with("13")), None);
}

#[test]
fn naked_quad() {
    let with = |last| with_candidates(&[("11", "12"), ("22", "23"), ("33", "134"), ("12", last)]);
    assert_removes(NakedQuad, with("14"), "1234", "13 21 23 31 32");
    assert_eq!(only(NakedQuad, &with("145")), None);
}

#[test]
fn hidden_pair() {
    assert_removes(HiddenPair, confined("37", Kind::Row, "11 19"), "1245689", "11 19");
    assert_eq!(only(HiddenPair, &confined("37", Kind::Row, "11 15 19")), None);
}

#[test]
fn hidden_triple() {
    let places = "11 41 71";
    assert_removes(HiddenTriple, confined("123", Kind::Column, places), "456789", places);
    assert_eq!(only(HiddenTriple, &confined("12", Kind::Column, places)), None);
}

#[test]
fn hidden_quad() {
    let places = "11 12 22 33";
    assert_removes(HiddenQuad, confined("1234", Kind::Box, places), "56789", places);
    assert_eq!(only(HiddenQuad, &confined("1234", Kind::Box, "11 12 22 33 31")), None);
}

#[test]
fn x_wing() {
    let corners = "23 27 63 67";
    let in_columns = "13 33 43 53 73 83 93 17 37 47 57 77 87 97";
    let in_rows = "21 22 24 25 26 28 29 61 62 64 65 66 68 69";
    assert_removes(XWing, confined("5", Kind::Row, corners), "5", in_columns);
    let sentence = assert_removes(XWing, confined("5", Kind::Column, corners), "5", in_rows);
    assert!(sentence.contains("5s of columns 3 and 7 must be in rows 2 and 6"), "{sentence}");
    assert_eq!(only(XWing, &confined("5", Kind::Row, "23 27 63 67 68")), None);
}

#[test]
fn swordfish() {
    let victims = "21 31 51 61 81 91 24 34 54 64 84 94 27 37 57 67 87 97";
    assert_removes(Swordfish, confined("5", Kind::Row, "11 14 44 47 71 77"), "5", victims);
    assert_eq!(only(Swordfish, &confined("5", Kind::Row, "11 14 44 47 71 78")), None);
}

#[test]
fn jellyfish() {
    let victims = "21 23 25 27 41 43 45 47 61 63 65 67 81 83 85 87 91 93 95 97";
    let with = |last| confined("5", Kind::Row, &format!("11 13 33 35 55 57 71 {last}"));
    assert_removes(Jellyfish, with("77"), "5", victims);
    assert_eq!(only(Jellyfish, &with("77 79")), None);
}

#[test]
fn xy_wing() {
    let with = |cell, last| with_candidates(&[("11", "12"), ("15", "13"), (cell, last)]);
    assert_eq!(
        assert_removes(XyWing, with("51", "23"), "3", "55"),
        "remove 3 from r5c5: r1c1 is 1, which makes r1c5 = 3, or 2, which makes r5c1 = 3, so no \
         cell that sees both r1c5 and r5c1 can be 3"
    );
    assert_removes(XyWing, with("22", "23"), "3", "12 13 24 25 26");
    assert_eq!(only(XyWing, &with("51", "13")), None);
    assert_eq!(only(XyWing, &with("51", "234")), None);
    assert_eq!(only(XyWing, &with("52", "23")), None);
}

#[test]
fn xyz_wing() {
    let with = |cell, last| with_candidates(&[("11", "123"), ("15", "13"), (cell, last)]);
    assert_removes(XyzWing, with("22", "23"), "3", "12 13");
    assert_eq!(only(XyzWing, &with("51", "23")), None, "r5c5 does not see the pivot");
    assert_eq!(only(XyzWing, &with("22", "24")), None);
}

/// The empty grid, where each of these pairs is all that its line has left for the digit 5.
fn chain(links: &[&str]) -> Board {
    let mut board = with_candidates(&[]);
    for pair in links.iter().map(|link| cells(link)) {
        let lines = Kind::Row.units().chain(Kind::Column.units());
        let line = lines.map(Cells::of).find(|&line| (pair - line).is_empty()).unwrap();
        board.remove(Digits::only(5), line - pair);
    }
    board
}

#[test]
fn a_cell_that_sees_both_colours_loses_the_digit() {
    assert_removes(SimpleColouring, chain(&["11 15", "15 55", "55 52"]), "5", "22 32 41 61");
    assert_eq!(only(SimpleColouring, &chain(&["11 15", "15 55"])), None);
    assert_eq!(only(SimpleColouring, &chain(&["11 15", "55 52"])), None);
}

#[test]
fn a_colour_that_sees_itself_loses_the_digit() {
    let board = chain(&["11 15", "15 55", "55 52", "52 22"]);
    let found = only(SimpleColouring, &board).unwrap();
    assert_eq!(board.places(5) - found.applied_to(board).places(5), cells("11 55 22"));
    let sentence = Sentence { what: &found, board: &board, guessed_in: 0 }.to_string();
    assert!(sentence.contains("in each of row 1, row 5, column 2 and column 5,"), "{sentence}");
    assert!(sentence.ends_with("r1c1 and r2c2 share box 1"), "{sentence}");
}
