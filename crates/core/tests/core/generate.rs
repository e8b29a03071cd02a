//! Each kind of puzzle keeps its promise, and a seed keeps its meaning.

use std::{collections::HashSet, sync::atomic::AtomicBool};

use ninefold_core::{
    Difficulty, GenerateError, Generator, Grade, Grid, PuzzleKind, Solver, SolverSpec, Symmetry,
    Task,
};

use crate::oracle;

/// Every kind but `Hard`, which takes a second a puzzle.
const QUICK_KINDS: [PuzzleKind; 4] =
    [PuzzleKind::Easy, PuzzleKind::Minimal, PuzzleKind::Multiple, PuzzleKind::Unsolvable];

fn made(kind: PuzzleKind, symmetry: Symmetry, count: u64) -> Vec<Grid> {
    let puzzles = Generator::new(1).with_kind(kind).with_symmetry(symmetry).puzzles(0..count);
    assert_eq!(puzzles.as_ref().map(Vec::len), Ok(count as usize));
    puzzles.unwrap()
}

fn solver(name: &str) -> Box<dyn Solver> {
    name.parse::<SolverSpec>().unwrap().build()
}

/// The cells that a symmetry ties to `cell`, found by applying its moves until none is new.
fn orbit(symmetry: Symmetry, cell: usize) -> Vec<usize> {
    let moves = |r: usize, c: usize| match symmetry {
        Symmetry::None => vec![],
        Symmetry::Rotate180 => vec![(8 - r, 8 - c)],
        Symmetry::Rotate90 => vec![(8 - c, r)],
        Symmetry::Mirror => vec![(r, 8 - c)],
        Symmetry::Flip => vec![(8 - r, c)],
        Symmetry::Diagonal => vec![(c, r)],
        Symmetry::Antidiagonal => vec![(8 - c, 8 - r)],
        Symmetry::Full => vec![(c, r), (r, 8 - c)],
        other => panic!("no test for {other}"),
    };
    let mut cells = vec![cell];
    for next in 0..8 {
        let Some(&from) = cells.get(next) else { break };
        for (r, c) in moves(from / 9, from % 9) {
            if !cells.contains(&(9 * r + c)) {
                cells.push(9 * r + c);
            }
        }
    }
    cells
}

fn assert_symmetric(puzzle: &Grid, symmetry: Symmetry) {
    for (cell, _) in puzzle.clues() {
        let is_whole = orbit(symmetry, cell).iter().all(|&i| puzzle.digits()[i] != 0);
        assert!(is_whole, "{puzzle} breaks {symmetry} at {cell}");
    }
}

fn assert_minimal(puzzle: &Grid, symmetry: Symmetry) {
    let (mut dlx, task) = (solver("dlx"), Task::default());
    assert_eq!(dlx.solve(puzzle, &task).solutions(), 1, "{puzzle}");
    for (cell, _) in puzzle.clues() {
        let mut digits = *puzzle.digits();
        orbit(symmetry, cell).into_iter().for_each(|i| digits[i] = 0);
        let fewer = Grid::from_digits(digits).unwrap();
        assert_eq!(dlx.solve(&fewer, &task).solutions(), 2, "{puzzle} can spare {cell}");
    }
}

/// A hash (FNV-1a) that stands for many puzzles in a pinned value.
fn fingerprint(puzzles: impl IntoIterator<Item = Grid>) -> u64 {
    let digits = puzzles.into_iter().flat_map(|puzzle| *puzzle.digits());
    digits.fold(0xcbf2_9ce4_8422_2325, |hash, digit| {
        (hash ^ u64::from(digit)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn each_kind_has_its_symmetry_and_its_number_of_solutions() {
    for (kind, solutions) in QUICK_KINDS.into_iter().zip([1, 1, 2, 0]) {
        for &symmetry in Symmetry::ALL {
            for puzzle in made(kind, symmetry, 2) {
                assert_symmetric(&puzzle, symmetry);
                assert_eq!(puzzle.clash(), None);
                assert_eq!(oracle::solutions(&puzzle, 2).len(), solutions, "{kind} {puzzle}");
            }
        }
    }
}

#[test]
fn minimal_puzzles_have_no_clue_to_spare() {
    for &symmetry in Symmetry::ALL {
        for puzzle in made(PuzzleKind::Minimal, symmetry, 60) {
            assert_minimal(&puzzle, symmetry);
        }
    }
}

#[test]
fn easy_puzzles_have_35_clues_or_more_and_fall_to_singles() {
    for &symmetry in Symmetry::ALL {
        for puzzle in made(PuzzleKind::Easy, symmetry, 200) {
            assert!(puzzle.clue_count() >= 35, "{puzzle}");
            assert_eq!(Grade::of(&puzzle).difficulty(), Difficulty::Easy, "{puzzle}");
        }
    }
}

#[test]
fn it_takes_a_guess_to_refute_an_unsolvable_puzzle() {
    let puzzles = made(PuzzleKind::Unsolvable, Symmetry::None, 20);
    for outcome in solver("logic").solve_all(&puzzles, &Task::default()) {
        assert!(outcome.solutions() == 0 && outcome.guesses() > 0);
    }
}

#[test]
fn a_hard_puzzle_is_symmetric_minimal_and_pinned() {
    let puzzle = made(PuzzleKind::Hard, Symmetry::Rotate180, 1)[0];
    assert_symmetric(&puzzle, Symmetry::Rotate180);
    assert_minimal(&puzzle, Symmetry::Rotate180);
    assert_eq!(Grade::of(&puzzle).difficulty(), Difficulty::Extreme);
    assert_eq!(
        puzzle.to_string(),
        "7...6.4...4...7..3..51.......4..9.7..2.....8..7.2..9.......58..1..8...2...3.9...5"
    );
}

#[test]
fn every_class_can_be_asked_for() {
    let mut all = Vec::new();
    for &class in Difficulty::ALL {
        for puzzle in Generator::new(2).with_difficulty(class).puzzles(0..10).unwrap() {
            assert_eq!(Grade::of(&puzzle).difficulty(), class);
            assert_minimal(&puzzle, Symmetry::None);
            all.push(puzzle);
        }
    }
    assert_eq!(fingerprint(all), 16511493760960766045, "a seed has changed its meaning");
}

#[test]
fn a_seed_means_the_same_in_every_release() {
    let pins = QUICK_KINDS.map(|kind| {
        fingerprint(Symmetry::ALL.iter().flat_map(|&symmetry| made(kind, symmetry, 10)))
    });
    assert_eq!(
        pins,
        [551384902536911922, 3459537527108020693, 10339666284316169137, 13557032094825138409]
    );
}

#[test]
fn a_puzzle_does_not_depend_on_its_batch() {
    let medium = Generator::new(3).with_difficulty(Difficulty::Medium);
    let spoilt = Generator::new(3).with_kind(PuzzleKind::Unsolvable);
    for (generator, count) in [(Generator::new(3), 1100), (medium, 530), (spoilt, 12)] {
        let together = generator.puzzles(0..count).unwrap();
        for number in (0..count).rev().step_by(count as usize / 12) {
            let alone = generator.puzzles(number..number + 1).unwrap();
            assert_eq!(alone, [together[number as usize]]);
        }
    }
}

#[test]
fn no_puzzle_comes_twice_even_in_disguise() {
    let puzzles = [1, 2].map(|seed| Generator::new(seed).puzzles(0..500).unwrap()).concat();
    assert_eq!(puzzles.iter().map(Grid::canonical).collect::<HashSet<_>>().len(), 1000);
}

#[test]
fn every_kind_obeys_the_cancel_flag() {
    let flag = AtomicBool::new(true);
    for &kind in PuzzleKind::ALL {
        let generator = Generator::new(1).with_kind(kind).with_cancel(&flag);
        let generator =
            if kind == PuzzleKind::Unique { generator.with_clues(30) } else { generator };
        assert_eq!(generator.puzzles(0..u64::MAX), Err(GenerateError::Cancelled));
    }
}

#[test]
fn a_rare_request_stops_at_the_same_puzzle_in_any_batch() {
    let patient = Generator::new(1).with_difficulty(Difficulty::Expert);
    let impatient = patient.with_max_attempts(50);
    let one_by_one = (0..40).map_while(|number| impatient.puzzles(number..number + 1).ok());
    let expected: Vec<_> = one_by_one.flatten().collect();
    assert!((1..40).contains(&expected.len()), "{}", expected.len());
    assert_eq!(patient.puzzles(0..expected.len() as u64).as_ref(), Ok(&expected));

    let mut made = Vec::new();
    let error = impatient.append(0..40, &mut made).unwrap_err();
    assert_eq!(error.to_string(), "no such puzzle turned up in 50 attempts");
    assert_eq!(made, expected);
}
