//! Each technique on a board that holds its pattern and nothing else, and on a near miss.

use ninefold_core::{
    AnyGrid, Puzzle, Shape, SolverSpec, Step, StepKind, Task,
    Technique::{self, *},
};

/// The candidates of each cell of a 9×9.
type Board = [u64; 81];

const ROW: usize = 0;
const COLUMN: usize = 1;
const BOX: usize = 2;

/// Cells written as row and column, such as `11 19`.
fn cells(text: &str) -> Vec<usize> {
    let numbers = text.split(' ').map(|name| name.parse::<usize>().unwrap() - 11);
    numbers.map(|number| number / 10 * 9 + number % 10).collect()
}

fn digits(text: &str) -> u64 {
    text.bytes().map(|digit| 1 << (digit - b'1')).sum()
}

fn house(kind: usize, cell: usize) -> impl Iterator<Item = usize> {
    let number = move |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3][kind];
    (0..81).filter(move |&other| number(other) == number(cell))
}

/// The empty grid, with these cells cut down to these candidates.
fn with_candidates(marks: &[(&str, &str)]) -> Board {
    let mut board = [0x1ff; 81];
    for (names, kept) in marks {
        cells(names).into_iter().for_each(|cell| board[cell] = digits(kept));
    }
    board
}

fn confine(board: &mut Board, set: &str, kind: usize, places: &[usize]) {
    let others = places.iter().flat_map(|&cell| house(kind, cell));
    others.filter(|cell| !places.contains(cell)).for_each(|cell| board[cell] &= !digits(set));
}

/// The empty grid, where each house of this kind that has some of `places` has no other place for
/// these digits.
fn confined(set: &str, kind: usize, places: &str) -> Board {
    let mut board = with_candidates(&[]);
    confine(&mut board, set, kind, &cells(places));
    board
}

/// The first step of `logic` with this technique alone, if it uses the technique.
fn only(technique: Technique, board: &Board) -> Option<Step> {
    let puzzle = Puzzle::from_candidates(&Shape::new(9).unwrap(), board.into()).unwrap();
    let logic = format!("logic:{technique}").parse::<SolverSpec>().unwrap().explainer().unwrap();
    let first =
        logic.explain(&AnyGrid::Shaped(puzzle), &Task::default(), |it| Err(Box::new(it.clone())));
    first.err().map(|step| *step).filter(|step| step.kind == StepKind::Deduction(technique))
}

fn after(step: &Step) -> Board {
    let mut board: Board = step.candidates.clone().try_into().unwrap();
    step.eliminations.iter().for_each(|&(cell, digit)| board[cell] ^= 1 << (digit - 1));
    board
}

#[track_caller]
fn assert_removes(technique: Technique, mut board: Board, set: &str, victims: &str) -> String {
    let step = only(technique, &board).expect("the technique must fire");
    cells(victims).into_iter().for_each(|cell| board[cell] &= !digits(set));
    assert_eq!(after(&step), board);
    assert_eq!(only(technique, &board), None, "nothing is left to remove");
    step.text
}

#[test]
fn naked_single() {
    // The clue in r4c1 leaves r4c7 one candidate.
    let step = only(NakedSingle, &with_candidates(&[("41", "7"), ("47", "67")]));
    assert_eq!(step.unwrap().placement, Some((33, 6)));
    assert_eq!(only(NakedSingle, &with_candidates(&[("47", "67")])), None);
}

#[test]
fn hidden_single() {
    for (kind, house) in [(BOX, "box 6"), (ROW, "row 4"), (COLUMN, "column 7")] {
        let step = only(HiddenSingle, &confined("6", kind, "47")).unwrap();
        assert_eq!(step.text, format!("r4c7 = 6: the only place for 6 in {house}"));
    }
    assert_eq!(only(HiddenSingle, &confined("6", BOX, "47 58")), None);
}

#[test]
fn locked_candidates() {
    let check = |kind, places, victims| {
        assert_removes(LockedCandidates, confined("5", kind, places), "5", victims)
    };
    check(BOX, "11 13", "14 15 16 17 18 19");
    check(BOX, "11 21 31", "41 51 61 71 81 91");
    check(COLUMN, "11 31", "12 13 22 23 32 33");
    assert_eq!(
        check(ROW, "11 13", "21 22 23 31 32 33"),
        "remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3: the 5 of row 1 must be in r1c1 or \
         r1c3, so it is also the 5 of box 1"
    );
    assert_eq!(only(LockedCandidates, &confined("5", BOX, "11 13 22")), None);
    assert_eq!(only(LockedCandidates, &confined("5", ROW, "11 14")), None);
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
    assert_removes(HiddenPair, confined("37", ROW, "11 19"), "1245689", "11 19");
    assert_eq!(only(HiddenPair, &confined("37", ROW, "11 15 19")), None);
}

#[test]
fn hidden_triple() {
    let places = "11 41 71";
    assert_removes(HiddenTriple, confined("123", COLUMN, places), "456789", places);
    assert_eq!(only(HiddenTriple, &confined("12", COLUMN, places)), None);
}

#[test]
fn hidden_quad() {
    let places = "11 12 22 33";
    assert_removes(HiddenQuad, confined("1234", BOX, places), "56789", places);
    assert_eq!(only(HiddenQuad, &confined("1234", BOX, "11 12 22 33 31")), None);
}

#[test]
fn x_wing() {
    let corners = "23 27 63 67";
    let in_columns = "13 33 43 53 73 83 93 17 37 47 57 77 87 97";
    let in_rows = "21 22 24 25 26 28 29 61 62 64 65 66 68 69";
    assert_removes(XWing, confined("5", ROW, corners), "5", in_columns);
    let sentence = assert_removes(XWing, confined("5", COLUMN, corners), "5", in_rows);
    assert!(sentence.contains("5s of columns 3 and 7 must be in rows 2 and 6"), "{sentence}");
    assert_eq!(only(XWing, &confined("5", ROW, "23 27 63 67 68")), None);
}

#[test]
fn swordfish() {
    let victims = "21 31 51 61 81 91 24 34 54 64 84 94 27 37 57 67 87 97";
    assert_removes(Swordfish, confined("5", ROW, "11 14 44 47 71 77"), "5", victims);
    assert_eq!(only(Swordfish, &confined("5", ROW, "11 14 44 47 71 78")), None);
}

#[test]
fn jellyfish() {
    let victims = "21 23 25 27 41 43 45 47 61 63 65 67 81 83 85 87 91 93 95 97";
    let with = |last| confined("5", ROW, &format!("11 13 33 35 55 57 71 {last}"));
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
        confine(&mut board, "5", if pair[0] / 9 == pair[1] / 9 { ROW } else { COLUMN }, &pair);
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
    let step = only(SimpleColouring, &board).unwrap();
    assert!(step.eliminations.into_iter().eq(cells("11 22 55").into_iter().map(|it| (it, 5))));
    let sentence = step.text;
    assert!(sentence.contains("in each of row 1, row 5, column 2 and column 5,"), "{sentence}");
    assert!(sentence.ends_with("r1c1 and r2c2 share box 1"), "{sentence}");
}
