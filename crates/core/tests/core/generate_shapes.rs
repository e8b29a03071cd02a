//! Each kind of puzzle keeps its promise in other shapes, and a seed keeps its meaning.

use ninefold_core::{Generator, Outcome, Puzzle, PuzzleKind, SolverSpec, Symmetry, Task};

const SHAPES: [(usize, &str); 6] =
    [(4, "x"), (6, "3x2"), (7, "jigsaw"), (8, "jigsaw+x"), (9, "windoku"), (9, "jigsaw")];

fn generator(side: usize, rules: &str) -> Generator<'static> {
    let mut shape: ninefold_core::ShapeSpec = rules.parse().unwrap();
    shape.side = Some(side);
    Generator::new(1).with_shape(shape)
}

fn made(kind: PuzzleKind) -> impl Iterator<Item = Puzzle> {
    let generators = SHAPES.map(|(side, rules)| generator(side, rules).with_kind(kind));
    generators.into_iter().flat_map(|it| [0, 1].map(|number| it.puzzle(number).unwrap()))
}

fn solved(solver: &str, puzzle: &Puzzle) -> Outcome<Puzzle> {
    let mut solver = solver.parse::<SolverSpec>().unwrap().build_for_shapes().unwrap();
    solver.solve(puzzle, &Task::default())
}

fn less_one_clue(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let digits = Vec::from_iter(puzzle.digits());
    (0..digits.len()).filter_map(move |cell| {
        let mut fewer = digits.clone();
        (std::mem::take(&mut fewer[cell]) != 0)
            .then(|| Puzzle::from_digits(puzzle.shape(), &fewer).unwrap())
    })
}

#[test]
fn minimal_puzzles_have_no_clue_to_spare() {
    for puzzle in made(PuzzleKind::Minimal) {
        assert_eq!(solved("dlx", &puzzle).solutions(), 1, "{puzzle}");
        assert!(less_one_clue(&puzzle).all(|it| solved("dlx", &it).solutions() == 2), "{puzzle}");
    }
}

#[test]
fn singles_solve_their_kinds() {
    let needs_a_guess = |puzzle: &Puzzle| solved("dlx", puzzle).guesses() > 0;
    assert!(!made(PuzzleKind::Easy).any(|puzzle| needs_a_guess(&puzzle)));
    for puzzle in made(PuzzleKind::Singles) {
        assert!(!needs_a_guess(&puzzle), "{puzzle}");
        assert!(less_one_clue(&puzzle).all(|it| needs_a_guess(&it)), "{puzzle}");
    }
}

#[test]
fn improper_puzzles_have_their_counts_and_no_clash() {
    for (kind, count) in [(PuzzleKind::Multiple, 2), (PuzzleKind::Unsolvable, 0)] {
        for puzzle in made(kind) {
            assert_eq!((solved("dlx", &puzzle).solutions(), puzzle.clash()), (count, None));
        }
    }
}

#[test]
fn random_puzzles_keep_so_many_cells_of_a_full_grid() {
    for (side, rules, clues) in [(9, "", 20), (12, "x", 70), (25, "", 500), (64, "jigsaw", 4096)] {
        let generator = generator(side, rules).with_kind(PuzzleKind::Random).with_clues(clues);
        let puzzle = generator.puzzle(0).unwrap();
        assert_eq!(puzzle.digits().filter(|&digit| digit != 0).count(), clues);
        assert_eq!(puzzle.verify(solved("dlx", &puzzle).solution().unwrap()), Ok(()));
    }
}

#[test]
fn a_symmetry_holds_in_any_size() {
    for kind in [PuzzleKind::Minimal, PuzzleKind::Random] {
        let generator = generator(7, "jigsaw").with_kind(kind).with_symmetry(Symmetry::Rotate180);
        let clues = Vec::from_iter(generator.puzzle(0).unwrap().digits().map(|digit| digit != 0));
        assert!(clues.iter().eq(clues.iter().rev()));
    }
}

#[test]
fn jigsaw_regions_are_in_one_piece_and_differ() {
    for side in [5, 6, 9, 12] {
        let generator = generator(side, "jigsaw").with_kind(PuzzleKind::Easy);
        let [one, other] = [0, 1].map(|number| generator.puzzle(number).unwrap());
        assert_ne!(one.shape(), other.shape());
        let touch =
            |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) == 1;
        for region in one.shape().houses().skip(2 * side) {
            let mut rest = Vec::from_iter(region);
            let mut reached = rest.split_off(side - 1);
            while let Some(at) = rest.iter().position(|&a| reached.iter().any(|&b| touch(a, b))) {
                reached.push(rest.remove(at));
            }
            assert_eq!(rest, [], "{one}");
        }
    }
}

/// These are promised. Never update one to pass.
#[test]
fn seeds_are_pinned() {
    for (generator, line) in [
        (generator(6, ""), "....34.4..6...41...6..5........1.6.5"),
        (
            generator(7, "jigsaw"),
            "jigsaw@.3...1..............7..7.5...6...4....5...2.1..6.@1112222111122233334443334444555667755666775566777",
        ),
        (
            generator(9, "windoku+x").with_kind(PuzzleKind::Singles),
            "x+windoku@..6.9..7......4.....7...............7.3...65....9.........5...412..8.............",
        ),
        (
            generator(6, "jigsaw").with_kind(PuzzleKind::Unsolvable),
            "jigsaw@...53...4...5.....6....2..6...34....@122333112343112344122444555666555666",
        ),
        (
            generator(8, "").with_kind(PuzzleKind::Random).with_clues(20),
            "...5....2...5...6.31.7.2.......1.1....7.36.2.58..5..7.1....8....",
        ),
    ] {
        assert_eq!(generator.puzzle(0).unwrap().to_string(), line);
    }
}
