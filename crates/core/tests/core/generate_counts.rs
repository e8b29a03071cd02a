//! Puzzles with a number of clues or a class, in any shape, and the ratings that tell those.

use ninefold_core::{
    AnyGrid,
    Difficulty::{self, *},
    GenerateError, Generator, Grade, Halt, Puzzle, PuzzleKind, Random, Rating, ShapeSpec,
    SolverSpec, Symmetry, Task, Technique, Techniques, Transform,
};

fn generator(side: usize, rules: &str) -> Generator<'static> {
    let mut shape: ShapeSpec = rules.parse().unwrap();
    shape.side = Some(side);
    Generator::new(1).with_shape(shape).with_kind(PuzzleKind::Unique)
}

fn solved(solver: &str, puzzle: &Puzzle, task: &Task<'_>) -> ninefold_core::Outcome<Puzzle> {
    solver.parse::<SolverSpec>().unwrap().build_for_shapes().unwrap().solve(puzzle, task)
}

fn solutions(puzzle: &Puzzle) -> u64 {
    solved("dlx", puzzle, &Task::default()).solutions()
}

fn grade(puzzle: &Puzzle) -> Grade {
    Grade::of_any(&AnyGrid::Shaped(puzzle.clone()), &Task::default()).unwrap()
}

fn is_minimal(puzzle: &Puzzle, task: &Task<'_>) -> Result<bool, Halt> {
    let solution = solved("dlx", puzzle, &Task::default()).solution().cloned().unwrap();
    let puzzle = AnyGrid::Shaped(puzzle.clone());
    puzzle.is_minimal(&puzzle.with_digits(&solution).unwrap(), task)
}

fn clues(puzzle: &Puzzle) -> usize {
    puzzle.digits().filter(|&digit| digit != 0).count()
}

/// Each puzzle that has one cell's candidates widened by one of the sets that `wider` lists.
fn looser(puzzle: &Puzzle, wider: impl Fn(u64) -> Vec<u64>) -> Vec<Puzzle> {
    let (all, mut puzzles) = (puzzle.candidates().to_vec(), Vec::new());
    for cell in 0..all.len() {
        for set in wider(all[cell]).into_iter().filter(|&set| set != all[cell]) {
            let mut candidates = all.clone();
            candidates[cell] = set;
            puzzles.push(Puzzle::from_candidates(puzzle.shape(), candidates).unwrap());
        }
    }
    puzzles
}

#[test]
fn the_count_the_class_and_the_symmetry_hold_together() {
    use Symmetry::{Full, Mirror, Rotate90, Rotate180};
    let requests: [(usize, &str, usize, Option<Difficulty>, Symmetry); _] = [
        (9, "", 26, None, Symmetry::None),
        (9, "", 20, None, Symmetry::None),
        (9, "", 81, None, Mirror),
        (9, "", 45, Some(Extreme), Rotate180),
        (9, "", 28, Some(Expert), Rotate90),
        (9, "", 33, Some(Easy), Full),
        (4, "", 4, None, Symmetry::None),
        (6, "", 14, Some(Hard), Symmetry::None),
        (7, "jigsaw", 48, None, Rotate180),
        (9, "x", 31, Some(Medium), Mirror),
        (16, "", 97, None, Symmetry::None),
        (25, "", 351, Some(Medium), Rotate180),
    ];
    let mut pin = 0_u64;
    for (side, rules, count, class, symmetry) in requests {
        let plain = generator(side, rules).with_clues(count).with_symmetry(symmetry);
        let generator = class.map_or(plain, |class| plain.with_difficulty(class));
        for puzzle in (0..if side > 9 { 1 } else { 3 }).map(|it| generator.puzzle(it).unwrap()) {
            assert_eq!((clues(&puzzle), solutions(&puzzle)), (count, 1), "{puzzle}");
            assert!(class.is_none_or(|class| grade(&puzzle).difficulty() == class), "{puzzle}");
            let pattern = Vec::from_iter(puzzle.digits().map(|digit| digit != 0));
            let reads_backwards = |cells: &[bool]| cells.iter().eq(cells.iter().rev());
            assert!(match symmetry {
                Symmetry::None => true,
                Mirror => pattern.chunks(side).all(reads_backwards),
                _ => reads_backwards(&pattern),
            });
            pin = puzzle.digits().fold(pin, |pin, it| pin.wrapping_mul(67).wrapping_add(it.into()));
        }
    }
    assert_eq!(pin, 804244016320027883, "a seed has changed its meaning");
}

#[test]
fn a_count_within_reach_is_not_refused_for_an_unlucky_start() {
    let generator = generator(12, "").with_clues(100).with_difficulty(Hard);
    for number in 0..8 {
        assert_eq!(generator.with_first(number).puzzle(number).map(|it| clues(&it)), Ok(100));
    }
}

#[test]
fn other_kinds_take_a_count_too() {
    for (side, count) in [(9, 27), (6, 11)] {
        let made = |kind| generator(side, "").with_kind(kind).with_clues(count).puzzle(0).unwrap();
        let [minimal, easy, singles] =
            [PuzzleKind::Minimal, PuzzleKind::Easy, PuzzleKind::Singles].map(made);
        assert_eq!([&minimal, &easy, &singles].map(clues), [count; 3]);
        assert_eq!(is_minimal(&minimal, &Task::default()), Ok(true));
        assert_eq!([&easy, &singles].map(|it| grade(it).difficulty()), [Easy; 2]);
    }
}

#[test]
fn a_puzzle_with_a_count_does_not_depend_on_its_batch() {
    let generator = generator(9, "").with_clues(21);
    let alone = (0..6).map(|it| generator.with_first(it).puzzles(it..it + 1).unwrap()[0]);
    assert_eq!(generator.puzzles(0..6).unwrap(), Vec::from_iter(alone));
}

#[test]
fn a_count_that_is_out_of_reach_is_refused() {
    let classic = generator(9, "");
    for (generator, words) in [
        (classic.with_clues(16), "fewer than 17"),
        (classic.with_clues(17), "too rare"),
        (classic.with_clues(82), "more clues than cells"),
        (classic.with_clues(26).with_symmetry(Symmetry::Rotate90), "try 25 or 28"),
        (generator(6, "").with_clues(11).with_symmetry(Symmetry::Mirror), "try 10 or 12"),
        (classic.with_clues(26).with_kind(PuzzleKind::Hard), "take no number"),
        (generator(4, "").with_difficulty(Medium), "is easy"),
        (classic, "needs a number of clues"),
    ] {
        assert!(generator.check().unwrap_err().to_string().contains(words), "{words}");
    }
    for generator in
        [classic.with_clues(18).with_max_attempts(1000), generator(12, "").with_clues(20)]
    {
        assert!(matches!(generator.puzzle(0), Err(GenerateError::OutOfReach(19..))));
    }
}

#[test]
fn every_class_comes_in_other_shapes_and_is_what_logic_needs() {
    let (random, no_guess) = (&mut Random::new(1, 0), Task::default().with_max_guesses(0));
    for (side, rules) in [(6, ""), (8, "jigsaw"), (9, "windoku"), (12, "")] {
        for &class in Difficulty::ALL {
            let puzzle = generator(side, rules).with_difficulty(class).puzzle(0).unwrap();
            assert_eq!((grade(&puzzle).difficulty(), solutions(&puzzle)), (class, 1), "{puzzle}");
            let copy = Transform::for_shape(puzzle.shape(), random).apply(&puzzle);
            assert_eq!(grade(&copy), grade(&puzzle), "{puzzle}");
            let mut on = "naked-single".parse::<Techniques>().unwrap();
            let enough = Technique::ALL.iter().copied().find(|&technique| {
                on = on.with(technique);
                solved(&format!("logic:{on}"), &puzzle, &no_guess).halt().is_none()
            });
            assert_eq!(grade(&puzzle).hardest_technique(), enough, "{puzzle}");
        }
    }
}

#[test]
fn the_effort_of_other_shapes_is_pinned_and_bounded() {
    let effort = |puzzle, task| Rating::of_any(&AnyGrid::Shaped(puzzle), task).map(Rating::effort);
    let (ample, tight) = (&Task::default(), &Task::default().with_max_guesses(3));
    let made = |class| generator(9, "x").with_difficulty(class).puzzle(0).unwrap();
    assert_eq!([Easy, Extreme].map(|it| effort(made(it), ample)), [Ok(0.0), Ok(58.875)]);
    assert_eq!(effort(made(Extreme), tight), Err(Halt::Guesses));
    let large = generator(16, "").with_kind(PuzzleKind::Minimal).puzzle(0).unwrap();
    assert_eq!(effort(large, ample), Ok(f64::INFINITY));
}

#[test]
fn a_puzzle_is_minimal_if_every_clue_is_needed() {
    for (side, rules, count) in [(9, "", 25), (6, "", 11), (9, "x", 20), (7, "jigsaw", 12)] {
        let (generator, mut seen) = (generator(side, rules).with_clues(count), [false; 2]);
        for puzzle in (0..40).map(|number| generator.puzzle(number).unwrap()) {
            let fewer = looser(&puzzle, |_| vec![(1 << side) - 1]);
            let expected = fewer.iter().all(|it| solutions(it) > 1);
            assert_eq!(is_minimal(&puzzle, &Task::default()), Ok(expected), "{puzzle}");
            seen[usize::from(expected)] = true;
        }
        assert_eq!(seen, [true; 2], "{side} {rules}");
    }
}

#[test]
fn pencil_marks_are_minimal_if_no_candidate_can_go_back() {
    let mut puzzle = generator(4, "").with_clues(6).puzzle(0).unwrap();
    let one_more = |set: u64| Vec::from_iter((0..4).map(|bit| set | 1 << bit));
    while let Some(next) = looser(&puzzle, one_more).into_iter().find(|it| solutions(it) == 1) {
        assert!(!puzzle.has_pencil_marks() || is_minimal(&puzzle, &Task::default()) == Ok(false));
        puzzle = next;
    }
    assert!(puzzle.has_pencil_marks());
    assert_eq!(is_minimal(&puzzle, &Task::default()), Ok(true));
    assert_eq!(is_minimal(&puzzle, &Task::default().until(&|| true)), Err(Halt::Cancelled));
}
